/* Builds conditions and choices. Conditions use only `and` and `not` over three comparisons, so that the many
 * ways to write one test become one term. */
#include "ir/flow/terms/term.h"

static Term *truth(const Terms *terms, bool value) {
    return value ? terms->yes : terms->no;
}

Term *term_not(Terms *terms, Term *condition) {
    if (!condition->negation) {
        condition->negation = term_node(terms, &(Term){.kind = TERM_NOT, .bits = 1, .a = condition});
        condition->negation->negation = condition;
    }
    return condition->negation;
}

/* Simplifies `known and other` where `other` mentions `known` directly. */
static Term *absorb(Terms *terms, Term *known, Term *other) {
    const Term *pair = term_atom(other);
    if (pair->kind != TERM_AND)
        return NULL;
    bool repeats = pair->a == known || pair->b == known;
    bool opposes = pair->a == known->negation || pair->b == known->negation;
    if (opposes)
        return pair == other ? terms->no : known;
    if (!repeats)
        return NULL;
    return pair == other ? other
                         : term_and(terms, known, term_not(terms, pair->a == known ? pair->b : pair->a));
}

Term *term_and(Terms *terms, Term *left, Term *right) {
    if (left == terms->yes || left == right || right == terms->no)
        return right;
    if (right == terms->yes || left == terms->no)
        return left;
    if (left->negation == right)
        return terms->no;
    Term *simpler = absorb(terms, left, right);
    simpler = simpler ? simpler : absorb(terms, right, left);
    if (simpler)
        return simpler;
    Term shape = {.kind = TERM_AND, .bits = 1};
    shape.a = left->id < right->id ? left : right;
    shape.b = left->id < right->id ? right : left;
    return term_limited(terms, term_node(terms, &shape));
}

Term *term_or(Terms *terms, Term *left, Term *right) {
    return term_not(terms, term_and(terms, term_not(terms, left), term_not(terms, right)));
}

void term_conjuncts(Terms *terms, Term *condition, TermList *list) {
    enum { MAX_CONJUNCTS = 256 };
    if (condition->kind == TERM_AND && list->count < MAX_CONJUNCTS) {
        term_conjuncts(terms, condition->a, list);
        term_conjuncts(terms, condition->b, list);
    } else if (condition != terms->yes) {
        VECTOR_PUSH(terms->arena, *list, condition);
    }
}

void term_mark(Terms *terms, Term *literal, unsigned marks) {
    enum { MAX_MARKED_WEIGHT = 400 };
    Term *atom = term_atom(literal);
    if (term_is_constant(atom))
        return;
    if (atom->kind != TERM_AND) {
        atom->marks |= marks & ~(unsigned)MARK_GUESS;
        literal->marks |= marks & MARK_GUESS;
    } else if (atom->weight <= MAX_MARKED_WEIGHT) {
        bool negates = atom != literal && marks & MARK_GUESS;
        marks = marks & MARK_OWN ? (marks & ~(unsigned)(MARK_OWN | MARK_TESTED)) | MARK_DERIVED : marks;
        term_mark(terms, negates ? term_not(terms, atom->a) : atom->a, marks);
        term_mark(terms, negates ? term_not(terms, atom->b) : atom->b, marks);
    }
}

static Term *choose_truth(Terms *terms, Term *condition, Term *then, Term *otherwise) {
    Term *opposite = term_not(terms, condition);
    if (then == terms->yes)
        return term_or(terms, condition, otherwise);
    if (otherwise == terms->yes)
        return term_or(terms, opposite, then);
    return term_or(terms, term_and(terms, condition, then), term_and(terms, opposite, otherwise));
}

/* Joins the arms of `condition ? inner : other` that are the same. */
static Term *flatten(Terms *terms, Term *condition, const Term *inner, Term *other) {
    if (!term_is(inner, TERM_CHOICE))
        return NULL;
    if (term_atom(condition) == inner->a)
        return term_choice(terms, condition, condition == inner->a ? inner->b : inner->c, other);
    if (inner->c == other)
        return term_choice(terms, term_and(terms, condition, inner->a), inner->b, other);
    if (inner->b == other)
        return term_choice(terms, term_and(terms, condition, term_not(terms, inner->a)), inner->c, other);
    return NULL;
}

static bool is_stale_form(const Term *stale, Term *term) {
    if (stale && term_is(term, TERM_CHOICE) && term->stale_form == stale)
        return true;
    return term_is(stale, TERM_STALE) && stale->a == term_plain(term);
}

Term *term_choice(Terms *terms, Term *condition, Term *then, Term *otherwise) {
    if (condition == terms->yes || then == otherwise)
        return then;
    if (condition == terms->no)
        return otherwise;
    if (condition->kind == TERM_NOT)
        return term_choice(terms, condition->a, otherwise, then);
    unsigned bits = then ? then->bits : 0;
    if (bits == 1)
        return choose_truth(terms, condition, then, otherwise);
    if (is_stale_form(then, otherwise) || is_stale_form(otherwise, then))
        return is_stale_form(then, otherwise) ? then : otherwise;

    Term *simpler = flatten(terms, condition, then, otherwise);
    // NOLINTNEXTLINE(readability-suspicious-call-argument): the condition is negated.
    simpler = simpler ? simpler : flatten(terms, term_not(terms, condition), otherwise, then);
    if (simpler)
        return simpler;
    Term *term = term_node(
        terms, &(Term){.kind = TERM_CHOICE, .bits = bits, .a = condition, .b = then, .c = otherwise});
    if (bits == 0)
        return term;
    unsigned most = term->traits & TERM_IS_POINTER ? TERM_MAX_POINTER_LEAVES : TERM_MAX_LEAVES;
    return term->leaves > most ? term_forget(terms, term) : term_limited(terms, term);
}

static Term *comparison(Terms *terms, IrOp op, Term *left, Term *right) {
    return term_limited(
        terms, term_node(terms, &(Term){.kind = TERM_APPLY, .op = op, .bits = 1, .a = left, .b = right}));
}

static bool is_fixed(Term *term) {
    return term_is_constant(term) || term_base(term)->kind == TERM_OBJECT;
}

static Term *compare_arms(Terms *terms, IrOp op, Term *choice, Term *other) {
    TableKey key = {choice, other, TERM_APPLY | op << 8};
    Term *known = table_get(&terms->memo, key);
    if (known)
        return known;
    Term *then = term_compare(terms, op, choice->b, other);
    Term *otherwise = term_compare(terms, op, choice->c, other);
    return table_put(&terms->memo, key, term_choice(terms, choice->a, then, otherwise));
}

/* What the caller passed cannot be the address of something that this function made; it can be a global's. */
static bool are_apart(const Term *object, Term *other) {
    const Term *probable = term_probable(other);
    bool is_older = other->id < object->id && (other->kind == TERM_UNKNOWN || other->kind == TERM_FUNCTION ||
                                               other->kind == TERM_CHOICE);
    bool is_from_caller = probable->kind == TERM_INPUT || probable->kind == TERM_ENTRY || is_older;
    return object->kind == TERM_OBJECT &&
           ((probable->kind == TERM_OBJECT && probable != object) || (is_from_caller && object->site));
}

static Term *compare_addresses(Terms *terms, IrOp op, Term *left, Term *right) {
    Term *left_base = term_plain(term_base(left));
    Term *right_base = term_plain(term_base(right));
    if (left_base == right_base && !(op == IR_EQ && term_equals(right, 0)))
        return term_compare(terms, op == IR_EQ ? IR_EQ : IR_SLT, term_displacement(terms, left),
                            term_displacement(terms, right));
    if (op != IR_EQ)
        return NULL;
    if (are_apart(left_base, right_base) || are_apart(right_base, left_base))
        return terms->no;
    if (left->kind == TERM_OFFSET && term_equals(right, 0))
        return term_is_zero(terms, left_base);
    return NULL;
}

/* The ranges have left the comparison open, so the constant fits whatever is extended. */
static Term *compare_with_constant(Terms *terms, IrOp op, Term *left, Term *constant) {
    if (op != IR_EQ && term_signed(constant) == 1 && (op == IR_ULT || left->range.signed_min >= 0))
        return term_is_zero(terms, left);
    if (term_is_extension(left) && (op != IR_ULT || left->op == IR_ZEXT)) {
        IrOp narrow = op == IR_SLT && left->op == IR_ZEXT ? IR_ULT : op;
        Term *cut = term_resize(terms, constant, left->a->bits, false);
        if (term_resize(terms, cut, constant->bits, left->op == IR_SEXT) == constant)
            return term_compare(terms, narrow, left->a, cut);
    }
    if (op == IR_EQ && term_applies(left, IR_ADD) && term_is_constant(left->b))
        return term_compare(terms, IR_EQ, left->a, term_apply(terms, IR_SUB, constant, left->b));
    if (op == IR_EQ && term_applies(left, IR_SUB) && constant->value == 0)
        return term_compare(terms, IR_EQ, left->a, left->b);
    return comparison(terms, op, left, constant);
}

/* Whether comparing each arm of `choice` with `other` is likely to decide some of them. */
static bool decides_arms(IrOp op, const Term *choice, Term *other) {
    if (choice->kind != TERM_CHOICE || !(choice->traits & (TERM_HAS_CONSTANT | TERM_HAS_OBJECT)))
        return false;
    bool is_passed_through = (other == choice->b || other == choice->c) && !(other->traits & TERM_HAS_OBJECT);
    return is_fixed(other) || (op == IR_EQ && choice->traits & TERM_HAS_OBJECT &&
                               (other->kind != TERM_CHOICE || is_passed_through));
}

/* Code that compares a value with what unknown code has made of it expects a change. */
static bool asks_for_change(Term *left, Term *right) {
    Term *first = term_base(left);
    Term *second = term_base(right);
    return first != second && !term_is_constant(first) && !term_is_constant(second) &&
           term_probable(first) == term_probable(second);
}

/* `op` is eq, slt or ult. */
static Term *compare_basic(Terms *terms, IrOp op, Term *left, Term *right) {
    if (left == right)
        return truth(terms, op == IR_EQ);
    if (asks_for_change(left, right))
        return term_node(terms, &(Term){.kind = TERM_FUNCTION,
                                        .bits = 1,
                                        .traits = TERM_ON_UNKNOWN,
                                        .a = left,
                                        .b = right,
                                        .value = op});
    IrTruth outcome = ir_range_compare(op, &left->range, &right->range);
    if (outcome != IR_SOMETIMES)
        return truth(terms, outcome == IR_ALWAYS);

    if (decides_arms(op, left, right))
        return compare_arms(terms, op, left, right);
    if (decides_arms(op, right, left))
        return compare_arms(terms, ir_comparison_swapped(op), right, left);
    if (term_is_constant(left) && op == IR_EQ)
        return compare_basic(terms, op, right, left);
    if (term_is_constant(left)) /* `c < x` is `!(x < c + 1)`; the ranges have ruled out the largest c. */
        return term_not(terms,
                        compare_basic(terms, op, right, term_constant(terms, left->bits, left->value + 1)));

    Term *simpler =
        (left->traits | right->traits) & TERM_IS_POINTER ? compare_addresses(terms, op, left, right) : NULL;
    if (simpler)
        return simpler;
    if (term_is_constant(right))
        return compare_with_constant(terms, op, left, right);
    // NOLINTNEXTLINE(readability-suspicious-call-argument): equality commutes.
    return op == IR_EQ && left->id > right->id ? comparison(terms, op, right, left)
                                               : comparison(terms, op, left, right);
}

Term *term_compare(Terms *terms, IrOp op, Term *left, Term *right) {
    if (left->bits == 1)
        left = term_resize(terms, left, 8, false);
    left = term_plain(left);
    right = term_plain(term_resize(terms, right, left->bits, ir_compares_signed(op)));
    switch (op) {
    case IR_EQ:
    case IR_SLT:
    case IR_ULT: return compare_basic(terms, op, left, right);
    case IR_SGT: // NOLINTNEXTLINE(readability-suspicious-call-argument): the operator is swapped too.
    case IR_UGT: return compare_basic(terms, ir_comparison_swapped(op), right, left);
    default: return term_not(terms, term_compare(terms, ir_comparison_negated(op), left, right));
    }
}

Term *term_is_zero(Terms *terms, Term *term) {
    return term_compare(terms, IR_EQ, term, term_constant(terms, term->bits, 0));
}
