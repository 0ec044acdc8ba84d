/* Appends values, blocks and slots to the function. */
#include "analyzer/frontend/lower/internal.h"

Context enter(Builder *builder, AstOrigin origin) {
    Context outer = builder->context;
    if (!origin.place.file)
        origin.place = outer.origin.place;
    if (!(origin.flags & IR_IMPLICIT))
        builder->context.written = origin.place;
    builder->context.origin = (AstOrigin){origin.place, origin.flags | (outer.origin.flags & IR_ASSERTION)};
    return outer;
}

Context add_flags(Builder *builder, unsigned flags) {
    Context outer = builder->context;
    builder->context.origin.flags |= flags;
    return outer;
}

IrValueId emit_value(Builder *builder, IrValue shape, const IrValueId *operands, uint32_t count) {
    const AstOrigin *origin = &builder->context.origin;
    if (!ast_place_equals(origin->place, builder->span_place)) {
        builder->span_place = origin->place;
        builder->span = ast_place_span(origin->place, builder->unit->arena);
    }
    if (!is_reached(builder))
        builder->block = ir_add_block(builder->func);
    shape.span = builder->span;
    shape.flags |= shape.op == IR_CONSTANT ? origin->flags & ~(unsigned)IR_IMPLICIT
                                           : origin->flags & ~(unsigned)IR_CONFIGURED;
    return ir_append(builder->func, builder->block, shape, operands, count);
}

static IrValueId emit_pair(Builder *builder, IrValue shape, IrValueId first, IrValueId second) {
    return emit_value(builder, shape, (IrValueId[]){first, second}, (first.index != 0) + (second.index != 0));
}

IrValueId emit(Builder *builder, IrOp op, IrType type, unsigned flags, IrValueId first, IrValueId second) {
    return emit_pair(builder, (IrValue){.op = op, .type = type, .flags = flags}, first, second);
}

IrValueId emit_with(Builder *builder, IrOp op, IrType type, IrBits immediate, IrValueId first,
                    IrValueId second) {
    return emit_pair(builder, (IrValue){.op = op, .type = type, .immediate = immediate}, first, second);
}

IrValueId emit_constant(Builder *builder, IrType type, IrBits bits) {
    bits &= ir_bit_mask(ir_type_bits(builder->unit->module, type));
    return emit_with(builder, IR_CONSTANT, type, bits, IR_NO_VALUE, IR_NO_VALUE);
}

IrValueId emit_real(Builder *builder, IrType type, long double real) {
    return emit_constant(builder, type, ast_encode_real(real, type));
}

IrValueId emit_index(Builder *builder, IrValueId base, uint64_t index, uint64_t stride) {
    IrValueId position = emit_constant(builder, builder->basic->size_type->scalar, index);
    return emit_with(builder, IR_INDEX, IR_POINTER, stride, base, position);
}

IrValueId emit_opaque(Builder *builder, const char *name, const AstType *type, IrValueList operands) {
    IrValueId place = ast_is_aggregate(type) ? new_temporary(builder, type).address : IR_NO_VALUE;
    if (place.index)
        VECTOR_PUSH(builder->arena, operands, place);
    IrValue shape = {.op = IR_OPAQUE, .type = type->scalar, .flags = sign_flag(type), .name = name};
    IrValueId value = emit_value(builder, shape, operands.items, operands.count);
    return ast_is_scalar(type) ? value : place;
}

AstLabel *new_label(Builder *builder) {
    return ARENA_NEW(builder->arena, AstLabel);
}

void place_label(Builder *builder, AstLabel *label) {
    if (label->is_target)
        place_header(builder, label);
}

void place_header(Builder *builder, AstLabel *label) {
    Context outer = add_flags(builder, IR_SYNTHETIC);
    emit_jump(builder, label);
    builder->context = outer;
    builder->block = label->block = ir_add_block(builder->func);
}

IrBlockId emit_terminator(Builder *builder, IrValue shape, IrValueId operand) {
    emit_pair(builder, shape, operand, IR_NO_VALUE);
    IrBlockId block = builder->block;
    builder->block = IR_NO_BLOCK;
    return block;
}

void add_successor(Builder *builder, IrBlockId from, AstLabel *to) {
    to->is_target = true;
    VECTOR_PUSH(builder->arena, builder->edges, (Edge){from, to});
}

void emit_jump(Builder *builder, AstLabel *to) {
    if (is_reached(builder))
        add_successor(builder, emit_terminator(builder, (IrValue){.op = IR_JUMP}, IR_NO_VALUE), to);
}

void emit_branch(Builder *builder, IrValueId condition, unsigned flags, AstLabel *yes, AstLabel *no) {
    IrBlockId from = emit_terminator(builder, (IrValue){.op = IR_BRANCH, .flags = flags}, condition);
    add_successor(builder, from, yes);
    add_successor(builder, from, no);
}

IrValueId add_slot(Builder *builder, IrVariable variable) {
    IrFunc *func = builder->func;
    IrValue shape = {
        .op = IR_LOCAL, .type = IR_POINTER, .immediate = func->variables.count, .span = variable.span};
    VECTOR_PUSH(builder->arena, func->variables, variable);
    return ir_append(func, (IrBlockId){0}, shape, NULL, 0);
}

Object new_temporary(Builder *builder, const AstType *type) {
    if (type->is_volatile || type->is_atomic) {
        AstType *plain = arena_copy(builder->arena, type, sizeof *type);
        plain->is_volatile = plain->is_atomic = false;
        type = plain;
    }
    IrVariable variable = {.type = type->scalar,
                           .flags = type->is_signed ? IR_VARIABLE_SIGNED : 0,
                           .size = type->size,
                           .alignment = type->alignment,
                           .span = ast_place_span(builder->context.origin.place, builder->unit->arena)};
    return (Object){add_slot(builder, variable), type, NULL};
}
