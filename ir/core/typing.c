/* First the pattern from the opcode table, then the rules that a pattern cannot express. */
#include "ir/core/typing.h"

#include <string.h>

static const char *operand_pattern(IrOp op) {
    return ir_op_info[op].types + 2;
}

char ir_operand_letter(IrOp op, uint32_t n) {
    const char *letter = operand_pattern(op);
    for (; *letter && n > 0 && letter[1] != '*'; n--)
        letter += letter[1] == '?' ? 2 : 1;
    return *letter;
}

static IrType pointer_sized_integer(const IrModule *module) {
    IrType type = IR_I16;
    while (type < IR_I64 && ir_type_bits(module, type) < module->target.pointer_bits)
        type++;
    return type;
}

IrType ir_letter_type(const IrModule *module, char letter) {
    switch (letter) {
    case 'v': return IR_VOID;
    case 'b': return IR_BOOL;
    case 'p': return IR_POINTER;
    case 'w': return pointer_sized_integer(module);
    default: return IR_TYPE_COUNT;
    }
}

static bool letter_admits(const IrModule *module, char letter, IrType type) {
    switch (letter) {
    case 'i': return ir_type_is_integer(type);
    case 'f': return ir_type_is_floating(type);
    case 's': return ir_type_is_integer(type) || type == IR_POINTER;
    case 'a': return type != IR_VOID;
    default: return type == ir_letter_type(module, letter);
    }
}

static IrType operand_type(const IrFunc *func, IrValueId id, uint32_t n) {
    return ir_value(func, ir_operand(func, id, n))->type;
}

static bool operand_fits(const IrFunc *func, IrValueId id, uint32_t n) {
    char letter = ir_operand_letter(ir_value(func, id)->op, n);
    switch (letter) {
    case '=': return operand_type(func, id, n) == ir_value(func, id)->type;
    case '~': return operand_type(func, id, n) == operand_type(func, id, n - 1);
    default: return letter_admits(func->module, letter, operand_type(func, id, n));
    }
}

static const char *pattern_problem(const IrFunc *func, IrValueId id) {
    const IrValue *value = ir_value(func, id);
    bool may_be_void = value->op == IR_CALL || value->op == IR_OPAQUE || value->op == IR_VA_ARG;
    if (!may_be_void && !letter_admits(func->module, ir_op_info[value->op].types[0], value->type))
        return "has the wrong type";
    for (uint32_t n = 0; n < value->operand_count; n++) {
        if (!ir_operand_letter(value->op, n))
            return "has too many operands";
        if (!operand_fits(func, id, n))
            return "has an operand of the wrong type";
    }
    const char *pattern = operand_pattern(value->op);
    size_t required = strlen(pattern) - (strpbrk(pattern, "?*") ? 2 : 0);
    return value->operand_count < required ? "has too few operands" : NULL;
}

/* Arguments start at operand 1, and the place for an aggregate result follows them. A `vaarg` has none. */
static bool matches_signature(const IrFunc *func, IrValueId id) {
    const IrValue *call = ir_value(func, id);
    const IrSignature *signature = &func->module->signatures.items[call->immediate];
    bool has_place = signature->result.is_aggregate;
    uint32_t count = call->op == IR_CALL ? signature->parameter_count : 0;
    if (call->operand_count != 1 + count + has_place)
        return false;
    for (uint32_t n = 0; n < count; n++)
        if (operand_type(func, id, n + 1) != signature->parameters[n].type)
            return false;
    if (has_place && operand_type(func, id, count + 1) != IR_POINTER)
        return false;
    return call->type == signature->result.type || (has_place && call->type == IR_VOID);
}

static bool is_atomic_update(IrBits op) {
    return op == IR_ADD || op == IR_SUB || op == IR_AND || op == IR_OR || op == IR_XOR || op == IR_ASSIGN;
}

static const char *unless(bool holds, const char *problem) {
    return holds ? NULL : problem;
}

static const char *width_problem(const IrFunc *func, IrValueId id) {
    const IrValue *value = ir_value(func, id);
    unsigned to = ir_type_bits(func->module, value->type);
    unsigned from = value->operand_count ? ir_type_bits(func->module, operand_type(func, id, 0)) : 0;
    switch (value->op) {
    case IR_CONSTANT: return unless(value->immediate <= ir_bit_mask(to), "has more bits than its type");
    case IR_SEXT:
    case IR_ZEXT: return unless(to > from, "does not widen");
    case IR_TRUNC: return unless(to < from, "does not narrow");
    case IR_REINTERPRET: return unless(to == from, "changes the width");
    case IR_LOAD: return unless(value->type != IR_BOOL, "takes a bool from memory");
    case IR_STORE: return unless(operand_type(func, id, 1) != IR_BOOL, "puts a bool in memory");
    default: return NULL;
    }
}

static const char *context_problem(const IrFunc *func, IrValueId id) {
    const IrValue *value = ir_value(func, id);
    const IrSignature *own = ir_func_signature(func);
    switch (value->op) {
    case IR_PHI:
        return unless(value->operand_count == ir_block(func, value->block)->predecessors.count,
                      "does not have one operand for each predecessor");
    case IR_PARAMETER:
        return unless(value->immediate < own->parameter_count &&
                          own->parameters[value->immediate].type == value->type,
                      "does not match the function's signature");
    case IR_RETURN:
        return unless(own->result.type == (value->operand_count ? operand_type(func, id, 0) : IR_VOID),
                      "does not match the function's result");
    case IR_CALL:
    case IR_VA_ARG: return unless(matches_signature(func, id), "does not match its signature");
    case IR_ATOMIC_UPDATE:
        return unless(is_atomic_update(value->immediate), "has an operation that is not atomic");
    default: return width_problem(func, id);
    }
}

const char *ir_typing_problem(const IrFunc *func, IrValueId id) {
    const char *problem = pattern_problem(func, id);
    return problem ? problem : context_problem(func, id);
}
