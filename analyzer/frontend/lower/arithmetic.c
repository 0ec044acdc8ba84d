/* Conversions (C17 6.3) and operators (C17 6.5.3 to 6.5.12) on values that are already computed. */
#include "analyzer/frontend/lower/internal.h"

static unsigned bits_of(const Builder *builder, IrType type) {
    return ir_type_bits(builder->unit->module, type);
}

static IrOp resizing(IrType from, bool is_signed, IrType to) {
    if (to < from)
        return IR_TRUNC;
    return is_signed ? IR_SEXT : IR_ZEXT;
}

IrValueId resize(Builder *builder, IrValueId value, bool is_signed, IrType type) {
    IrValue old = *ir_value(builder->func, value);
    if (old.type == type)
        return value;
    if (old.op != IR_CONSTANT)
        return emit(builder, resizing(old.type, is_signed, type), type,
                    IR_SYNTHETIC | (is_signed ? IR_FROM_SIGNED | IR_SIGNED : 0), value, IR_NO_VALUE);
    IrBits number =
        is_signed ? (IrBits)ir_sign_extend(old.immediate, bits_of(builder, old.type)) : old.immediate;
    IrValue shape = {.op = IR_CONSTANT,
                     .type = type,
                     .flags = old.flags,
                     .name = old.name,
                     .immediate = number & ir_bit_mask(bits_of(builder, type))};
    return emit_value(builder, shape, NULL, 0);
}

IrValueId narrow(Builder *builder, IrValueId value, unsigned width, bool is_signed) {
    IrType type = type_of(builder, value);
    unsigned spare = bits_of(builder, type) - width;
    if (width >= bits_of(builder, type))
        return value;
    if (!is_signed)
        return emit(builder, IR_AND, type, IR_SYNTHETIC, value,
                    emit_constant(builder, type, ir_bit_mask(width)));
    IrValueId count = emit_constant(builder, type, spare);
    IrValueId raised = emit(builder, IR_SHL, type, IR_SYNTHETIC, value, count);
    return emit(builder, IR_ASHR, type, IR_SYNTHETIC | IR_SIGNED, raised, count);
}

static IrValueId opaque_operation(Builder *builder, const AstType *type, IrValueId first, IrValueId second) {
    IrValueList operands = {0};
    VECTOR_PUSH(builder->arena, operands, first);
    if (second.index)
        VECTOR_PUSH(builder->arena, operands, second);
    return emit_opaque(builder, "vector operations", type, operands);
}

IrValueId compare_with_zero(Builder *builder, IrOp op, Operand value) {
    if (value.type->kind == AST_COMPLEX) {
        IrValueId real = compare_with_zero(builder, op, complex_part(builder, value, 0));
        IrValueId imaginary = compare_with_zero(builder, op, complex_part(builder, value, 1));
        return emit(builder, op == IR_EQ ? IR_AND : IR_OR, IR_BOOL, IR_SYNTHETIC, real, imaginary);
    }
    if (value.type->kind == AST_VECTOR)
        value = (Operand){opaque_operation(builder, builder->basic->int_type, value.id, IR_NO_VALUE),
                          builder->basic->int_type};
    IrValue zero = {.op = IR_CONSTANT, .type = type_of(builder, value.id), .flags = sign_flag(value.type)};
    return emit(builder, ast_operation(op, value.type), IR_BOOL, IR_IMPLICIT, value.id,
                emit_value(builder, zero, NULL, 0));
}

IrValueId from_bool(Builder *builder, IrValueId truth, const AstType *type) {
    return emit(builder, IR_ZEXT, type->scalar, IR_IMPLICIT | sign_flag(type), truth, IR_NO_VALUE);
}

static IrValueId convert_integer(Builder *builder, Operand value, const AstType *to) {
    const AstType *from = value.type;
    IrValueId result = value.id;
    if (from->scalar != to->scalar || from->is_signed != to->is_signed) {
        IrOp op =
            from->scalar == to->scalar ? IR_RESIGN : resizing(from->scalar, from->is_signed, to->scalar);
        result = emit(builder, op, to->scalar, sign_flag(to) | (from->is_signed ? IR_FROM_SIGNED : 0), result,
                      IR_NO_VALUE);
    }
    return narrow(builder, result, to->bits, to->is_signed);
}

/* How much room an object of the type needs at least. */
static uint64_t least_size(const AstType *type) {
    const AstRecord *record = type->record;
    if (!record || record->is_union || record->fields.count == 0)
        return type->size;
    const AstField *last = &record->fields.items[record->fields.count - 1];
    bool has_variants = last->type->record && last->type->record->is_union; /* Only one need fit. */
    if (ast_is_flexible(last) || has_variants)
        return last->bit_offset / 8;
    bool ends_flexibly = last->type->record && least_size(last->type) < last->type->size;
    return ends_flexibly ? last->bit_offset / 8 + least_size(last->type) : type->size;
}

/* Raw memory gets a type here, which is where its size can be checked. */
static IrValueId convert_pointer(Builder *builder, Operand value, const AstType *to) {
    const AstType *source = value.type->element;
    bool is_raw = source->kind == AST_VOID || (source->kind == AST_INTEGER && source->size == 1);
    uint64_t size = is_raw ? least_size(to->element) : 0;
    return size > 1 ? emit_with(builder, IR_CAST, IR_POINTER, size, value.id, IR_NO_VALUE) : value.id;
}

static IrValueId convert_scalar(Builder *builder, Operand value, const AstType *to) {
    const AstType *from = value.type;
    const AstType *word = builder->basic->size_type;
    if (from->kind == AST_POINTER && to->kind == AST_POINTER)
        return convert_pointer(builder, value, to);
    if (to->kind == AST_POINTER)
        return emit(builder, IR_REINTERPRET, IR_POINTER, 0,
                    resize(builder, value.id, from->is_signed, word->scalar), IR_NO_VALUE);
    if (from->kind == AST_POINTER) {
        IrValueId number = emit(builder, IR_REINTERPRET, word->scalar, 0, value.id, IR_NO_VALUE);
        return convert_integer(builder, (Operand){number, word}, to);
    }
    if (from->kind == AST_FLOATING && to->kind == AST_FLOATING)
        return from->scalar == to->scalar
                   ? value.id
                   : emit(builder, IR_RESIZE_FLOAT, to->scalar, 0, value.id, IR_NO_VALUE);
    if (from->kind == AST_FLOATING)
        return emit(builder, IR_FROM_FLOAT, to->scalar, sign_flag(to), value.id, IR_NO_VALUE);
    if (to->kind == AST_FLOATING)
        return emit(builder, IR_TO_FLOAT, to->scalar, from->is_signed ? IR_FROM_SIGNED : 0, value.id,
                    IR_NO_VALUE);
    return convert_integer(builder, value, to);
}

/* GNU's cast to a union, from the type of one of its members. */
static IrValueId convert_to_union(Builder *builder, Operand value, const AstType *to) {
    Object result = new_temporary(builder, to);
    store(builder, (Object){result.address, value.type, NULL}, value.id);
    return result.address;
}

IrValueId convert(Builder *builder, Operand value, const AstType *type) {
    const AstType *from = value.type;
    if (type->kind == AST_BOOL)
        return from->kind == AST_BOOL ? value.id
                                      : from_bool(builder, compare_with_zero(builder, IR_NE, value), type);
    if (ast_is_scalar(from) && ast_is_scalar(type))
        return convert_scalar(builder, value, type);
    if (type->kind == AST_RECORD)
        return from->record == type->record ? value.id : convert_to_union(builder, value, type);
    if (from->kind != AST_VECTOR && type->kind != AST_VECTOR)
        return complex_convert(builder, value, type);
    bool keeps_bits = from->kind == type->kind && from->size == type->size && from->element && type->element;
    return keeps_bits ? value.id : opaque_operation(builder, type, value.id, IR_NO_VALUE);
}

static unsigned overflow_flag(const Builder *builder, IrOp op, const AstType *type) {
    bool may_wrap = op == IR_ADD || op == IR_SUB || op == IR_MUL || op == IR_NEG || op == IR_SHL;
    return may_wrap && builder->unit->wraps ? 0 : sign_flag(type);
}

static IrValueId operate(Builder *builder, IrOp op, const AstType *type, unsigned flags, IrValueId left,
                         IrValueId right) {
    IrValueId result = emit(builder, ast_operation(op, type), type->scalar,
                            flags | overflow_flag(builder, op, type), left, right);
    return type->kind == AST_INTEGER ? narrow(builder, result, type->bits, type->is_signed) : result;
}

IrValueId unary(Builder *builder, IrOp op, Operand value) {
    if (value.type->kind == AST_COMPLEX)
        return complex_unary(builder, op, value);
    if (value.type->kind == AST_VECTOR)
        return opaque_operation(builder, value.type, value.id, IR_NO_VALUE);
    return operate(builder, op, value.type, 0, value.id, IR_NO_VALUE);
}

/* GNU C counts in bytes for void and for functions. */
static uint64_t stride_of(const AstType *target) {
    return target->kind == AST_VOID || target->kind == AST_FUNCTION ? 1 : target->size;
}

static IrValueId negate_index(Builder *builder, IrValueId index) {
    IrValue value = *ir_value(builder->func, index);
    if (value.op != IR_CONSTANT)
        return emit(builder, IR_NEG, value.type, IR_SYNTHETIC, index, IR_NO_VALUE);
    IrValue shape = {.op = IR_CONSTANT,
                     .type = value.type,
                     .flags = value.flags | IR_SIGNED,
                     .immediate = -value.immediate & ir_bit_mask(bits_of(builder, value.type))};
    return emit_value(builder, shape, NULL, 0);
}

static IrValueId move_pointer(Builder *builder, IrOp op, Operand pointer, Operand distance) {
    const AstType *target = pointer.type->element;
    IrType word = builder->basic->size_type->scalar;
    IrValueId index = resize(builder, distance.id, distance.type->is_signed, word);
    if (op == IR_SUB)
        index = negate_index(builder, index);
    if (target->is_variable)
        index = emit(builder, IR_MUL, word, IR_SYNTHETIC, index, size_of(builder, target));
    return emit_with(builder, IR_INDEX, IR_POINTER, target->is_variable ? 1 : stride_of(target), pointer.id,
                     index);
}

static IrValueId subtract_pointers(Builder *builder, const AstType *type, Operand left, Operand right) {
    const AstType *target = left.type->element;
    IrType word = builder->basic->size_type->scalar;
    IrValueId end = emit(builder, IR_REINTERPRET, word, IR_SYNTHETIC, left.id, IR_NO_VALUE);
    IrValueId start = emit(builder, IR_REINTERPRET, word, IR_SYNTHETIC, right.id, IR_NO_VALUE);
    IrValueId distance = emit(builder, IR_SUB, word, 0, end, start);
    if (target->is_variable || stride_of(target) > 1)
        distance = emit(builder, IR_SDIV, word, IR_SYNTHETIC | IR_SIGNED, distance, size_of(builder, target));
    return resize(builder, distance, true, type->scalar);
}

IrValueId binary(Builder *builder, IrOp op, const AstType *type, Operand left, Operand right) {
    bool compares = ir_op_has(op, IR_COMPARES);
    if (left.type->kind == AST_VECTOR || right.type->kind == AST_VECTOR) {
        IrValueId result = opaque_operation(builder, type, left.id, right.id);
        return compares && ast_is_scalar(type) ? compare_with_zero(builder, IR_NE, (Operand){result, type})
                                               : result;
    }
    if (left.type->kind == AST_COMPLEX || right.type->kind == AST_COMPLEX)
        return complex_binary(builder, op, type, left, right);
    if (compares)
        return emit(builder, ast_operation(op, left.type), IR_BOOL, 0, left.id, right.id);
    if (left.type->kind == AST_POINTER && right.type->kind == AST_POINTER)
        return subtract_pointers(builder, type, left, right);
    if (type->kind == AST_POINTER)
        return left.type->kind == AST_POINTER ? move_pointer(builder, op, left, right)
                                              : move_pointer(builder, op, right, left);
    bool has_signed_count = (op == IR_SHL || op == IR_ASHR) && right.type->is_signed;
    return operate(builder, op, type, has_signed_count ? IR_FROM_SIGNED : 0, left.id, right.id);
}
