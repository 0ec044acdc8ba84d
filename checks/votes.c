/* What a function's calls say of their callees, and which findings depend on that.
 *
 * A function that returns null for an empty list is no evidence against a caller that knows its list; but
 * where most callers test the result, the one that does not is probably wrong. A search whose -1 most callers
 * do not expect probably finds what they look for. And what goes wrong only for certain arguments is no
 * defect while no caller passes them, nor is locking twice where a function has made the lock recursive. */
#include "checks/check.h"
#include "ir/facts/source.h"

static uint64_t argument_topic(SymbolKey function, unsigned index) {
    return hash_mix(function, index + 1);
}

/* Functions share no names for a lock in the heap, so its offset in its object stands for it. */
static uint64_t lock_topic(Flow *flow, const Object *lock) {
    const Term *base = term_base(lock->term);
    const Term *offset = term_displacement(flow->terms, lock->term);
    bool is_global = base->kind == TERM_OBJECT && base->op == OBJECT_GLOBAL;
    return hash_mix(is_global ? base->value : 1, term_is_constant(offset) ? offset->value : UINT64_MAX);
}

static void vote(const CheckContext *cx, uint64_t topic, bool agrees) {
    Vote ballot = {topic, agrees};
    g_array_append_val(cx->result->votes, ballot);
}

static void vote_once(const CheckContext *cx, IrValueId call, Vote ballot, Table *voted) {
    if (table_get(voted, (TableKey){.third = call.index}))
        return;
    table_put(voted, (TableKey){.third = call.index}, cx->flow);
    vote(cx, ballot.topic, ballot.agrees);
}

/* A call's first use of its result says whether it tests it. */
static void vote_on_result(const CheckContext *cx, const Use *use, const Term *leaf, Table *voted) {
    const Site *call = term_equals(leaf, 0) ? leaf->site : NULL;
    if (call && call->summary && !call->summary->is_model)
        vote_once(cx, call->value, (Vote){call->callee->key, use->kind == USE_NULL_TEST}, voted);
}

static bool has_special_numbers(const Term *result) {
    return result->range.signed_min < 0 &&
           (result->traits & (TERM_HAS_CONSTANT | TERM_ON_FAILURE)) == TERM_HAS_CONSTANT;
}

/* A comparison of a callee's number expects each of its values. */
static void vote_on_number(const CheckContext *cx, const Test *test, Table *voted) {
    const IrFunc *func = cx->func;
    IrValueId call = ir_skip_copies(func, ir_skip_conversions(func, ir_operand(func, test->site->value, 0)));
    uint32_t callee = ir_value(func, call)->op == IR_CALL ? ir_direct_callee(func, call) : IR_NO_INDEX;
    if (callee != IR_NO_INDEX && has_special_numbers(test->left))
        vote_once(cx, call, (Vote){program_key(cx->view, func->module, callee), true}, voted);
}

/* A function that also takes the lock only reads under it, and one that is given the bare lock does not know
 * where it lies. */
static void vote_on_locks(const CheckContext *cx) {
    for (uint32_t n = 0; n < cx->flow->locks.count; n++) {
        const Object *lock = cx->flow->locks.items[n];
        if (lock->is_recursive_lock && !object_first_event(lock, STATUS_LOCKED) &&
            lock->term->kind != TERM_INPUT)
            vote(cx, lock_topic(cx->flow, lock), false);
    }
}

/* A caller that cannot tell leaves the vote to its own callers. */
static void vote_on_needs(const CheckContext *cx) {
    NeedList needs = needs_of_callees(cx->flow);
    for (uint32_t n = 0; n < needs.count; n++) {
        Need need = needs.items[n];
        if (evidence_rules_out(cx->flow, need.use, need.condition))
            vote(cx, need.topic, false);
        else if (!(need.condition->traits & TERM_ON_INTERFACE) || !needs_defer(cx->needs, need))
            vote(cx, need.topic, true);
    }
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
    for (uint32_t n = 0; n < flow->tests.count; n++)
        vote_on_number(cx, &flow->tests.items[n], &voted);
    vote_on_locks(cx);
    vote_on_needs(cx);
}

/* Whether the defect takes a number that a callee has for special cases, where nothing has failed. */
static bool takes_special_number(Flow *flow, const Evidence *evidence) {
    const Use *use = evidence->use;
    return evidence->needs_values && evidence->cause && site_is_inherited(evidence->cause) &&
           evidence->cause->value.index != use->site->value.index && !evidence->is_certain &&
           !evidence_needs_failure(path_simplify(flow->terms, use->state.path, evidence->condition));
}

void check_set_quorum(const CheckContext *cx, const Evidence *evidence, Claim *claim) {
    SymbolKey function = program_key(cx->view, cx->func->module, cx->func->symbol);
    int argument = evidence->premise ? -1 : evidence_null_argument(cx->flow, evidence);
    if (evidence->premise) {
        claim->topic = evidence->premise->key;
        claim->quorum = QUORUM_MOST;
    } else if (evidence->needs_plain_lock) {
        claim->topic = lock_topic(cx->flow, evidence->object);
        claim->quorum = QUORUM_ANY;
    } else if (takes_special_number(cx->flow, evidence)) {
        claim->topic = evidence->cause->callee->key;
        claim->quorum = QUORUM_RARE;
        vote(cx, claim->topic, false);
    } else if (argument >= 0) {
        claim->topic = argument_topic(function, argument);
        claim->quorum = QUORUM_ANY;
    } else {
        claim->topic = argument_topic(function, MAX_OPTIONAL_ARGUMENTS + cx->result->claims->len);
        if (needs_defer(cx->needs, (Need){claim->topic, evidence->use, evidence->condition, 0}))
            claim->quorum = QUORUM_ANY;
    }
}
