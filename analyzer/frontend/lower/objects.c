/* Lvalues (C17 6.3.2.1): finding the object that one designates, and reading and writing it. */
#include "analyzer/frontend/lower/internal.h"

static IrValueId emit_global(Builder *builder, uint32_t symbol) {
    return emit_with(builder, IR_GLOBAL, IR_POINTER, symbol, IR_NO_VALUE, IR_NO_VALUE);
}

Object member_of(Builder *builder, IrValueId record, AstField *field) {
    IrValueId address =
        emit_with(builder, IR_FIELD, IR_POINTER, field_index(builder->unit, field), record, IR_NO_VALUE);
    return (Object){address, field->type, field->is_bit_field ? field : NULL};
}

Object element_of(Builder *builder, Object sequence, uint64_t index) {
    const AstType *type = sequence.type->element;
    return (Object){emit_index(builder, sequence.address, index, type->size), type, NULL};
}

/* The slot of a variable-length array holds the address of its storage. */
static IrValueId variable_address(Builder *builder, const AstVariable *variable) {
    if (!variable->type->is_variable)
        return variable->slot;
    return emit(builder, IR_LOAD, IR_POINTER, 0, variable->slot, IR_NO_VALUE);
}

/* C17 6.5.2.5: in a function, the object is initialized anew each time. */
static IrValueId literal_address(Builder *builder, const AstExpr *expr) {
    declare(builder, expr->literal.variable, expr->literal.init);
    return expr->literal.variable->slot;
}

static IrValueId element_address(Builder *builder, const AstExpr *expr) {
    IrValueId base = lower_object(builder, expr->left).address;
    Operand index = lower_operand(builder, expr->right);
    IrValueId position = resize(builder, index.id, index.type->is_signed, builder->basic->size_type->scalar);
    return emit_with(builder, IR_INDEX, IR_POINTER, expr->type->size, base, position);
}

/* A value that is no lvalue, such as a returned struct, is treated as a temporary object. */
static IrValueId value_address(Builder *builder, const AstExpr *expr) {
    IrValueId value = lower_value(builder, expr);
    if (ast_is_aggregate(expr->type))
        return value;
    Object temporary = new_temporary(builder, expr->type);
    store(builder, temporary, value);
    return temporary.address;
}

Object lower_object(Builder *builder, const AstExpr *expr) {
    Context outer = enter(builder, expr->origin);
    Object object = {.type = expr->type};
    switch (expr->kind) {
    case AST_LOCAL: object.address = variable_address(builder, expr->variable); break;
    case AST_GLOBAL: object.address = emit_global(builder, lowerer_use(builder->unit, expr->symbol)); break;
    case AST_STRING: object.address = emit_global(builder, string_symbol(builder->unit, expr)); break;
    case AST_LITERAL: object.address = literal_address(builder, expr); break;
    case AST_DEREFERENCE: object.address = lower_value(builder, expr->left); break;
    case AST_ELEMENT: object.address = element_address(builder, expr); break;
    case AST_MEMBER:
        object = member_of(builder, lower_object(builder, expr->left).address, expr->field);
        object.type = expr->type;
        break;
    default: object.address = value_address(builder, expr); break;
    }
    builder->context = outer;
    return object;
}

static unsigned access_flags(const AstType *type) {
    return (type->is_volatile ? IR_VOLATILE : 0) | (type->is_atomic ? IR_ATOMIC : 0);
}

static bool is_power_of_two(uint64_t size) {
    return (size & (size - 1)) == 0;
}

static IrValueId shift_by(Builder *builder, IrOp op, IrValueId value, unsigned count) {
    IrType type = type_of(builder, value);
    return count ? emit(builder, op, type, IR_SYNTHETIC, value, emit_constant(builder, type, count)) : value;
}

static unsigned byte_shift(const Builder *builder, BitFieldUnit unit, uint64_t byte) {
    return 8 * (unsigned)(builder->unit->module->target.is_big_endian ? unit.size - 1 - byte : byte);
}

/* A unit of an odd size, as in a packed struct, goes byte by byte. */
static IrValueId load_unit(Builder *builder, Object object, BitFieldUnit unit) {
    IrType type = ast_integer_scalar(unit.size);
    unsigned flags = access_flags(object.type);
    if (is_power_of_two(unit.size))
        return emit(builder, IR_LOAD, type, flags, object.address, IR_NO_VALUE);
    IrValueId whole = emit_constant(builder, type, 0);
    for (uint64_t i = 0; i < unit.size; i++) {
        IrValueId byte =
            emit(builder, IR_LOAD, IR_I8, flags, emit_index(builder, object.address, i, 1), IR_NO_VALUE);
        byte = shift_by(builder, IR_SHL, resize(builder, byte, false, type), byte_shift(builder, unit, i));
        whole = emit(builder, IR_OR, type, IR_SYNTHETIC, whole, byte);
    }
    return whole;
}

static IrValueId store_unit(Builder *builder, Object object, BitFieldUnit unit, IrValueId whole) {
    unsigned flags = access_flags(object.type);
    if (is_power_of_two(unit.size))
        return emit(builder, IR_STORE, IR_VOID, flags, object.address, whole);
    IrValueId last = IR_NO_VALUE;
    for (uint64_t i = 0; i < unit.size; i++) {
        IrValueId byte =
            resize(builder, shift_by(builder, IR_LSHR, whole, byte_shift(builder, unit, i)), false, IR_I8);
        last = emit(builder, IR_STORE, IR_VOID, flags, emit_index(builder, object.address, i, 1), byte);
    }
    return last;
}

static IrValueId load_bit_field(Builder *builder, Object object) {
    BitFieldUnit unit = bit_field_unit(builder->unit, object.bit_field);
    IrValueId whole = load_unit(builder, object, unit);
    Context outer = add_flags(builder, IR_SYNTHETIC);
    bool is_signed = object.type->is_signed;
    IrValueId bits = narrow(builder, shift_by(builder, IR_LSHR, whole, unit.shift),
                            object.bit_field->bit_width, is_signed);
    IrValueId value = resize(builder, bits, is_signed, object.type->scalar);
    builder->context = outer;
    return value;
}

static IrValueId store_bit_field(Builder *builder, Object object, IrValueId value) {
    BitFieldUnit unit = bit_field_unit(builder->unit, object.bit_field);
    IrType type = ast_integer_scalar(unit.size);
    unsigned width = object.bit_field->bit_width;
    Context outer = add_flags(builder, IR_SYNTHETIC);
    IrValueId whole = shift_by(
        builder, IR_SHL, narrow(builder, resize(builder, value, false, type), width, false), unit.shift);
    if (width < unit.size * 8) {
        IrValueId old = load_unit(builder, object, unit);
        IrValueId kept = emit(builder, IR_AND, type, 0, old,
                              emit_constant(builder, type, ~(ir_bit_mask(width) << unit.shift)));
        whole = emit(builder, IR_OR, type, 0, kept, whole);
    }
    builder->context = outer;
    return store_unit(builder, object, unit, whole);
}

IrValueId load(Builder *builder, Object object) {
    if (object.bit_field)
        return load_bit_field(builder, object);
    if (!ast_is_scalar(object.type))
        return object.type->kind == AST_VOID ? IR_NO_VALUE : object.address;
    unsigned flags = sign_flag(object.type) | access_flags(object.type);
    return emit(builder, IR_LOAD, object.type->scalar, flags, object.address, IR_NO_VALUE);
}

IrValueId store(Builder *builder, Object object, IrValueId value) {
    if (object.bit_field)
        return store_bit_field(builder, object, value);
    IrValue shape = {.op = IR_STORE, .flags = access_flags(object.type)};
    if (ast_is_aggregate(object.type)) {
        shape.op = IR_COPY_BYTES;
        shape.immediate = object.type->size;
    }
    return emit_value(builder, shape, (IrValueId[]){object.address, value}, 2);
}

IrValueId stored_value(Builder *builder, Object object, IrValueId value) {
    if (object.bit_field)
        return narrow(builder, value, object.bit_field->bit_width, object.type->is_signed);
    return ast_is_aggregate(object.type) ? object.address : value;
}

/* C17 6.7.6.2: a variable length is evaluated once, where its declaration is reached. */
void bind_length(Builder *builder, const AstType *array, Operand length) {
    Object slot = new_temporary(builder, builder->basic->size_type);
    Context outer = add_flags(builder, IR_SYNTHETIC);
    store(builder, slot, resize(builder, length.id, length.type->is_signed, slot.type->scalar));
    builder->context = outer;
    if (!builder->lengths)
        builder->lengths = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(builder->lengths, (void *)array->bound, GUINT_TO_POINTER(slot.address.index));
}

static IrValueId length_of(Builder *builder, const AstType *array) {
    const AstType *size_type = builder->basic->size_type;
    if (!array->bound)
        return emit_constant(builder, size_type->scalar, array->length);
    IrValueId slot = {builder->lengths ? GPOINTER_TO_UINT(g_hash_table_lookup(builder->lengths, array->bound))
                                       : 0};
    if (!slot.index)
        return emit_opaque(builder, "this variable-length array type", size_type, (IrValueList){0});
    return emit(builder, IR_LOAD, size_type->scalar, IR_SYNTHETIC, slot, IR_NO_VALUE);
}

IrValueId size_of(Builder *builder, const AstType *type) {
    IrType scalar = builder->basic->size_type->scalar;
    if (!type->is_variable)
        return emit_constant(builder, scalar, type->size);
    IrValueId length = length_of(builder, type);
    return type->element->size == 1
               ? length
               : emit(builder, IR_MUL, scalar, IR_SYNTHETIC, length, size_of(builder, type->element));
}
