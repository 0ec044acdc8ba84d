/* Tells the tests that are written for safety or clarity from those that show a mistake. */
#include "ir/facts/conditions.h"

#include "ir/core/spelling.h"

#include <string.h>

enum { MAX_SKIPPED_BLOCKS = 4 };

typedef struct {
    const IrAnalysis *analysis;
    const IrFunc *func;
    const IrFixedCondition *condition;
    const IrValue *test, *subject;
    const IrVariable *variable; /* The subject's, if it is a promoted one; else NULL, as is the next. */
    const IrUsage *usage;
    IrRange range;        /* Of the subject, at the test. */
    IrRange first_range;  /* Of its leader, where that is computed. */
    IrBlockId live, dead; /* Where a two-way branch goes, and where it never does. */
} Case;

static bool are_equal(const Case *test, IrValueId left, IrValueId right) {
    return ir_leader(test->analysis->facts, ir_skip_conversions(test->func, left)).index ==
           ir_leader(test->analysis->facts, ir_skip_conversions(test->func, right)).index;
}

static bool is_ordering(IrOp op) {
    return op >= IR_SLT && op <= IR_UGE;
}

static bool is_unsigned_ordering(IrOp op) {
    return op >= IR_ULT && op <= IR_UGE;
}

/* The constant that a comparison has on its right, or NULL. */
static const IrValue *compared_constant(const IrFunc *func, IrValueId test) {
    if (!ir_compares_integers(ir_value(func, test)->op))
        return NULL;
    const IrValue *right = ir_value(func, ir_skip_conversions(func, ir_operand(func, test, 1)));
    return right->op == IR_CONSTANT ? right : NULL;
}

/* `x == (T)x` and `t = x; if (t != x)` ask whether a type is wide enough on this target, as does a comparison
 * with the limit of a type of 64 bits. `p = MAP(q); if (p != q)` asks whether a macro does anything. */
static bool tests_width(const Case *test) {
    IrValueId id = test->condition->test;
    if (!ir_compares_integers(test->test->op))
        return false;
    const IrValue *limit = compared_constant(test->func, id);
    if (limit)
        return limit->name && !test->condition->cause.index && test->subject->type == IR_I64 &&
               (g_str_has_suffix(limit->name, "_MAX") || g_str_has_suffix(limit->name, "_MIN"));
    IrValueId left = ir_operand(test->func, id, 0);
    IrValueId right = ir_operand(test->func, id, 1);
    bool is_computed_address =
        test->subject->type == IR_POINTER && ir_value(test->func, right)->op != IR_LOAD;
    return are_equal(test, left, right) && !is_computed_address &&
           (ir_value(test->func, left)->op != ir_value(test->func, right)->op ||
            g_strcmp0(ir_spelling(test->func, left), ir_spelling(test->func, right)) != 0);
}

/* `count > SIZE_MAX / size` is needed where size_t is no wider than the count. */
static bool guards_size(const Case *test) {
    if (!is_unsigned_ordering(test->test->op) || test->condition->cause.index)
        return false;
    IrRange limit = ir_range_at(test->analysis->facts, ir_operand(test->func, test->condition->test, 1),
                                test->test->block);
    return limit.bits == 64 && limit.unsigned_min > UINT32_MAX && limit.unsigned_max > UINT64_MAX >> 16;
}

/* A field of a few bits is checked against a capacity that other builds may lower. */
static bool guards_capacity(const Case *test) {
    const IrValue *limit = compared_constant(test->func, test->condition->test);
    bool is_small_field =
        test->range.unsigned_min == 0 && test->range.unsigned_max > 1 && test->range.unsigned_max < INT8_MAX;
    return limit && limit->name && limit->flags & IR_MACRO && is_ordering(test->test->op) && is_small_field &&
           limit->immediate == test->range.unsigned_max + 1 &&
           !ir_op_has(ir_value(test->func, test->condition->cause)->op, IR_TERMINATES);
}

/* Whether an enumeration is signed is the compiler's choice. */
static bool tests_sign_of_enum(const Case *test) {
    return test->variable && test->variable->flags & IR_VARIABLE_ENUM && !test->condition->cause.index &&
           is_unsigned_ordering(test->test->op);
}

/* `int debug = 0;`, which the programmer changes by hand. */
static bool is_switch(const Case *test) {
    static const char *const words[] = {"debug", "verbos", "trace", "tracing", NULL};
    return test->variable && test->usage->first_write.index == test->usage->last_write.index &&
           ir_range_is_constant(&test->range) && ir_name_has_word(test->variable->name, words);
}

/* One with a sign before it has no name, but it has a length. */
static bool are_spelled_alike(const IrValue *first, const IrValue *second) {
    if (first->name && second->name)
        return strcmp(first->name, second->name) == 0;
    return first->span.end_column - first->span.column == second->span.end_column - second->span.column;
}

/* The macro that an earlier branch compared with, if this test compares with another; else NULL. */
static const IrValue *other_macro(const Case *test) {
    IrValueId cause = test->condition->cause;
    if (ir_value(test->func, cause)->op != IR_BRANCH)
        return NULL;
    const IrValue *first = compared_constant(test->func, ir_operand(test->func, cause, 0));
    const IrValue *second = compared_constant(test->func, test->condition->test);
    bool are_macros = first && second && first->flags & second->flags & IR_MACRO;
    return are_macros && !are_spelled_alike(first, second) ? first : NULL;
}

/* EAGAIN and EWOULDBLOCK are one number on some systems only. */
static bool tests_synonym(const Case *test) {
    const IrValue *other = other_macro(test);
    return other && other->immediate == compared_constant(test->func, test->condition->test)->immediate;
}

/* Each of several `if (count++)` prints a separator, though the first never does. */
static bool is_first_count(const Case *test) {
    return test->usage && test->subject->flags & IR_UPDATE && test->usage->update_count > 1;
}

/* `is_passive && (mode = 1)` assigns on the way, and needs parentheses that a slip for `==` would not have.
 */
static bool assigns_in_passing(const Case *test) {
    const IrFunc *func = test->func;
    const IrBlock *block = ir_block(func, test->test->block);
    const IrValue *work = ir_value(func, ir_first_work(func, test->test->block));
    if ((test->subject->op != IR_CONSTANT && !(work->flags & IR_UPDATE)) ||
        (work->op != IR_ASSIGN && work->op != IR_STORE) || !ir_span_holds(test->test->span, work->span) ||
        block->predecessors.count == 0)
        return false;
    const IrBlockList *before = &ir_block(func, block->predecessors.items[0])->successors;
    for (uint32_t n = 0; n < before->count; n++)
        if (before->items[n].index == test->live.index || before->items[n].index == test->dead.index)
            return true;
    return false;
}

/* Whether `other` ends in an open test of one of the same values, and shares the exit that ours never
 * takes. */
static bool is_other_bound(const Case *test, IrBlockId other) {
    const IrFunc *func = test->func;
    IrValueId branch = ir_terminator(func, other);
    if (ir_value(func, branch)->op != IR_BRANCH || !ir_edge_is_live(test->analysis->facts, other, 0) ||
        !ir_edge_is_live(test->analysis->facts, other, 1))
        return false;
    const IrBlockId *targets = ir_block(func, other)->successors.items;
    IrValueId bound = ir_operand(func, branch, 0);
    IrValueId own = test->condition->test;
    if (!is_ordering(ir_value(func, bound)->op) ||
        (targets[0].index != test->dead.index && targets[1].index != test->dead.index))
        return false;
    for (uint32_t n = 0; n < 4; n++)
        if (are_equal(test, ir_operand(func, own, n / 2), ir_operand(func, bound, n % 2)))
            return true;
    return false;
}

/* `i < 0 || i >= n` spells out a range, and is right even if `i` is unsigned. */
static bool is_half_of_range(const Case *test) {
    const IrBlockList *before = &ir_block(test->func, test->test->block)->predecessors;
    return is_ordering(test->test->op) && (is_other_bound(test, test->live) ||
                                           (before->count == 1 && is_other_bound(test, before->items[0])));
}

/* `if (p) free(p);` at an exit that is reached before `p` is set. */
static bool guards_cleanup(const Case *test) {
    if (test->subject->type != IR_POINTER || test->range.unsigned_max != 0 || !test->usage ||
        test->usage->first_write.index == test->usage->last_write.index)
        return false;
    IrValueId work = ir_first_work(test->func, test->dead);
    const IrValue *call = ir_value(test->func, work);
    if (call->op != IR_CALL || call->operand_count < 2)
        return false;
    IrValueId released =
        ir_skip_conversions(test->func, ir_operand(test->func, work, call->operand_count - 1));
    return ir_named_variable(test->func, released) == test->variable;
}

/* Whether the way that is never taken leads on to code that runs, or to a fatal error, without doing
 * anything. */
static bool rules_out_nothing(const Case *test) {
    IrBlockId block = test->dead;
    for (unsigned step = 0; step < MAX_SKIPPED_BLOCKS; step++) {
        if (ir_block_is_live(test->analysis->facts, block) || ir_gives_up(test->func, block))
            return true;
        const IrValue *end = ir_value(test->func, ir_terminator(test->func, block));
        if (end->op != IR_JUMP || !(end->flags & IR_SYNTHETIC) || ir_first_work(test->func, block).index)
            return false;
        block = ir_block(test->func, block)->successors.items[0];
    }
    return false;
}

/* A test right after a call was probably meant for that call's result. */
static bool follows_other_result(const Case *test) {
    const IrValueList *values = &ir_block(test->func, test->test->block)->values;
    for (uint32_t i = values->count; i-- > 0;) {
        const IrValue *call = ir_value(test->func, values->items[i]);
        if (call->op == IR_CALL)
            return call->type == test->subject->type &&
                   !are_equal(test, values->items[i], test->condition->subject);
    }
    return false;
}

/* `if (n < 0) ... else if (n >= 0)` names the case that an earlier branch has left. Blocks are in source
 * order. */
static bool restates_remaining_case(const Case *test) {
    const IrValue *cause = ir_value(test->func, test->condition->cause);
    if (!ir_op_has(cause->op, IR_TERMINATES) || test->live.index > test->dead.index)
        return false;
    if (cause->op == IR_SWITCH)
        return true;
    const IrBlockId *targets = ir_block(test->func, cause->block)->successors.items;
    IrBlockId other = targets[ir_cfg_dominates(test->analysis->cfg, targets[0], test->test->block)];
    return other.index < test->dead.index && other.index != test->live.index;
}

static bool tests_for_zero(const Case *test) {
    const IrValue *zero = compared_constant(test->func, test->condition->test);
    return zero && zero->immediate == 0 && !is_ordering(test->test->op);
}

/* `p ? p->next : NULL` and `count && total / count` are safe wherever they are moved. The same test twice in
 * one condition is a slip. */
static bool is_spare_guard(const Case *test) {
    const IrValue *cause = ir_value(test->func, test->condition->cause);
    bool is_stored = test->subject->op == IR_READ || test->subject->op == IR_LOAD;
    bool is_doubled = cause->op == IR_BRANCH && cause->block.index + 1 == test->test->block.index &&
                      !ir_first_work(test->func, test->test->block).index;
    return is_stored && tests_for_zero(test) && !ir_range_holds(&test->range, 0) && !is_doubled;
}

/* A variable that later code changes is tested in its first state: the first of several `if (!error)`, or a
 * loop's flag that is set only before a break. */
static bool tests_first_state(const Case *test) {
    bool changes = test->usage ? test->usage->last_write.index > test->condition->test.index
                               : test->subject->op == IR_LOAD &&
                                     ir_value(test->func, test->condition->cause)->flags & IR_INITIALIZER;
    return changes && tests_for_zero(test) && ir_range_is_constant(&test->first_range);
}

/* Code that is right whichever of two limits is the greater. */
static bool compares_limits(const Case *test) {
    return is_ordering(test->test->op) && other_macro(test) && test->live.index < test->dead.index &&
           ir_block(test->func, test->live)->predecessors.count == 1;
}

/* A fatal error for what earlier code rules out is an assertion in all but name. */
static bool is_sanity_check(const Case *test) {
    bool is_by_code = ir_op_has(ir_value(test->func, test->condition->cause)->op, IR_TERMINATES) ||
                      (!ir_range_is_full(&test->first_range) && test->subject->op == IR_LOAD);
    return is_by_code && !ir_block_is_live(test->analysis->facts, test->dead) &&
           ir_gives_up(test->func, test->dead);
}

static bool is_deliberate_branch(const Case *test) {
    if (is_half_of_range(test) || guards_cleanup(test) || assigns_in_passing(test))
        return true;
    return rules_out_nothing(test) && !follows_other_result(test) &&
           (restates_remaining_case(test) || is_spare_guard(test) || tests_first_state(test) ||
            compares_limits(test) || is_sanity_check(test));
}

bool ir_condition_is_deliberate(const IrAnalysis *analysis, const IrUsage *usages,
                                const IrFixedCondition *condition) {
    const IrFunc *func = analysis->func;
    Case test = {analysis, func, condition, ir_value(func, condition->test),
                 .subject = ir_value(func, condition->subject)};
    test.range = ir_range_at(analysis->facts, condition->subject, test.test->block);
    test.first_range = ir_range_of(analysis->facts, ir_leader(analysis->facts, condition->subject));
    test.variable = test.subject->op == IR_READ ? ir_named_variable(func, condition->subject) : NULL;
    test.usage = test.variable ? &usages[test.subject->immediate] : NULL;
    if (tests_width(&test) || guards_size(&test) || guards_capacity(&test) || tests_sign_of_enum(&test) ||
        is_switch(&test) || tests_synonym(&test) || is_first_count(&test))
        return true;
    const IrValue *branch = ir_value(func, condition->branch);
    if (branch->op != IR_BRANCH)
        return false;
    test.live = ir_block(func, branch->block)->successors.items[!condition->truth];
    test.dead = ir_block(func, branch->block)->successors.items[condition->truth];
    return is_deliberate_branch(&test);
}
