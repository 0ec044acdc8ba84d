/* Questions about types that both reading and lowering ask. */
#include "analyzer/frontend/ast/type.h"

IrType ast_integer_scalar(uint64_t size) {
    IrType type = IR_I8;
    for (uint64_t room = 1; room < size; room *= 2)
        type++;
    return type;
}

const AstType *ast_integer_type(Arena *arena, uint64_t size, bool is_signed) {
    AstType type = {.kind = AST_INTEGER,
                    .scalar = ast_integer_scalar(size),
                    .is_signed = is_signed,
                    .is_complete = true,
                    .bits = (uint32_t)size * 8,
                    .alignment = (uint32_t)size,
                    .size = size};
    return arena_copy(arena, &type, sizeof type);
}

const AstType *ast_pointer_type(Arena *arena, const AstType *like, const AstType *target) {
    AstType *type = arena_copy(arena, like, sizeof *like);
    type->element = target;
    return type;
}

bool ast_is_flexible(const AstField *field) {
    bool is_last = field->record->is_union || field->position + 1 == field->record->fields.count;
    return is_last && field->type->kind == AST_ARRAY && field->type->length <= 1;
}

const AstType *ast_promoted(const AstBasicTypes *basic, const AstType *type, const AstField *field) {
    uint32_t bits = field && field->is_bit_field ? field->bit_width : type->bits;
    bool is_bit_precise = type->kind == AST_INTEGER && type->bits != type->size * 8;
    return ast_is_integer(type) && !is_bit_precise && bits < basic->int_type->bits ? basic->int_type : type;
}

IrOp ast_operation(IrOp op, const AstType *type) {
    static const struct {
        IrOp for_unsigned, for_floating;
    } variants[IR_OP_COUNT] = {
        [IR_ADD] = {IR_ADD, IR_FADD},   [IR_SUB] = {IR_SUB, IR_FSUB}, [IR_MUL] = {IR_MUL, IR_FMUL},
        [IR_SDIV] = {IR_UDIV, IR_FDIV}, [IR_NEG] = {IR_NEG, IR_FNEG}, [IR_SREM] = {IR_UREM, IR_SREM},
        [IR_ASHR] = {IR_LSHR, IR_ASHR}, [IR_EQ] = {IR_EQ, IR_FEQ},    [IR_NE] = {IR_NE, IR_FNE},
        [IR_SLT] = {IR_ULT, IR_FLT},    [IR_SLE] = {IR_ULE, IR_FLE},  [IR_SGT] = {IR_UGT, IR_FGT},
        [IR_SGE] = {IR_UGE, IR_FGE},
    };
    if (type->is_signed || variants[op].for_unsigned == IR_CONSTANT)
        return op;
    return type->kind == AST_FLOATING ? variants[op].for_floating : variants[op].for_unsigned;
}
