/* A goal as a relation of two terms: whether it holds, and what it is made of. */
#include "ir/flow/evidence/search.h"

enum { MAX_PART_DEPTH = 8 };

static IrSignedBits compute(IrOp op, int64_t left, int64_t right) {
    switch (op) {
    case IR_ADD: return (IrSignedBits)left + right;
    case IR_SUB: return (IrSignedBits)left - right;
    case IR_MUL: return (IrSignedBits)left * right;
    default: return right == -1 ? -(IrSignedBits)left : 0;
    }
}

static IrTruth overflows(const Goal *goal) {
    const IrRange *left = &goal->left->range;
    const IrRange *right = &goal->right->range;
    if ((goal->op == IR_SDIV || goal->op == IR_SREM) && !ir_range_is_constant(right)) {
        bool has_candidates = goal->right->kind == TERM_CHOICE && goal->left->traits & TERM_HAS_CONSTANT;
        return has_candidates ? IR_SOMETIMES : IR_NEVER;
    }
    IrSignedBits most = (IrSignedBits)(ir_word_mask(goal->left->bits) >> 1);
    unsigned above = 0;
    unsigned below = 0;
    for (unsigned corner = 0; corner < 4; corner++) {
        IrSignedBits result = compute(goal->op, corner & 1 ? left->signed_max : left->signed_min,
                                      corner & 2 ? right->signed_max : right->signed_min);
        above += result > most;
        below += result < -most - 1;
    }
    if (above == 4 || below == 4)
        return IR_ALWAYS;
    return above + below > 0 ? IR_SOMETIMES : IR_NEVER;
}

IrTruth goal_decide(const Goal *goal) {
    if (!ir_compares_integers(goal->op))
        return overflows(goal);
    IrTruth truth = ir_range_compare(goal->op, &goal->left->range, &goal->right->range);
    if (truth != IR_SOMETIMES || (goal->left->traits | goal->right->traits) & TERM_ON_STALE)
        return truth;
    IrOp swapped = ir_comparison_swapped(goal->op);
    return linear_decide(
        &(Term){.kind = TERM_APPLY, .op = swapped, .bits = 1, .a = goal->right, .b = goal->left});
}

static Term *substitute(Terms *terms, Term *term, const Term *from, Term *to, unsigned depth) {
    if (term == from)
        return to;
    if (!term || !(term->symbols & from->symbols) || depth == 0)
        return term;
    if (term->kind == TERM_CHOICE && term->a == from)
        return substitute(terms, to == terms->yes ? term->b : term->c, from, to, depth);
    if (term->kind != TERM_APPLY)
        return term;
    Term *left = substitute(terms, term->a, from, to, depth - 1);
    Term *right = substitute(terms, term->b, from, to, depth - 1);
    return left == term->a && right == term->b ? term : term_rebuild(terms, term, left, right, NULL);
}

Term *goal_substitute(Terms *terms, Term *term, const Term *from, Term *to) {
    return substitute(terms, term, from, to, MAX_PART_DEPTH);
}

static bool is_linear(const Term *term) {
    return term_applies(term, IR_ADD) || term_applies(term, IR_SUB) || term_is_extension(term) ||
           (term_applies(term, IR_MUL) && term_is_constant(term->b));
}

static void add_part(Parts *parts, Term *term) {
    for (unsigned n = 0; n < parts->count; n++)
        if (parts->items[n] == term)
            return;
    if (parts->count < GOAL_MAX_PARTS)
        parts->items[parts->count++] = term;
}

static void collect_parts(Parts *parts, Term *term, unsigned depth) {
    if (!term || term_is_constant(term) || depth == 0 || parts->choice)
        return;
    if (term->kind == TERM_CHOICE)
        parts->choice = term;
    else if (!is_linear(term))
        add_part(parts, term);
    if (term->kind == TERM_APPLY) {
        collect_parts(parts, term->a, depth - 1);
        collect_parts(parts, term->b, depth - 1);
    }
}

Parts goal_parts(const Goal *goal) {
    Parts parts = {0};
    collect_parts(&parts, goal->left, MAX_PART_DEPTH);
    collect_parts(&parts, goal->right, MAX_PART_DEPTH);
    return parts;
}
