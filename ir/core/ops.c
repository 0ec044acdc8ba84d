/* The opcode table, and the arithmetic of constants. */
#include "ir/core/ops.h"

#define OP_INFO(name, text, types, immediate, traits) [IR_##name] = {text, types, IR_HAS_##immediate, traits},
const IrOpInfo ir_op_info[IR_OP_COUNT] = {IR_OPS(OP_INFO)};

#define TYPE_TEXT(name, text, bits) [IR_##name] = (text),
const char *const ir_type_text[IR_TYPE_COUNT] = {IR_TYPES(TYPE_TEXT)};

#define FLAG_TEXT(name, bit, text) [bit] = (text),
const char *const ir_flag_text[IR_FLAG_COUNT] = {IR_FLAGS(FLAG_TEXT)};

static unsigned significant_bits(IrBits value) {
    uint64_t high = (uint64_t)(value >> 64);
    uint64_t low = (uint64_t)value;
    if (high)
        return 128 - (unsigned)__builtin_clzll(high);
    return low ? 64 - (unsigned)__builtin_clzll(low) : 0;
}

static unsigned count_ones(IrBits value) {
    return (unsigned)(__builtin_popcountll((uint64_t)(value >> 64)) + __builtin_popcountll((uint64_t)value));
}

static IrBits swap_bytes(IrBits value, unsigned bits) {
    IrBits swapped = 0;
    for (unsigned done = 0; done < bits; done += 8)
        swapped = swapped << 8 | (uint8_t)(value >> done);
    return swapped;
}

static bool has_result(IrOp op, unsigned bits, IrBits left, IrBits right) {
    switch (op) {
    case IR_UDIV:
    case IR_UREM: return right != 0;
    case IR_SDIV:
    case IR_SREM: return right != 0 && !(left == (IrBits)1 << (bits - 1) && right == ir_bit_mask(bits));
    case IR_SHL:
    case IR_LSHR:
    case IR_ASHR: return right < bits;
    default: return true;
    }
}

bool ir_fold_integer(IrOp op, unsigned bits, unsigned result_bits, IrBits left, IrBits right,
                     IrBits *result) {
    if (!has_result(op, bits, left, right))
        return false;
    IrSignedBits signed_left = ir_sign_extend(left, bits);
    IrSignedBits signed_right = ir_sign_extend(right, bits);
    IrBits value;
    switch (op) {
    case IR_ADD: value = left + right; break;
    case IR_SUB: value = left - right; break;
    case IR_MUL: value = left * right; break;
    case IR_SDIV: value = (IrBits)(signed_left / signed_right); break;
    case IR_UDIV: value = left / right; break;
    case IR_SREM: value = (IrBits)(signed_left % signed_right); break;
    case IR_UREM: value = left % right; break;
    case IR_AND: value = left & right; break;
    case IR_OR: value = left | right; break;
    case IR_XOR: value = left ^ right; break;
    case IR_SHL: value = left << right; break;
    case IR_LSHR: value = left >> right; break;
    case IR_ASHR: value = (IrBits)(signed_left >> right); break;
    case IR_NEG: value = -left; break;
    case IR_NOT: value = ~left; break;
    case IR_LEADING_ZEROS: value = bits - significant_bits(left); break;
    case IR_TRAILING_ZEROS: value = left ? significant_bits(left & -left) - 1 : bits; break;
    case IR_POPCOUNT: value = count_ones(left); break;
    case IR_BYTE_SWAP: value = swap_bytes(left, bits); break;
    case IR_EQ: value = left == right; break;
    case IR_NE: value = left != right; break;
    case IR_SLT: value = signed_left < signed_right; break;
    case IR_SLE: value = signed_left <= signed_right; break;
    case IR_SGT: value = signed_left > signed_right; break;
    case IR_SGE: value = signed_left >= signed_right; break;
    case IR_ULT: value = left < right; break;
    case IR_ULE: value = left <= right; break;
    case IR_UGT: value = left > right; break;
    case IR_UGE: value = left >= right; break;
    case IR_SEXT: value = (IrBits)signed_left; break;
    case IR_ZEXT:
    case IR_TRUNC:
    case IR_RESIGN: value = left; break;
    default: return false;
    }
    *result = value & ir_bit_mask(result_bits);
    return true;
}
