/* Chooses the branches that a reader needs in order to follow a run. Readers go straight on by themselves, so
 * a guard that the run merely gets past is seldom one of them. */
#include "checks/witness.h"

#include <string.h>

enum { MAX_BRANCHES_SEARCHED = 400, MAX_LEADING_TURNS = 2, MAX_NUMBER_WEIGHT = 200 };

typedef struct {
    const CheckContext *cx;
    const Evidence *evidence;
    const Site *end;                     /* Where the finding is. */
    uint32_t leads_to_use, makes_defect; /* The visits that mark the conditions which do so. */
    uint64_t numbers;                    /* The symbols of those that the defect is computed from. */
} Run;

/* The example may leave out the parts of the path that are far from the defect. */
static bool holds(Flow *flow, const Evidence *evidence, Term *condition) {
    IrTruth known = path_knows(evidence->use->state.path, condition);
    return known == IR_SOMETIMES ? solver_value(flow->solver, condition) : known == IR_ALWAYS;
}

bool witness_takes(Flow *flow, const Evidence *evidence, const Path *path) {
    for (const Path *common = path_common(path, evidence->use->state.path); path != common;
         path = path->parent)
        if (!holds(flow, evidence, path->literal))
            return false;
    return true;
}

static const IrCfgNode *node_of(const CheckContext *cx, const Site *site) {
    return &cx->analysis->cfg->nodes[ir_value(cx->func, site->value)->block.index];
}

bool witness_comes_before(const CheckContext *cx, const Site *first, const Site *second) {
    if (!second || node_of(cx, first) != node_of(cx, second))
        return second && node_of(cx, first)->position < node_of(cx, second)->position;
    const IrValueList *values = &ir_block(cx->func, ir_value(cx->func, first->value)->block)->values;
    for (uint32_t n = 0; n < values->count && values->items[n].index != second->value.index; n++)
        if (values->items[n].index == first->value.index)
            return true;
    return false;
}

bool witness_shares_loop(const CheckContext *cx, const Site *first, const Site *second) {
    for (const IrLoop *loop = node_of(cx, first)->loop; loop; loop = loop->parent)
        if (ir_loop_holds(cx->analysis->cfg, loop, ir_value(cx->func, second->value)->block))
            return true;
    return false;
}

/* Marks the parts that give the condition its value. */
static void mark_reasons(const Run *run, Term *condition, uint32_t visit) {
    if (condition->visit == visit)
        return;
    condition->visit = visit;
    if (condition->kind == TERM_NOT)
        mark_reasons(run, condition->a, visit);
    if (condition->kind != TERM_AND)
        return;
    bool is_first_true = holds(run->cx->flow, run->evidence, condition->a);
    bool is_second_true = holds(run->cx->flow, run->evidence, condition->b);
    if (!is_first_true || is_second_true)
        mark_reasons(run, condition->a, visit);
    if (!is_second_true || is_first_true)
        mark_reasons(run, condition->b, visit);
}

/* Those of the arms that the run takes, and of the failures that choose them. */
static uint64_t symbols_of(const Run *run, const Term *number) {
    if (!number || number->weight > MAX_NUMBER_WEIGHT || !term_is_computed(number))
        return number ? number->symbols : 0;
    if (number->kind != TERM_CHOICE)
        return symbols_of(run, number->a) | symbols_of(run, number->b);
    return (term_atom(number->a)->kind == TERM_UNKNOWN ? number->a->symbols : 0) |
           symbols_of(run, holds(run->cx->flow, run->evidence, number->a) ? number->b : number->c);
}

static Run survey(const CheckContext *cx, const Evidence *evidence, const Site *end) {
    Run run = {cx, evidence, end, .leads_to_use = terms_new_visit(cx->flow->terms)};
    for (const Path *path = evidence->use->state.path; path->parent; path = path->parent)
        mark_reasons(&run, path->literal, run.leads_to_use);
    run.makes_defect = terms_new_visit(cx->flow->terms);
    mark_reasons(&run, evidence->condition, run.makes_defect);
    if (evidence->needs_values)
        run.numbers = symbols_of(&run, evidence->use->left) | symbols_of(&run, evidence->use->right) |
                      symbols_of(&run, evidence->object ? evidence->object->size : NULL);
    return run;
}

static uint32_t successor_taken(const Run *run, const Branch *branch) {
    const IrValue *instruction = ir_value(run->cx->func, branch->site->value);
    if (instruction->op != IR_SWITCH)
        return !holds(run->cx->flow, run->evidence, branch->condition);
    const IrSwitch *table = &run->cx->func->switches.items[instruction->immediate];
    uint64_t value = solver_value(run->cx->flow->solver, branch->condition);
    uint64_t mask = ir_word_mask(branch->condition->bits);
    for (uint32_t n = 0; n < table->cases.count; n++) {
        const IrCase *entry = &table->cases.items[n];
        if (((value - (uint64_t)entry->low) & mask) <= ((uint64_t)(entry->high - entry->low) & mask))
            return entry->successor;
    }
    return 0;
}

/* Where a way leads after the other operands of && and ||, which can each still turn to `other`. */
static IrBlockId end_of_tests(const IrFunc *func, IrBlockId way, IrBlockId other) {
    for (const IrBlockList *next; (next = &ir_block(func, way)->successors)->count == 2;) {
        IrBlockId onward = next->items[next->items[0].index == other.index];
        if (next->items[next->items[0].index != other.index].index != other.index ||
            onward.index <= way.index)
            break;
        way = onward;
    }
    return way;
}

/* Whether the run goes into the statement that the test guards, and not past it. */
static bool enters(const IrFunc *func, const Turn *turn) {
    const IrValue *instruction = ir_value(func, turn->branch->site->value);
    if (instruction->op == IR_SWITCH)
        return turn->successor != 0 || func->switches.items[instruction->immediate].has_default;
    const IrBlockId *ways = ir_block(func, instruction->block)->successors.items;
    return end_of_tests(func, ways[turn->successor], ways[!turn->successor]).index <
           end_of_tests(func, ways[!turn->successor], ways[turn->successor]).index;
}

static IrBlockId way_of(const IrFunc *func, const Turn *turn) {
    return ir_block(func, ir_value(func, turn->branch->site->value)->block)
        ->successors.items[turn->successor];
}

static bool opens_way_to(const Run *run, const Turn *turn, const Site *site) {
    const IrFunc *func = run->cx->func;
    return site &&
           ir_cfg_dominates(run->cx->analysis->cfg, way_of(func, turn), ir_value(func, site->value)->block);
}

/* Whether the cause is in the `else` of the test, and the use comes after both arms. */
static bool picks_cause(const Run *run, const Turn *turn) {
    const IrFunc *func = run->cx->func;
    IrBlockId way = way_of(func, turn);
    return way.index == ir_value(func, run->evidence->cause->value)->block.index &&
           !opens_way_to(run, turn, run->evidence->use->site);
}

/* It goes without saying that the run gets as far as the cause, that a call succeeds, and that a loop ends
 * before the function does. */
static bool is_obvious(const Run *run, const Turn *turn) {
    Term *condition = turn->branch->condition;
    if (enters(run->cx->func, turn))
        return false;
    if (opens_way_to(run, turn, run->evidence->cause))
        return !picks_cause(run, turn);
    if (run->evidence->use->kind == USE_EXIT &&
        ir_value(run->cx->func, turn->branch->site->value)->flags & IR_LOOP_TEST)
        return true;
    return condition->bits == 1 && condition->traits & TERM_ON_FAILURE &&
           !evidence_needs_failure(turn->successor ? term_not(run->cx->flow->terms, condition) : condition);
}

static bool is_needed(const Run *run, const Turn *turn) {
    Term *condition = turn->branch->condition;
    if (condition->bits > 1)
        return condition->symbols & run->evidence->condition->symbols && !is_obvious(run, turn);
    if (turn->is_about_number && path_knows(run->evidence->use->state.path, condition) != IR_SOMETIMES)
        return true;
    return term_atom(condition)->visit == run->makes_defect && !is_obvious(run, turn);
}

/* Whether it is on the way from the cause to the use. */
static bool leads(const Run *run, const Turn *turn) {
    const Evidence *evidence = run->evidence;
    Term *condition = turn->branch->condition;
    if (evidence->use->kind == USE_NULL_TEST || (!evidence->cause && evidence->use->kind != USE_EXIT) ||
        witness_comes_before(run->cx, turn->branch->site, evidence->cause) || !enters(run->cx->func, turn))
        return false;
    return condition->bits > 1 ? opens_way_to(run, turn, evidence->use->site)
                               : term_atom(condition)->visit == run->leads_to_use;
}

/* Once a resource is lost, it does not matter how the run goes on. A callee's store may only seem to lose it.
 */
static bool is_after_loss(const Run *run, const Site *site) {
    const Site *loss = run->end;
    return loss != run->evidence->use->site && (!site_is_inherited(loss) || loss == run->evidence->cause) &&
           witness_comes_before(run->cx, loss, site) && !witness_shares_loop(run->cx, loss, site);
}

static bool is_told(const IrFunc *func, const Turns *turns, const Branch *branch) {
    for (unsigned n = 0; n < turns->count; n++)
        if (memcmp(&ir_value(func, turns->items[n].branch->site->value)->span,
                   &ir_value(func, branch->site->value)->span, sizeof(IrSpan)) == 0)
            return true;
    return false;
}

Turns witness_turns(const CheckContext *cx, const Evidence *evidence, const Site *site) {
    Run run = survey(cx, evidence, site);
    Turns turns = {0};
    unsigned leading = 0;
    uint32_t end = evidence->use->branch_count;
    for (uint32_t n = end; n-- > start_of_last(MAX_BRANCHES_SEARCHED, end) && turns.count < MAX_TURNS;) {
        const Branch *branch = &cx->flow->branches.items[n];
        Turn turn = {branch, successor_taken(&run, branch),
                     run.numbers && symbols_of(&run, branch->condition) & run.numbers};
        bool is_wanted = is_needed(&run, &turn);
        if ((is_wanted || (leading < MAX_LEADING_TURNS && leads(&run, &turn))) &&
            !is_after_loss(&run, branch->site) && !is_told(cx->func, &turns, branch) &&
            witness_takes(cx->flow, evidence, branch->path)) {
            turns.items[turns.count++] = turn;
            leading += !is_wanted;
        }
    }
    return turns;
}
