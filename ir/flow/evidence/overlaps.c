/* Evidence that a copy overlaps itself. */
#include "ir/flow/evidence/evidence.h"
#include "ir/flow/terms/linear.h"

static const Term *array_start(const Term *pointer) {
    return pointer->kind == TERM_OFFSET ? pointer->c : NULL;
}

static bool is_whole_string(Term *size) {
    Linear linear = linear_of(size);
    return linear.count == 1 && linear.constant == 1 && linear.parts[0].atom->kind == TERM_LENGTH;
}

/* Whether the distance is a few of the elements that the size counts, or is what the size leaves out. */
static bool is_few_places(int64_t distance, Term *size) {
    enum { FEW = 8 };
    Linear linear = linear_of(size);
    int64_t element = linear.count > 0 ? ABS(linear.parts[0].factor) : 1;
    return distance <= FEW * element || ABS(linear.constant + distance) <= element;
}

static Evidence overlap_of_leaves(Flow *flow, const Use *use, Term *to, Term *from, Term *guard) {
    Terms *terms = flow->terms;
    if (term_is_constant(term_base(to)) || array_start(to) != array_start(from))
        return (Evidence){0};
    Term *distance = term_apply(terms, IR_SUB, term_displacement(terms, to), term_displacement(terms, from));
    int64_t bytes;
    bool is_fixed = linear_distance(distance, terms->zero, &bytes);
    distance = is_fixed ? term_number(terms, ABS(bytes)) : distance;

    /* Text or elements that move by a few places within their buffer are not meant to be fewer than that. */
    if (is_fixed ? is_few_places(ABS(bytes), use->size)
                 : is_whole_string(use->size) && term_is_constant(term_displacement(terms, to))) {
        Term *ahead = term_compare(terms, IR_SGT, use->size, distance);
        Term *behind = term_compare(terms, IR_SGT, use->size, term_apply(terms, IR_NEG, distance, NULL));
        return evidence_confirm(flow, use, guard, term_and(terms, ahead, behind), TRUST_DERIVED);
    }
    return is_fixed ? evidence_of_goal(flow, use, (Goal){.op = IR_SGT, use->size, distance}, guard)
                    : (Evidence){0};
}

Evidence evidence_of_overlap(Flow *flow, const Use *use) {
    Cases to;
    Cases from;
    path_cases(flow->terms, use->state.path, use->pointer, &to);
    path_cases(flow->terms, use->state.path, use->value, &from);
    Evidence evidence = {0};
    for (unsigned n = 0; n < to.count * from.count && !evidence.use; n++) {
        const Case *target = &to.items[n / from.count];
        const Case *source = &from.items[n % from.count];
        if (term_base(target->leaf) == term_base(source->leaf))
            evidence = overlap_of_leaves(flow, use, target->leaf, source->leaf,
                                         term_and(flow->terms, target->guard, source->guard));
    }
    return evidence;
}
