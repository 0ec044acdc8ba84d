/* Indices and lengths that the program's input decides. They are evidence though the code names no value. */
#include "ir/flow/evidence/extents.h"

enum { LONGEST_PREFIX = 4 };

/* The one variable of the sum, if the walk has seen all tests of it; else NULL. */
static Term *only_atom(const Use *use, const Linear *sum) {
    Term *atom = sum->count == 1 && !sum->is_too_complex ? sum->parts[0].atom : NULL;
    return atom && !evidence_is_clouded(use, atom->id) ? atom : NULL;
}

/* The bytes of a global are the program's own. */
static bool is_foreign_byte(Flow *flow, const Term *term) {
    if (!term || term->bits != 8 || term->kind == TERM_CHOICE)
        return false;
    const Object *holder = term->kind == TERM_ENTRY ? flow_object(flow, term->a) : NULL;
    return !holder || !holder->global;
}

/* A table with a row for each byte expects all of them, and a char makes half of them negative. */
static bool has_character_index(Flow *flow, const Use *use, Bounds bounds) {
    if (use->kind != USE_ACCESS || bounds.offset->range.signed_min >= 0)
        return false;
    Linear offset = linear_of(bounds.offset);
    int64_t row = offset.parts[0].factor;
    return term_signed(bounds.limit) == row * (UINT8_MAX + 1) && offset.constant >= 0 &&
           offset.constant < row && is_foreign_byte(flow, only_atom(use, &offset));
}

/* Whether a copy takes its length from a byte just before its source, which is no array of a struct. */
static bool is_prefix(Flow *flow, const Use *copy, const Term *length) {
    int64_t distance;
    return length->kind == TERM_ENTRY && is_foreign_byte(flow, length) &&
           !(copy->value->kind == TERM_OFFSET && copy->value->c) &&
           linear_distance(copy->value, length->a, &distance) && distance > 0 && distance <= LONGEST_PREFIX;
}

/* Whether the length was read from a file, and has been compared with nothing but constants. */
static bool is_read_unchecked(const Use *use, const Term *length) {
    if (length->kind != TERM_UNKNOWN || length->op != UNKNOWN_INPUT)
        return false;
    for (const Path *path = use->state.path; path->id > length->id; path = path->parent)
        if (path->literal->symbols & length->symbols && path->literal->symbols != length->symbols)
            return false;
    return true;
}

OverrunReason access_input(Flow *flow, const Use *use, Bounds bounds) {
    if (!term_is_constant(bounds.limit))
        return OVERRUN_NAMED;
    if (!term_is_constant(bounds.offset))
        return has_character_index(flow, use, bounds) ? OVERRUN_CHARACTER : OVERRUN_NAMED;
    Linear size = use->size ? linear_of(use->size) : (Linear){0};
    const Term *length = only_atom(use, &size);
    if (!length)
        return OVERRUN_NAMED;
    bool is_input = use->kind == USE_COPY ? is_prefix(flow, use, length)
                                          : use->flags & USE_WRITES && is_read_unchecked(use, length);
    return is_input ? OVERRUN_LENGTH_PREFIX : OVERRUN_NAMED;
}

bool has_argument_length(Term *sum) {
    Linear linear = linear_of(sum);
    for (unsigned n = 0; n < linear.count; n++)
        if (linear.parts[n].atom->kind == TERM_LENGTH && linear.parts[n].atom->marks & MARK_BOUNDED)
            return true;
    return false;
}
