/* Takes sums apart into their atoms, and solves and compares them. */
#include "ir/flow/terms/linear.h"

#include <stdlib.h>

/* Narrow types are used for their wrapping, so only a sum of WIDE_BITS or more is taken not to wrap. */
enum { MAX_WEIGHT = 200, WIDE_BITS = 32, FACTOR_BITS = 30 };

static const int64_t LARGEST_FACTOR = INT64_C(1) << FACTOR_BITS, LARGEST_CONSTANT = INT64_C(1) << 60;

static void add_atom(Linear *linear, Term *atom, int64_t factor) {
    for (unsigned n = 0; n < linear->count; n++)
        if (linear->parts[n].atom == atom) {
            linear->parts[n].factor += factor;
            if (linear->parts[n].factor == 0)
                linear->parts[n] = linear->parts[--linear->count];
            return;
        }
    if (linear->count == LINEAR_MAX_PARTS)
        linear->is_too_complex = true;
    else
        linear->parts[linear->count++] = (LinearPart){atom, factor};
}

static void add_constant(Linear *linear, int64_t value, int64_t factor) {
    IrSignedBits sum = linear->constant + (IrSignedBits)value * factor;
    if (sum > LARGEST_CONSTANT || sum < -LARGEST_CONSTANT)
        linear->is_too_complex = true;
    else
        linear->constant = (int64_t)sum;
}

/* What a multiplication or a shift by a constant multiplies by; else 0. */
static int64_t scale_of(const Term *term) {
    if (!term_is_constant(term->b))
        return 0;
    if (term->op == IR_SHL)
        return term->b->value < FACTOR_BITS ? INT64_C(1) << term->b->value : 0;
    int64_t scale = term_signed(term->b);
    return term->op == IR_MUL && scale > -LARGEST_FACTOR && scale < LARGEST_FACTOR ? scale : 0;
}

/* Whether it is a conversion that is taken to keep its value. */
static bool is_transparent(const Term *term) {
    if (term_is_extension(term))
        return true;
    return term->bits >= WIDE_BITS && term_applies(term, IR_TRUNC);
}

static void add(Linear *linear, Term *term, int64_t factor, unsigned *budget) {
    bool is_operation = term->kind == TERM_APPLY && term->bits >= WIDE_BITS;
    if (*budget == 0) {
        linear->is_too_complex = true;
        return;
    }
    --*budget;
    if (term_is_constant(term)) {
        add_constant(linear, term_signed(term), factor);
    } else if (is_transparent(term) || term->kind == TERM_STALE) {
        add(linear, term->a, factor, budget);
    } else if (term->kind == TERM_OFFSET || (is_operation && (term->op == IR_ADD || term->op == IR_SUB))) {
        add(linear, term->a, factor, budget);
        add(linear, term->b, term_applies(term, IR_SUB) ? -factor : factor, budget);
    } else if (is_operation && term->op == IR_NEG) {
        add(linear, term->a, -factor, budget);
    } else if (is_operation && scale_of(term) != 0 && llabs(factor * scale_of(term)) < LARGEST_FACTOR) {
        add(linear, term->a, factor * scale_of(term), budget);
    } else {
        add_atom(linear, term, factor);
    }
}

Linear linear_difference(Term *left, Term *right) {
    Linear linear = {0};
    unsigned budget = MAX_WEIGHT;
    add(&linear, left, 1, &budget);
    if (right)
        add(&linear, right, -1, &budget);
    return linear;
}

Linear linear_of(Term *term) {
    return linear_difference(term, NULL);
}

int64_t linear_factor(const Linear *linear, const Term *atom) {
    for (unsigned n = 0; n < linear->count && !linear->is_too_complex; n++)
        if (linear->parts[n].atom == atom)
            return linear->parts[n].factor;
    return 0;
}

bool linear_distance(Term *left, Term *right, int64_t *distance) {
    Linear difference = linear_difference(left, right);
    *distance = difference.constant;
    return difference.count == 0 && !difference.is_too_complex;
}

Term *linear_solve(Terms *terms, const Linear *linear, Term *atom, bool upwards) {
    int64_t factor = linear_factor(linear, atom);
    if (factor == 0)
        return NULL;
    int64_t quotient = -linear->constant / factor;
    int64_t rest = quotient * factor + linear->constant;
    if (upwards ? rest < 0 : rest > 0)
        quotient += upwards == (factor > 0) ? 1 : -1;

    Term *value = term_constant(terms, atom->bits, quotient);
    for (unsigned n = 0; n < linear->count; n++) {
        const LinearPart *part = &linear->parts[n];
        if (part->atom == atom)
            continue;
        if (part->factor % factor != 0 || part->atom->traits & TERM_IS_POINTER)
            return NULL;
        Term *other = term_resize(terms, part->atom, atom->bits, part->atom->bits >= WIDE_BITS);
        Term *multiple =
            term_apply(terms, IR_MUL, other, term_constant(terms, atom->bits, -part->factor / factor));
        value = term_apply(terms, IR_ADD, multiple, value);
    }
    return value;
}

/* Whether the sum has an end in the direction of `sign`, which goes to `end`. Only what is never negative has
 * a least value that counts. */
static bool has_end(const Linear *linear, int sign, IrSignedBits *end) {
    *end = linear->constant;
    for (unsigned n = 0; n < linear->count; n++) {
        const LinearPart *part = &linear->parts[n];
        if (part->atom->range.signed_min < 0 || (part->factor > 0) == (sign > 0))
            return false;
        *end += (IrSignedBits)part->factor * part->atom->range.signed_min;
    }
    return !linear->is_too_complex;
}

static IrTruth decide_comparison(const Term *comparison) {
    Linear difference = linear_difference(comparison->a, comparison->b);
    IrSignedBits least;
    IrSignedBits most;
    bool is_negative = has_end(&difference, 1, &most) && most < 0;
    bool is_at_least_zero = has_end(&difference, -1, &least) && least >= 0;
    if (comparison->op != IR_EQ && (is_negative || is_at_least_zero))
        return is_negative ? IR_ALWAYS : IR_NEVER;
    if (is_negative || (is_at_least_zero && least > 0))
        return IR_NEVER;
    return is_at_least_zero && difference.count == 0 ? IR_ALWAYS : IR_SOMETIMES;
}

IrTruth linear_decide(Term *condition) {
    if (term_is_constant(condition))
        return condition->value ? IR_ALWAYS : IR_NEVER;
    if (condition->weight > MAX_WEIGHT || !term_is_computed(condition))
        return IR_SOMETIMES;
    if (condition->kind == TERM_APPLY)
        return decide_comparison(condition);
    IrTruth first = linear_decide(condition->a);
    if (condition->kind == TERM_NOT)
        return truth_not(first);
    return first == IR_NEVER ? IR_NEVER : truth_and(first, linear_decide(condition->b));
}
