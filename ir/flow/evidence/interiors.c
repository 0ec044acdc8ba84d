/* Evidence that a pointer is not at the start of its block. */
#include "ir/flow/evidence/evidence.h"

/* No allocation starts in the middle of a struct. */
static bool is_member(const Flow *flow, const Use *use, const Term *pointer) {
    if (!use->subject.index || !use->site->summary->is_model || !term_is_constant(pointer->b) ||
        term_signed(pointer->b) <= 0)
        return false;
    const IrValue *address = ir_value(flow->func, ir_skip_copies(flow->func, use->subject));
    return address->op == IR_FIELD &&
           flow->func->module->fields.items[address->immediate].offset == pointer->b->value;
}

static bool is_new_memory(const Object *object) {
    return object->kind == OBJECT_FRESH && object->resource && object->resource->index == RESOURCE_MEMORY;
}

static Evidence has_moved(Flow *flow, const Use *use, const Object *block, Case pointer) {
    Goal is_ahead = {.op = IR_SGT, pointer.leaf->b, flow->terms->zero, TRUST_DEMANDS | TRUST_LOSS};
    Goal is_behind = {.op = IR_SGT, flow->terms->zero, pointer.leaf->b};
    Evidence evidence = evidence_of_goal(flow, use, is_ahead, pointer.guard);
    if (!evidence.use)
        evidence = evidence_of_goal(flow, use, is_behind, pointer.guard);
    evidence.cause = block->site;
    return evidence;
}

Evidence evidence_of_interior(Flow *flow, const Use *use) {
    Cases cases;
    path_cases(flow->terms, use->state.path, use->pointer, &cases);
    Evidence evidence = {0};
    for (unsigned n = 0; n < cases.count && !evidence.use; n++) {
        Case pointer = cases.items[n];
        const Object *object = pointer.leaf->kind == TERM_OFFSET ? flow_object(flow, pointer.leaf) : NULL;
        if (object && object->kind == OBJECT_SYMBOLIC && is_member(flow, use, pointer.leaf)) {
            cause_claim(flow, cause_of_object(CAUSE_RELEASE, object));
            return evidence_confirm(flow, use, pointer.guard, flow->terms->yes, 0);
        }
        if (object && is_new_memory(object))
            evidence = has_moved(flow, use, object, pointer);
    }
    return evidence;
}
