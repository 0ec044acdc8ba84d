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
    AstLabel *again = new_label(builder);
    AstLabel *done = new_label(builder);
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

typedef struct {
    const char *name;
    IrOp op; /* IR_NOT stands for nand, and a comparison for keeping the operand that it favours. */
} Operation;

typedef struct {
    const Operation *operation;
    const AstType *type;
    IrValueId operand;
} Modification;

static const Operation *find_operation(const char *name) {
    static const Operation operations[] = {{"add", IR_ADD}, {"sub", IR_SUB}, {"and", IR_AND},
                                           {"or", IR_OR},   {"xor", IR_XOR}, {"nand", IR_NOT},
                                           {"min", IR_SLT}, {"max", IR_SGT}};
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++)
        if (strcspn(name, "_") == strlen(operations[i].name) && g_str_has_prefix(name, operations[i].name))
            return &operations[i];
    return NULL;
}

/* Atomic arithmetic wraps. */
static IrValueId modify(Builder *builder, IrValueId old, const void *data) {
    const Modification *change = data;
    IrOp op = change->operation->op;
    IrType type = change->type->scalar;
    if (op == IR_NOT)
        return emit(builder, IR_NOT, type, 0, emit(builder, IR_AND, type, 0, old, change->operand),
                    IR_NO_VALUE);
    IrValueId result = emit(builder, ast_operation(op, change->type),
                            ir_op_has(op, IR_COMPARES) ? IR_BOOL : type, 0, old, change->operand);
    return ir_op_has(op, IR_COMPARES) ? emit_choice(builder, change->type, result, old, change->operand)
                                      : result;
}

static Object target_of(const BuiltinCall *call, uint32_t argument) {
    return (Object){call->arguments[argument].id, call->arguments[0].type->element, NULL};
}

static IrValueId from_bits(Builder *builder, IrValueId bits, const AstType *type) {
    return type_of(builder, bits) == type->scalar
               ? bits
               : emit(builder, IR_REINTERPRET, type->scalar, IR_SYNTHETIC, bits, IR_NO_VALUE);
}

static IrValueId emit_update(Builder *builder, Object object, IrOp op, IrValueId operand) {
    IrValue shape = {.op = IR_ATOMIC_UPDATE,
                     .type = type_of(builder, operand),
                     .flags = IR_ATOMIC | sign_flag(object.type),
                     .immediate = op};
    return emit_value(builder, shape, (IrValueId[]){object.address, operand}, 2);
}

/* A pointer is updated as an integer: in elements for C11, but in bytes for GNU. */
static IrValueId fetch_and_modify(const BuiltinCall *call, const Operation *operation, bool gives_new,
                                  bool scales) {
    Builder *builder = call->builder;
    Object object = target_of(call, 0);
    const AstType *declared = object.type;
    if (declared->kind == AST_POINTER)
        object.type = builder->basic->size_type;
    Modification change = {operation, object.type, convert(builder, call->arguments[1], object.type)};
    if (declared->kind == AST_POINTER && scales)
        change.operand = emit(builder, IR_MUL, object.type->scalar, IR_SYNTHETIC, change.operand,
                              size_of(builder, declared->element));
    IrValueId old;
    IrValueId updated = IR_NO_VALUE;
    if (object.type->kind == AST_FLOATING || operation->op == IR_NOT || ir_op_has(operation->op, IR_COMPARES))
        old = update_atomically(builder, object, modify, &change, &updated);
    else
        old = emit_update(builder, object, operation->op, change.operand);
    if (gives_new && !updated.index)
        updated = modify(builder, old, &change);
    return from_bits(builder, gives_new ? updated : old, declared);
}

static IrValueId exchange(Builder *builder, Object object, IrValueId value) {
    return from_bits(builder, emit_update(builder, object, IR_ASSIGN, as_bits(builder, value, object.type)),
                     object.type);
}

/* Plain memory, such as where the generic operations keep their operands. */
static IrValueId load_plain(const BuiltinCall *call, uint32_t argument) {
    const AstType *type = target_of(call, 0).type;
    return emit(call->builder, IR_LOAD, type->scalar, sign_flag(type), call->arguments[argument].id,
                IR_NO_VALUE);
}

static void store_plain(const BuiltinCall *call, uint32_t argument, IrValueId value) {
    emit(call->builder, IR_STORE, IR_VOID, 0, call->arguments[argument].id, value);
}

static IrValueId value_argument(const BuiltinCall *call, uint32_t argument, bool is_indirect) {
    return is_indirect ? load_plain(call, argument)
                       : convert(call->builder, call->arguments[argument], target_of(call, 0).type);
}

/* On failure, the expected value becomes the one that was found. */
static IrValueId compare_and_exchange(const BuiltinCall *call, bool is_indirect) {
    Builder *builder = call->builder;
    Object object = target_of(call, 0);
    IrValueId expected = as_bits(builder, load_plain(call, 1), object.type);
    IrValueId desired = as_bits(builder, value_argument(call, 2, is_indirect), object.type);
    IrValueId seen = compare_and_swap(builder, object.address, expected, desired);
    Context outer = add_flags(builder, IR_SYNTHETIC);
    IrValueId succeeded = emit(builder, IR_EQ, IR_BOOL, 0, seen, expected);
    AstLabel *failed = new_label(builder);
    AstLabel *done = new_label(builder);
    emit_branch(builder, succeeded, 0, done, failed);
    place_label(builder, failed);
    store_plain(call, 1, from_bits(builder, seen, object.type));
    place_label(builder, done);
    builder->context = outer;
    return from_bool(builder, succeeded, call->type);
}

static bool has_atomic_target(const BuiltinCall *call) {
    if (call->count == 0 || call->arguments[0].type->kind != AST_POINTER)
        return false;
    const AstType *type = call->arguments[0].type->element;
    return ast_is_scalar(type) && type->scalar != IR_F80;
}

static bool lower_untyped(const BuiltinCall *call, IrValueId *result) {
    Builder *builder = call->builder;
    const AstType *byte = ast_integer_type(builder->arena, 1, false);
    if (g_str_has_suffix(call->name, "_fence")) {
        emit(builder, IR_FENCE, IR_VOID, 0, IR_NO_VALUE, IR_NO_VALUE);
    } else if (g_str_has_suffix(call->name, "_lock_free") && call->count > 0) {
        const AstType *word = builder->basic->size_type;
        IrValueId fits = emit(builder, IR_ULE, IR_BOOL, IR_MACRO, convert(builder, call->arguments[0], word),
                              size_of(builder, word));
        *result = from_bool(builder, fits, call->type);
    } else if (strcmp(call->name, "test_and_set") == 0 && call->count > 0) {
        IrValueId old =
            exchange(builder, (Object){call->arguments[0].id, byte, NULL}, emit_constant(builder, IR_I8, 1));
        *result = convert(builder, (Operand){old, byte}, call->type);
    } else if (strcmp(call->name, "clear") == 0 && call->count > 0) {
        emit(builder, IR_STORE, IR_VOID, IR_ATOMIC, call->arguments[0].id, emit_constant(builder, IR_I8, 0));
    } else {
        return false;
    }
    return true;
}

/* GNU's operations without _n take and give their values through pointers. */
static bool lower_access(const BuiltinCall *call, bool is_indirect, IrValueId *result) {
    Builder *builder = call->builder;
    Object object = target_of(call, 0);
    if (has_stem(call->name, "load", "_n"))
        *result = emit(builder, IR_LOAD, object.type->scalar, IR_ATOMIC | sign_flag(object.type),
                       object.address, IR_NO_VALUE);
    else if ((has_stem(call->name, "store", "_n") || strcmp(call->name, "init") == 0) && call->count == 2)
        emit(builder, IR_STORE, IR_VOID, IR_ATOMIC, object.address, value_argument(call, 1, is_indirect));
    else if (has_stem(call->name, "exchange", "_n") && call->count >= 2)
        *result = exchange(builder, object, value_argument(call, 1, is_indirect));
    else
        return false;
    if (is_indirect && result->index)
        store_plain(call, call->count - 1, *result);
    return true;
}

static bool lower_atomic(const BuiltinCall *call, bool is_standard, IrValueId *result) {
    if (lower_untyped(call, result))
        return true;
    if (!has_atomic_target(call))
        return false;
    bool is_indirect = !is_standard && !g_str_has_suffix(call->name, "_n");
    bool gives_old = g_str_has_prefix(call->name, "fetch_");
    const Operation *operation = find_operation(call->name + (gives_old ? strlen("fetch_") : 0));
    if (operation && call->count == 2)
        *result = fetch_and_modify(call, operation, !gives_old, is_standard);
    else if (g_str_has_prefix(call->name, "compare_exchange") && call->count == 3)
        *result = compare_and_exchange(call, is_indirect);
    else
        return lower_access(call, is_indirect, result);
    return true;
}

bool lower_gnu_atomic(const BuiltinCall *call, IrValueId *result) {
    return lower_atomic(call, false, result);
}

bool lower_standard_atomic(const BuiltinCall *call, IrValueId *result) {
    return lower_atomic(call, true, result);
}

/* Clang appends the operand's size to these names. */
bool lower_sync_builtin(const BuiltinCall *call, IrValueId *result) {
    Builder *builder = call->builder;
    if (strcmp(call->name, "synchronize") == 0) {
        emit(builder, IR_FENCE, IR_VOID, 0, IR_NO_VALUE, IR_NO_VALUE);
        return true;
    }
    if (!has_atomic_target(call))
        return false;
    Object object = target_of(call, 0);
    bool gives_old = g_str_has_prefix(call->name, "fetch_and_");
    const Operation *operation = find_operation(call->name + (gives_old ? strlen("fetch_and_") : 0));
    if (operation && call->count >= 2) {
        *result = fetch_and_modify(call, operation, !gives_old, false);
    } else if (strstr(call->name, "_compare_and_swap") && call->count >= 3) {
        IrValueId expected = value_argument(call, 1, false);
        *result = compare_and_swap(builder, object.address, expected, value_argument(call, 2, false));
        if (g_str_has_prefix(call->name, "bool"))
            *result = from_bool(builder, emit(builder, IR_EQ, IR_BOOL, IR_SYNTHETIC, *result, expected),
                                call->type);
    } else if (g_str_has_prefix(call->name, "lock_release")) {
        emit(builder, IR_STORE, IR_VOID, IR_ATOMIC, object.address,
             emit_constant(builder, object.type->scalar, 0));
    } else if ((g_str_has_prefix(call->name, "lock_test_and_set") || g_str_has_prefix(call->name, "swap")) &&
               call->count >= 2) {
        *result = exchange(builder, object, value_argument(call, 1, false));
    }
    return result->index || call->type->kind == AST_VOID;
}
