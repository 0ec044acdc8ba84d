/* Records which comparisons the function makes: those are its beliefs about its values. */
#include "ir/flow/terms/linear.h"
#include "ir/flow/walk/walker.h"

static Test test_here(Flow *flow, IrOp op, Term *left, Term *right) {
    return (Test){op, left, right, flow->site, flow->state.path, flow->terms->yes, terms_now(flow->terms)};
}

/* Where the function has put a null of its own, that is the one that it tests for. */
static void mark_nulls(Flow *flow, Term *pointer) {
    Cases cases;
    path_cases(flow->terms, flow->state.path, pointer, &cases);
    for (unsigned n = 0; n < cases.count; n++)
        if (term_equals(cases.items[n].leaf, 0) &&
            !(cases.items[n].leaf->site && cases.items[n].leaf->site->callee))
            return;
    for (unsigned n = 0; n < cases.count; n++)
        if (term_equals(cases.items[n].leaf, 0))
            cases.items[n].leaf->marks |= MARK_ZERO_TESTED;
}

static void record_null_test(Flow *flow, Test test, IrValueId subject, bool is_belief) {
    flow_use(flow,
             (Use){.kind = USE_NULL_TEST, .pointer = test.left, .subject = subject, .number = is_belief});
    if (is_belief && test.left->traits & TERM_HAS_CONSTANT)
        mark_nulls(flow, test.left);
    if (!is_belief || test.left->traits & TERM_HAS_CONSTANT)
        return;
    term_mark(flow->terms, term_is_zero(flow->terms, test.left), MARK_OWN);
    Targets targets;
    targets_of(flow, &flow->state, test.left, &targets);
    for (unsigned n = 0; n < targets.count; n++) {
        TableKey key = {.first = targets.items[n].pointer};
        NullTest entry = {test, table_get(&flow->null_tests, key)};
        entry.test.guard = targets.items[n].guard;
        table_put(&flow->null_tests, key, arena_copy(flow->arena, &entry, sizeof entry));
    }
}

Term *flow_optional_argument(Flow *flow, unsigned index) {
    const IrSignature *signature = ir_func_signature(flow->func);
    if (index >= signature->parameter_count || signature->parameters[index].type != IR_POINTER)
        return NULL;
    Term *argument = term_input(flow->terms, index, TERM_POINTER_BITS, true);
    return table_get(&flow->null_tests, (TableKey){.first = argument}) ? argument : NULL;
}

static bool feeds_branch(const Walker *walker, IrValueId comparison, unsigned flags) {
    IrUseList uses = ir_uses_of(walker->uses, comparison);
    return uses.count > 0 && ir_value(walker->func, uses.items[0].user)->flags & flags;
}

static bool only_leads_to(const IrFunc *func, IrBlockId from, IrBlockId to) {
    const IrBlock *block = ir_block(func, from);
    for (uint32_t n = 0; n + 1 < block->values.count; n++)
        if (ir_value(func, block->values.items[n])->op != IR_CONSTANT)
            return false;
    return block->successors.count == 1 && block->successors.items[0].index == to.index;
}

/* Such as `if (!p) ASSERT(n == 0);` where the macro is empty in this build. */
static bool guards_nothing(const Walker *walker, IrValueId comparison) {
    const IrBlockList *arms = &ir_block(walker->func, ir_value(walker->func, comparison)->block)->successors;
    return arms->count == 2 &&
           walker_phi_count(walker, arms->items[0]) + walker_phi_count(walker, arms->items[1]) == 0 &&
           (only_leads_to(walker->func, arms->items[0], arms->items[1]) ||
            only_leads_to(walker->func, arms->items[1], arms->items[0]));
}

static void note_zero_test(Terms *terms, const Test *test) {
    Linear linear = linear_of(test->left);
    if (linear.count != 1 || linear.constant != 0 || !term_is_constant(test->right))
        return;
    unsigned bits = test->left->bits;
    if (term_compare(terms, test->op, term_constant(terms, bits, 0), test->right) !=
        term_compare(terms, test->op, term_constant(terms, bits, 1), test->right))
        linear.parts[0].atom->marks |= MARK_ZERO_TESTED;
}

static void record_pointer_test(const Walker *walker, IrValueId comparison, Test test, bool is_swapped) {
    unsigned flags = ir_value(walker->func, comparison)->flags;
    bool is_with_variable =
        ir_value(walker->func, ir_operand(walker->func, comparison, !is_swapped))->op == IR_READ;
    if (term_equals(test.right, 0) && !is_with_variable && (test.op == IR_EQ || test.op == IR_NE))
        record_null_test(walker->flow, test, ir_operand(walker->func, comparison, is_swapped),
                         !(flags & (IR_MACRO | IR_ASSERTION)) && !guards_nothing(walker, comparison));
}

void comparison_record(Walker *walker, IrValueId comparison, Term *left, Term *right) {
    Flow *flow = walker->flow;
    const IrValue *value = ir_value(walker->func, comparison);
    bool is_swapped = term_is_constant(left) && !term_is_constant(right);
    Test test = test_here(flow, is_swapped ? ir_comparison_swapped(value->op) : value->op,
                          path_restrict(flow->state.path, is_swapped ? right : left),
                          term_plain(is_swapped ? left : right));
    if (walker_operand_type(walker, comparison, 0) == IR_POINTER) {
        record_pointer_test(walker, comparison, test, is_swapped);
    } else if (!(value->flags & IR_ASSERTION) && !feeds_branch(walker, comparison, IR_LOOP_TEST) &&
               left->bits > 1) {
        if (!(value->flags & IR_MACRO))
            note_zero_test(flow->terms, &test);
        VECTOR_PUSH(flow->arena, flow->tests, test);
    }
}

void case_record(Flow *flow, Term *value, Term *label) {
    VECTOR_PUSH(flow->arena, flow->tests, test_here(flow, IR_EQ, value, label));
}

static Term *compared_integer(const Walker *walker, IrValueId branch) {
    IrValueId condition = ir_operand(walker->func, branch, 0);
    if (!ir_compares_integers(ir_value(walker->func, condition)->op))
        return NULL;
    Term *left = walker_operand(walker, condition, 0);
    return left->traits & TERM_IS_POINTER ? NULL : left;
}

/* A macro that tests `n > 0` does so for all of its users, and says nothing of this `n`. */
static bool provides_for_nothing(const Walker *walker, IrValueId branch, const Term *condition) {
    const IrValue *test = ir_value(walker->func, ir_operand(walker->func, branch, 0));
    return test->flags & IR_MACRO && (test->op == IR_UGT || test->op == IR_SGT) &&
           condition->kind == TERM_NOT &&
           term_equals(walker_operand(walker, ir_operand(walker->func, branch, 0), 1), 0);
}

/* A count that the walk has lost track of is tested for zero. */
static void note_emptiness(const Walker *walker, IrValueId branch) {
    Flow *flow = walker->flow;
    Term *count = compared_integer(walker, branch);
    if (!count || !(count->traits & TERM_ON_LOSS))
        return;
    IrValueId test = ir_operand(walker->func, branch, 0);
    IrValueId load = ir_skip_copies(walker->func, ir_operand(walker->func, test, 0));
    if (ir_value(walker->func, load)->op != IR_LOAD || !term_equals(walker_operand(walker, test, 1), 0))
        return;
    Term *address = walker_operand(walker, load, 0);
    const Object *container = address->kind == TERM_CHOICE ? NULL : flow_object(flow, address);
    if (container)
        escape_empty(flow, container, term_is_zero(flow->terms, count));
}

static void mark_condition(const Walker *walker, IrValueId branch, Term *condition, Term *stays) {
    Terms *terms = walker->flow->terms;
    unsigned flags = ir_value(walker->func, branch)->flags;
    bool is_loop_test = stays && flags & IR_LOOP_TEST;
    unsigned mark = flags & IR_ASSERTION ? MARK_ASSERTED : MARK_TESTED;
    if (provides_for_nothing(walker, branch, condition)) {
        term_mark(terms, term_not(terms, condition), MARK_GUESS);
        mark = 0;
    }
    term_mark(terms, condition,
              MARK_OWN | (is_loop_test ? MARK_LOOP_TEST : mark) | (stays ? MARK_SEARCH : 0));
    if (is_loop_test && walker->visit->pass == 0 && !term_is_constant(stays) &&
        walker->block.index == walker->visit->loop->header.index)
        term_mark(terms, term_not(terms, stays), MARK_GUESS);
}

void branch_record(const Walker *walker, IrValueId branch, Term *condition, Term *stays) {
    Flow *flow = walker->flow;
    const Term *operand = compared_integer(walker, branch);
    if (!operand || !(operand->traits & TERM_HAS_UNDEFINED) || term_atom(condition)->kind != TERM_AND)
        mark_condition(walker, branch, condition, stays);
    note_emptiness(walker, branch);
    if (!term_is_constant(condition) && !(ir_value(walker->func, branch)->flags & IR_ASSERTION))
        VECTOR_PUSH(flow->arena, flow->branches,
                    (Branch){flow->site, flow->state.path, condition, compared_integer(walker, branch)});
}
