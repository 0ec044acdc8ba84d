/* Builds the terms of integer and pointer arithmetic, with constants folded and moved outwards. */
#include "ir/flow/terms/term.h"

enum { MAX_DISTRIBUTED_LEAVES = 4 };

static Term *operation(Terms *terms, IrOp op, unsigned bits, Term *left, Term *right) {
    Term shape = {.kind = TERM_APPLY, .op = op, .bits = bits, .a = term_plain(left), .b = term_plain(right)};
    Term *term = term_node(terms, &shape);
    if (ir_range_is_constant(&term->range))
        return term_constant(terms, bits, term->range.unsigned_min);
    return term_limited(terms, term);
}

static Term *fold(Terms *terms, IrOp op, unsigned bits, const Term *left, const Term *right) {
    IrBits result;
    if (!ir_fold_integer(op, left->bits, bits, left->value, right ? right->value : 0, &result))
        return term_unknown(terms, bits, 0, NULL);
    return term_sited(terms, term_constant(terms, bits, (uint64_t)result), left->site);
}

static bool is_small_constant_choice(const Term *term) {
    return term_is(term, TERM_CHOICE) && term->leaves <= MAX_DISTRIBUTED_LEAVES &&
           !(term->traits & (TERM_HAS_VARIABLE | TERM_HAS_OBJECT));
}

static bool has_constant_operand(const Term *term, IrOp op) {
    return term_applies(term, op) && term_is_constant(term->b);
}

static Term *simplify_mask(Terms *terms, Term *left, Term *mask) {
    if ((~left->range.zeros & ~mask->value & ir_bit_mask(left->bits)) == 0)
        return left;
    if (has_constant_operand(left, IR_AND))
        return term_apply(terms, IR_AND, left->a, term_apply(terms, IR_AND, left->b, mask));
    if (term_applies(left, IR_OR) && (~left->b->range.zeros & mask->value) == 0)
        return term_apply(terms, IR_AND, left->a, mask);
    if (term_applies(left, IR_OR) && (~left->a->range.zeros & mask->value) == 0)
        return term_apply(terms, IR_AND, left->b, mask);
    return NULL;
}

/* An index times the size of an element, as in a difference of pointers, is taken not to wrap. */
static bool is_scaled_by(const Term *product, const Term *factor) {
    return has_constant_operand(product, IR_MUL) && product->b->value == factor->value &&
           product->bits == TERM_POINTER_BITS;
}

static Term *simplify_with_constant(Terms *terms, IrOp op, Term *left, Term *constant) {
    switch (op) {
    case IR_SUB: return term_apply(terms, IR_ADD, left, term_apply(terms, IR_NEG, constant, NULL));
    case IR_AND: return simplify_mask(terms, left, constant);
    case IR_ADD:
        if (has_constant_operand(left, IR_ADD))
            return term_apply(terms, IR_ADD, left->a, term_apply(terms, IR_ADD, left->b, constant));
        return constant->value == 0 ? left : NULL;
    case IR_SDIV:
    case IR_UDIV:
        if (is_scaled_by(left, constant))
            return left->a;
        return constant->value == 1 ? left : NULL;
    case IR_MUL: return constant->value == 1 ? left : NULL;
    case IR_OR:
    case IR_XOR:
    case IR_SHL:
    case IR_LSHR:
    case IR_ASHR: return constant->value == 0 ? left : NULL;
    default: return NULL;
    }
}

static Term *simplify_sum(Terms *terms, IrOp op, Term *left, Term *right) {
    if (has_constant_operand(left, IR_ADD))
        return term_apply(terms, IR_ADD, term_apply(terms, op, left->a, right), left->b);
    if (has_constant_operand(right, IR_ADD))
        return term_apply(terms, op, term_apply(terms, op, left, right->a), right->b);
    if (op == IR_ADD)
        return term_applies(right, IR_SUB) && right->b == left ? right->a : NULL;
    if (left == right)
        return term_constant(terms, left->bits, 0);
    if (term_applies(left, IR_ADD) && (left->a == right || left->b == right))
        return left->a == right ? left->b : left->a;
    return NULL;
}

/* Arithmetic on an address that was converted to an integer. */
static Term *simplify_address(Terms *terms, IrOp op, Term *left, Term *right) {
    if (!(right->traits & TERM_IS_POINTER))
        return term_offset(terms, left, op == IR_ADD ? right : term_apply(terms, IR_NEG, right, NULL));
    if (op == IR_SUB && term_base(left) == term_base(right) && left != right)
        return term_apply(terms, IR_SUB, term_displacement(terms, left), term_displacement(terms, right));
    return NULL;
}

static Term *simplify(Terms *terms, IrOp op, Term *left, Term *right) {
    bool is_sum = right && (op == IR_ADD || op == IR_SUB);
    if (is_sum && left->traits & TERM_IS_POINTER && left != right)
        return simplify_address(terms, op, left, right);
    if (is_small_constant_choice(left) && (!right || term_is_constant(right)))
        return term_choice(terms, left->a, term_apply(terms, op, left->b, right),
                           term_apply(terms, op, left->c, right));
    if (!right)
        return NULL;
    if (term_is_constant(left) && is_small_constant_choice(right))
        return term_choice(terms, right->a, term_apply(terms, op, left, right->b),
                           term_apply(terms, op, left, right->c));
    if (term_is_constant(right))
        return simplify_with_constant(terms, op, left, right);
    return is_sum ? simplify_sum(terms, op, left, right) : NULL;
}

static Term *apply_to_truths(Terms *terms, IrOp op, Term *left, Term *right) {
    switch (op) {
    case IR_NOT: return term_not(terms, left);
    case IR_AND: return term_and(terms, left, right);
    case IR_OR: return term_or(terms, left, right);
    case IR_XOR: return term_choice(terms, left, term_not(terms, right), right);
    default: return term_unknown(terms, 1, 0, NULL);
    }
}

/* In an operation that commutes, an address goes first and a constant last. */
static unsigned rank(const Term *term) {
    if (term_is_constant(term))
        return UINT32_MAX;
    return term->traits & TERM_IS_POINTER ? 0 : term->id;
}

Term *term_apply(Terms *terms, IrOp op, Term *left, Term *right) {
    if (left->bits == 1)
        return apply_to_truths(terms, op, left, right);
    if (right)
        right = term_resize(terms, right, left->bits, false);
    if (term_is_constant(left) && (!right || term_is_constant(right)))
        return fold(terms, op, left->bits, left, right);
    if (right && ir_op_has(op, IR_COMMUTES) && rank(left) > rank(right))
        return term_apply(terms, op, right, left);
    Term *simpler = simplify(terms, op, left, right);
    return simpler ? simpler : operation(terms, op, left->bits, left, right);
}

Term *term_resize(Terms *terms, Term *term, unsigned bits, bool is_signed) {
    if (term->bits == bits)
        return term;
    if (term->bits == 1)
        return term_choice(terms, term, term_constant(terms, bits, 1), term_constant(terms, bits, 0));
    if (bits == 1)
        return term_not(terms, term_is_zero(terms, term));

    IrOp op = is_signed && term->range.signed_min < 0 ? IR_SEXT : IR_ZEXT;
    op = bits < term->bits ? IR_TRUNC : op;
    if (term_is_constant(term))
        return fold(terms, op, bits, term, NULL);
    if (term->kind == TERM_CHOICE && term->traits & (TERM_HAS_CONSTANT | TERM_HAS_OBJECT))
        return term_choice(terms, term->a, term_resize(terms, term->b, bits, is_signed),
                           term_resize(terms, term->c, bits, is_signed));
    if (term_is_extension(term) && (op != IR_ZEXT || term->op == IR_ZEXT))
        return term_resize(terms, term->a, bits, term->op == IR_SEXT);
    if (op == IR_TRUNC && term_applies(term, IR_TRUNC))
        return term_resize(terms, term->a, bits, false);
    return operation(terms, op, bits, term, NULL);
}

static Term *address(Terms *terms, Term *base, Term *bytes, Term *array_start, uint64_t array_size) {
    if (term_equals(bytes, 0) && !array_start)
        return base;
    Term shape = {.kind = TERM_OFFSET, .bits = TERM_POINTER_BITS, .a = base, .b = term_plain(bytes)};
    shape.c = array_start;
    shape.value = array_size;
    return term_limited(terms, term_node(terms, &shape));
}

Term *term_offset(Terms *terms, Term *pointer, Term *bytes) {
    if (term_equals(bytes, 0))
        return pointer;
    if (pointer->kind == TERM_CHOICE) {
        TableKey key = {pointer, bytes, TERM_OFFSET};
        Term *known = table_get(&terms->memo, key);
        if (known)
            return known;
        Term *then = term_offset(terms, pointer->b, bytes);
        Term *otherwise = term_offset(terms, pointer->c, bytes);
        return table_put(&terms->memo, key, term_choice(terms, pointer->a, then, otherwise));
    }
    if (pointer->kind != TERM_OFFSET)
        return address(terms, pointer, bytes, NULL, 0);
    return address(terms, pointer->a, term_apply(terms, IR_ADD, pointer->b, bytes), pointer->c,
                   pointer->value);
}

Term *term_confine(Terms *terms, Term *pointer, uint64_t size) {
    if (pointer->kind == TERM_CHOICE)
        return term_choice(terms, pointer->a, term_confine(terms, pointer->b, size),
                           term_confine(terms, pointer->c, size));
    Term *bytes = term_displacement(terms, pointer);
    return address(terms, term_base(pointer), bytes, size ? bytes : NULL, size);
}
