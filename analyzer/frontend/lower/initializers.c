/* Initializers of automatic objects (C17 6.7.9). */
#include "analyzer/frontend/lower/internal.h"

static void emit_zero(Builder *builder, Object object) {
    if (ast_is_scalar(object.type))
        store(builder, object, emit_constant(builder, object.type->scalar, 0));
    else if (object.type->size > 0)
        emit_with(builder, IR_ZERO_BYTES, IR_VOID, object.type->size, object.address, IR_NO_VALUE);
}

static uint64_t provided_size(const AstExpr *value) {
    return value->kind == AST_STRING ? value->string.size : value->type->size;
}

static void write_value(Builder *builder, Object object, const AstExpr *value) {
    if (object.type->kind != AST_ARRAY) {
        store(builder, object, lower_value(builder, value));
        return;
    }
    uint64_t size = MIN(provided_size(value), object.type->size);
    emit_with(builder, IR_COPY_BYTES, IR_VOID, size, object.address, lower_object(builder, value).address);
}

static void write_parts(Builder *builder, Object object, const AstInit *init) {
    if (init->value)
        write_value(builder, object, init->value);
    if (object.type->kind == AST_ARRAY && init->parts.count > 0)
        object.address =
            emit_with(builder, IR_DECAY, IR_POINTER, object.type->size, object.address, IR_NO_VALUE);
    for (uint32_t i = 0; i < init->parts.count; i++) {
        const AstInit *part = &init->parts.items[i];
        const AstRecord *record = object.type->record;
        write_parts(builder,
                    record ? member_of(builder, object.address, &record->fields.items[part->index])
                           : element_of(builder, object, part->index),
                    part);
    }
}

void initialize(Builder *builder, Object object, const AstInit *init) {
    Context outer = add_flags(builder, IR_INITIALIZER);
    if (object.type->is_atomic) {
        AstType *plain = arena_copy(builder->arena, object.type, sizeof *object.type);
        plain->is_atomic = false;
        object.type = plain;
    }
    if (!init->value || provided_size(init->value) < object.type->size)
        emit_zero(builder, object);
    write_parts(builder, object, init);
    if (init->is_partial)
        emit_opaque(builder, "#embed", builder->basic->void_type, (IrValueList){&object.address, 1, 1});
    builder->context = outer;
}
