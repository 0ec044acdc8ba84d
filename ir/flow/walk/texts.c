/* What the library's functions make of strings: their text, their order, and whether they fit. */
#include "ir/flow/terms/linear.h"
#include "ir/flow/walk/memory.h"

#include <string.h>

IrTruth string_fits(Flow *flow, const State *state, Term *pointer, Term *fits) {
    IrTruth known = linear_decide(fits);
    known = known == IR_SOMETIMES ? path_knows(state->path, fits) : known;
    if (known != IR_SOMETIMES || !term_applies(term_atom(fits), IR_ULT) || fits->kind == TERM_NOT)
        return known;
    Term *leaf = path_restrict(state->path, pointer);
    const Object *object = leaf->kind == TERM_CHOICE ? NULL : flow_object(flow, leaf);
    uint64_t room = leaf->kind == TERM_OFFSET && leaf->c ? leaf->value : UINT64_MAX;
    if (object && term_is_constant(object->storage->size))
        room = MIN(room, object->storage->size->value);
    return room <= fits->b->range.unsigned_min ? IR_ALWAYS : IR_SOMETIMES;
}

const char *string_text(Flow *flow, Term *pointer) {
    Term *base = term_base(pointer);
    Term *offset = term_displacement(flow->terms, pointer);
    return base->kind == TERM_OBJECT && term_is_constant(offset)
               ? global_text(flow, base->object, term_signed(offset))
               : NULL;
}

/* The lengths tell whether the strings have been written to. */
Term *string_compare(Flow *flow, const State *state, Term *left, Term *right) {
    const char *left_text = string_text(flow, left);
    const char *right_text = string_text(flow, right);
    if (left_text && right_text) {
        int order = strcmp(left_text, right_text);
        return term_constant(flow->terms, 32, (order > 0) - (order < 0));
    }
    const Term *left_length = string_length_or_unknown(flow, state, left, 1);
    const Term *right_length = string_length_or_unknown(flow, state, right, 1);
    bool is_as_at_start =
        (left_text || left_length->kind == TERM_LENGTH) && (right_text || right_length->kind == TERM_LENGTH);
    if (!is_as_at_start || MAX(left->depth, right->depth) >= TERM_MAX_DEPTH)
        return term_unknown(flow->terms, 32, 0, flow->site);
    return term_node(flow->terms, &(Term){TERM_FUNCTION, FUNCTION_COMPARE, 32, .traits = TERM_ON_LIBRARY,
                                          .a = left, .b = right});
}
