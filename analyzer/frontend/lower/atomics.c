/* Atomic operations (C17 7.17, and GNU's __atomic and __sync). All are sequentially consistent in the IR. */
#include "analyzer/frontend/lower/internal.h"

#include <string.h>

/* The IR's atomic operations take integers and pointers. */
static IrValueId as_bits(Builder *builder, IrValueId value, const AstType *type) {
    if (type->kind != AST_FLOATING)
        return value;
    return emit(builder, IR_REINTERPRET, ast_integer_scalar(type->size), IR_SYNTHETIC, value, IR_NO_VALUE);
}

static IrValueId compare_and_swap(Builder *builder, IrValueId address, IrValueId expected,
                                  IrValueId desired) {
    IrValue shape = {.op = IR_COMPARE_SWAP, .type = type_of(builder, expected), .flags = IR_ATOMIC};
    return emit_value(builder, shape, (IrValueId[]){address, expected, desired}, 3);
}

IrValueId update_atomically(Builder *builder, Object object, Updater *updater, const void *data,
                            IrValueId *updated) {
    AstLabel *again = new_label(builder), *done = new_label(builder);
    place_header(builder, again);
    IrValueId old = emit(builder, IR_LOAD, object.type->scalar, IR_ATOMIC | sign_flag(object.type),
                         object.address, IR_NO_VALUE);
    *updated = updater(builder, old, data);
    Context outer = add_flags(builder, IR_SYNTHETIC);
    if (object.type->scalar == IR_F80) {
        store(builder, object, *updated); /* No integer has its width. */
    } else {
        IrValueId expected = as_bits(builder, old, object.type);
        IrValueId seen =
            compare_and_swap(builder, object.address, expected, as_bits(builder, *updated, object.type));
        emit_branch(builder, emit(builder, IR_EQ, IR_BOOL, 0, seen, expected), 0, done, again);
        place_label(builder, done);
    }
    builder->context = outer;
    return old;
}
