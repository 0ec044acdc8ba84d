/* The cheap decider: propagation of ranges, and backtracking over the choices that the conditions leave open.
 *
 * It first justifies every condition by deciding gates and disjunctions, which is complete: running out of
 * those decisions is a refutation. Then it tries a few values for each symbol, which is not: failing there
 * proves nothing. */
#include "ir/flow/solver/problem.h"

#include <glib.h>
#include <string.h>

enum { MAX_CONFLICTS = 80, MAX_DECISION_DEPTH = 1500, NARROWINGS_PER_NODE = 12, MAX_EXAMPLES_TRIED = 3 };

/* Looking at so many nodes for a decision costs as much fuel as revising one. */
enum { NODES_SCANNED_PER_FUEL = 16 };

typedef struct {
    Problem *problem;
    bool wants_example;
    unsigned conflicts;
    NodeList symbols; /* Those that the justified conditions depend on. */
} Search;

typedef struct {
    uint32_t node;
    bool value;
} Decision;

static Node *node_at(const Problem *problem, uint32_t index) {
    return &problem->nodes.items[index];
}

static const IrRange *range_at(const Problem *problem, uint32_t index) {
    return &problem->nodes.items[index].range;
}

static bool is_true(const Problem *problem, uint32_t index) {
    return range_at(problem, index)->unsigned_min != 0;
}

static bool is_false(const Problem *problem, uint32_t index) {
    return range_at(problem, index)->unsigned_max == 0;
}

static bool is_open(const Problem *problem, uint32_t index) {
    return !is_true(problem, index) && !is_false(problem, index);
}

uint64_t range_pick(const IrRange *range) {
    if (range->signed_max < 0 && ir_range_holds(range, range->unsigned_max))
        return range->unsigned_max;
    return ir_range_holds(range, range->unsigned_min) ? range->unsigned_min : range->unsigned_max;
}

/* A counting sort: `first_user` is first a count, then the end of the slice, and at last its start. */
static void index_users(Problem *problem) {
    uint32_t total = 0;
    for (uint32_t n = 0; n < problem->nodes.count; n++)
        for (unsigned k = 0; node_has_operand(node_at(problem, n), k); k++)
            node_at(problem, node_at(problem, n)->operands[k])->first_user++;
    for (uint32_t n = 0; n < problem->nodes.count; n++) {
        total += node_at(problem, n)->first_user;
        node_at(problem, n)->first_user = total;
    }
    if (problem->users.capacity < total)
        VECTOR_ALLOCATE(problem->arena, problem->users, 2 * total);
    problem->users.count = total;
    for (uint32_t n = 0; n < problem->nodes.count; n++)
        for (unsigned k = 0; node_has_operand(node_at(problem, n), k); k++)
            problem->users.items[--node_at(problem, node_at(problem, n)->operands[k])->first_user] = n;
}

static void enqueue(Problem *problem, uint32_t index) {
    Node *node = node_at(problem, index);
    if (!node->is_queued && node_has_operand(node, 0)) {
        node->is_queued = true;
        VECTOR_PUSH(problem->arena, problem->queue, index);
    }
}

static void change(Problem *problem, uint32_t index, const IrRange *range) {
    Node *node = node_at(problem, index);
    VECTOR_PUSH(problem->arena, problem->trail, (Undo){index, node->range});
    node->range = *range;
    enqueue(problem, index);
    uint32_t end = index + 1 < problem->nodes.count ? node[1].first_user : problem->users.count;
    for (uint32_t n = node->first_user; n < end; n++)
        enqueue(problem, problem->users.items[n]);
}

/* These return false on a conflict. */
static bool narrow(Problem *problem, uint32_t index, IrRange range) {
    if (range.is_empty)
        return false;
    range = ir_range_meet(range_at(problem, index), &range);
    if (!range.is_empty && !ir_range_equals(&range, range_at(problem, index)))
        change(problem, index, &range);
    return !range.is_empty;
}

static bool set_truth(Problem *problem, uint32_t index, bool value) {
    if (!is_open(problem, index))
        return is_true(problem, index) == value;
    change(problem, index, &(IrRange){.unsigned_min = value, .unsigned_max = value, .bits = 1});
    return true;
}

static bool revise_not(Problem *problem, uint32_t self, uint32_t operand) {
    if (!is_open(problem, self))
        return set_truth(problem, operand, is_false(problem, self));
    return is_open(problem, operand) || set_truth(problem, self, is_false(problem, operand));
}

static bool revise_and(Problem *problem, uint32_t self, uint32_t left, uint32_t right) {
    if (is_false(problem, left) || is_false(problem, right))
        return set_truth(problem, self, false);
    if (is_true(problem, self))
        return set_truth(problem, left, true) && set_truth(problem, right, true);
    if (is_true(problem, left) && is_true(problem, right))
        return set_truth(problem, self, true);
    if (is_open(problem, self) || (is_open(problem, left) && is_open(problem, right)))
        return true;
    return set_truth(problem, is_open(problem, left) ? left : right, false);
}

static bool revise_choice(Problem *problem, uint32_t self, const uint32_t *operands) {
    if (!is_open(problem, operands[0])) {
        uint32_t arm = operands[is_true(problem, operands[0]) ? 1 : 2];
        return narrow(problem, self, *range_at(problem, arm)) &&
               narrow(problem, arm, *range_at(problem, self));
    }
    for (unsigned arm = 1; arm <= 2; arm++)
        if (ir_range_meet(range_at(problem, self), range_at(problem, operands[arm])).is_empty)
            return set_truth(problem, operands[0], arm == 2);
    return narrow(problem, self,
                  ir_range_join(range_at(problem, operands[1]), range_at(problem, operands[2])));
}

/* The node that a value is a copy of, given the gates decided so far. */
static uint32_t chosen(const Problem *problem, uint32_t index) {
    for (const Node *node; (node = node_at(problem, index))->term->kind == TERM_CHOICE;) {
        if (is_open(problem, node->operands[0]))
            break;
        index = node->operands[is_true(problem, node->operands[0]) ? 1 : 2];
    }
    return index;
}

static bool revise_comparison(Problem *problem, uint32_t self, IrOp op, uint32_t left, uint32_t right) {
    if (chosen(problem, left) == chosen(problem, right))
        return set_truth(problem, self, op == IR_EQ);
    IrTruth outcome = ir_range_compare(op, range_at(problem, left), range_at(problem, right));
    if (outcome != IR_SOMETIMES)
        return set_truth(problem, self, outcome == IR_ALWAYS);
    if (is_open(problem, self))
        return true;
    op = is_true(problem, self) ? op : ir_comparison_negated(op);
    return narrow(problem, left, ir_range_assume(op, range_at(problem, left), range_at(problem, right))) &&
           narrow(
               problem, right,
               ir_range_assume(ir_comparison_swapped(op), range_at(problem, right), range_at(problem, left)));
}

static bool revise_operation(Problem *problem, uint32_t self, IrOp op, uint32_t left, uint32_t right) {
    const IrRange *result = range_at(problem, self);
    const IrRange *first = range_at(problem, left);
    const IrRange *second = right == NO_NODE ? first : range_at(problem, right);
    if (!narrow(problem, self, ir_range_apply(op, false, result->bits, first, second)) ||
        !narrow(problem, left, ir_range_invert(op, result, first, second)))
        return false;
    if (right == NO_NODE || ir_range_is_constant(second))
        return true;
    if (op == IR_SUB)
        return narrow(problem, right, ir_range_apply(IR_SUB, false, result->bits, first, result));
    return !ir_op_has(op, IR_COMMUTES) || narrow(problem, right, ir_range_invert(op, result, second, first));
}

static bool revise(Problem *problem, uint32_t self) {
    const Term *term = node_at(problem, self)->term;
    const uint32_t *operands = node_at(problem, self)->operands;
    switch (term->kind) {
    case TERM_NOT: return revise_not(problem, self, operands[0]);
    case TERM_AND: return revise_and(problem, self, operands[0], operands[1]);
    case TERM_CHOICE: return revise_choice(problem, self, operands);
    case TERM_OFFSET: return revise_operation(problem, self, IR_ADD, operands[0], operands[1]);
    default:
        return term->bits == 1 ? revise_comparison(problem, self, term->op, operands[0], operands[1])
                               : revise_operation(problem, self, term->op, operands[0], operands[1]);
    }
}

/* Ranges can creep towards a conflict one step at a time (a < b < a); that is left to Z3. */
static Verdict propagate(Problem *problem, bool is_consistent) {
    uint32_t limit = NARROWINGS_PER_NODE * problem->nodes.count;
    uint32_t n = 0;
    for (; n < problem->queue.count; n++) {
        uint32_t index = problem->queue.items[n];
        node_at(problem, index)->is_queued = false;
        if (is_consistent && n < limit)
            is_consistent = revise(problem, index);
    }
    problem->queue.count = 0;
    problem->fuel -= n;
    if (!is_consistent)
        return VERDICT_IMPOSSIBLE;
    return n > limit ? VERDICT_UNDECIDED : VERDICT_POSSIBLE;
}

static void undo_to(Problem *problem, uint32_t length) {
    while (problem->trail.count > length) {
        const Undo *undo = &problem->trail.items[--problem->trail.count];
        node_at(problem, undo->node)->range = undo->range;
    }
}

static bool find_decision(Search *search, uint32_t index, Decision *decision);

static bool find_in_conjunction(Search *search, uint32_t index, Decision *decision) {
    const Problem *problem = search->problem;
    const uint32_t *operands = node_at(problem, index)->operands;
    if (is_true(problem, index))
        return find_decision(search, operands[0], decision) || find_decision(search, operands[1], decision);
    if (is_false(problem, operands[0]) || is_false(problem, operands[1]))
        return find_decision(search, operands[is_false(problem, operands[0]) ? 0 : 1], decision);
    bool is_first_simpler =
        node_at(problem, operands[0])->term->weight <= node_at(problem, operands[1])->term->weight;
    *decision = (Decision){operands[is_first_simpler ? 0 : 1], false};
    return true;
}

/* Looks, below a node whose value matters, for a gate or a disjunction that is still open. */
static bool find_decision(Search *search, uint32_t index, Decision *decision) {
    Problem *problem = search->problem;
    Node *node = node_at(problem, index);
    if (node->visit == problem->visit)
        return false;
    node->visit = problem->visit;
    const uint32_t *operands = node->operands;
    if (node->term->kind == TERM_AND)
        return find_in_conjunction(search, index, decision);
    if (node->term->kind == TERM_CHOICE && is_open(problem, operands[0])) {
        *decision = (Decision){operands[0], true};
        return true;
    }
    if (node->term->kind == TERM_CHOICE)
        return find_decision(search, operands[0], decision) ||
               find_decision(search, operands[is_true(problem, operands[0]) ? 1 : 2], decision);
    if (operands[0] == NO_NODE && node->term->bits > 1)
        VECTOR_PUSH(problem->arena, search->symbols, index);
    for (unsigned n = 0; n < 2 && operands[n] != NO_NODE; n++)
        if (find_decision(search, operands[n], decision))
            return true;
    return false;
}

/* Tries the plainest value, its neighbours, two that clear the usual limits of sizes, and the largest. */
static bool fix_symbol(Problem *problem, uint32_t index) {
    IrRange range = *range_at(problem, index);
    uint64_t plain = range_pick(&range);
    uint64_t mask = (uint64_t)ir_bit_mask(range.bits);
    const uint64_t values[] = {plain,     plain + 1,     plain + 2,         plain + 64,
                               plain - 1, plain + 65536, range.unsigned_max};
    uint32_t length = problem->trail.count;
    for (unsigned n = 0; n < G_N_ELEMENTS(values); n++) {
        bool fits = narrow(problem, index, ir_range_constant(range.bits, values[n] & mask));
        if (propagate(problem, fits) == VERDICT_POSSIBLE)
            return true;
        undo_to(problem, length);
    }
    return false;
}

/* Returns the position of the first symbol for which no value is found, or else their count. */
static uint32_t fix_symbols(Search *search) {
    uint32_t n = 0;
    for (; n < search->symbols.count; n++) {
        uint32_t symbol = search->symbols.items[n];
        if (!ir_range_is_constant(range_at(search->problem, symbol)) && !fix_symbol(search->problem, symbol))
            break;
    }
    return n;
}

/* A symbol that the others leave no value for gets the first choice in the next try. */
static Verdict find_example(Search *search) {
    uint32_t length = search->problem->trail.count;
    for (unsigned attempt = 0; attempt < MAX_EXAMPLES_TRIED; attempt++) {
        uint32_t stuck = search->wants_example ? fix_symbols(search) : search->symbols.count;
        if (stuck == search->symbols.count)
            return VERDICT_POSSIBLE;
        uint32_t *symbols = search->symbols.items;
        uint32_t symbol = symbols[stuck];
        memmove(symbols + 1, symbols, stuck * sizeof *symbols);
        symbols[0] = symbol;
        undo_to(search->problem, length);
    }
    return VERDICT_UNDECIDED;
}

static Verdict decide(Search *search, unsigned depth) {
    Problem *problem = search->problem;
    Decision decision;
    bool is_found = false;
    problem->visit++;
    problem->fuel -= problem->nodes.count / NODES_SCANNED_PER_FUEL;
    search->symbols.count = 0;
    for (uint32_t n = 0; n < problem->roots.count && !is_found; n++)
        is_found = find_decision(search, problem->roots.items[n], &decision);
    if (!is_found)
        return find_example(search);

    uint32_t length = problem->trail.count;
    for (unsigned attempt = 0; attempt < 2; attempt++) {
        if (search->conflicts > MAX_CONFLICTS || depth > MAX_DECISION_DEPTH || problem->fuel <= 0)
            return VERDICT_UNDECIDED;
        Verdict verdict =
            propagate(problem, set_truth(problem, decision.node, decision.value == (attempt == 0)));
        search->conflicts += verdict == VERDICT_IMPOSSIBLE;
        verdict = verdict == VERDICT_POSSIBLE ? decide(search, depth + 1) : verdict;
        if (verdict != VERDICT_IMPOSSIBLE)
            return verdict;
        undo_to(problem, length);
    }
    return VERDICT_IMPOSSIBLE;
}

Verdict search_decide(Problem *problem, bool wants_example) {
    index_users(problem);
    problem->trail.count = 0;
    bool is_consistent = true;
    for (uint32_t n = 0; n < problem->roots.count && is_consistent; n++)
        is_consistent = set_truth(problem, problem->roots.items[n], true);
    Verdict verdict = propagate(problem, is_consistent);
    Search search = {.problem = problem, .wants_example = wants_example};
    return verdict == VERDICT_POSSIBLE ? decide(&search, 0) : verdict;
}
