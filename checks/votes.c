/* What a function's calls say of their callees, and which findings depend on that.
 *
 * A function that returns null for an empty list is no evidence against a caller that knows its list; but
 * where most callers test the result, the one that does not is probably wrong. And what goes wrong only for a
 * null argument is no defect while no caller passes one. */
#include "checks/check.h"

static uint64_t argument_topic(SymbolKey function, unsigned index) {
    return hash_mix(function, index + 1);
}

static void vote(const CheckContext *cx, uint64_t topic, bool agrees) {
    Vote ballot = {topic, agrees};
    g_array_append_val(cx->result->votes, ballot);
}

/* A call's first use of its result says whether it tests it. */
static void vote_on_result(const CheckContext *cx, const Use *use, const Term *leaf, Table *voted) {
    const Site *call = term_equals(leaf, 0) ? leaf->site : NULL;
    if (!call || !call->summary || call->summary->is_model ||
        table_get(voted, (TableKey){.third = call->value.index}))
        return;
    table_put(voted, (TableKey){.third = call->value.index}, cx->flow);
    vote(cx, call->callee->key, use->kind == USE_NULL_TEST);
}

void check_cast_votes(const CheckContext *cx) {
    Flow *flow = cx->flow;
    Table voted = {.arena = flow->arena};
    for (uint32_t n = 0; n < flow->uses.count; n++) {
        const Use *use = &flow->uses.items[n];
        if ((use->kind != USE_NULL_TEST && use->kind != USE_ACCESS) ||
            !(use->pointer->traits & TERM_HAS_CONSTANT))
            continue;
        Cases cases;
        path_cases(flow->terms, use->state.path, use->pointer, &cases);
        for (unsigned k = 0; k < cases.count; k++)
            vote_on_result(cx, use, term_base(cases.items[k].leaf), &voted);
    }
    for (uint32_t n = 0; n < flow->optional_arguments.count; n++) {
        const OptionalArgument *argument = &flow->optional_arguments.items[n];
        vote(cx, argument_topic(argument->callee, argument->index), evidence_may_pass_null(flow, argument));
    }
}

void check_set_quorum(const CheckContext *cx, const Evidence *evidence, Claim *claim) {
    int argument = evidence->premise ? -1 : evidence_null_argument(cx->flow, evidence);
    if (evidence->premise) {
        claim->topic = evidence->premise->key;
        claim->quorum = QUORUM_MOST;
    } else if (argument >= 0) {
        claim->topic = argument_topic(program_key(cx->view, cx->func->module, cx->func->symbol), argument);
        claim->quorum = QUORUM_ANY;
    }
}
