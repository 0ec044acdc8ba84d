/* Finds the functions that never return, as the least fixed point of "may return", in linear time.
 *
 * All bodies are searched at once from their entries. A search waits at a call until the callee is found to
 * return, so recursion needs no special case. */
#include "ir/link/linked.h"

static FlowStep *step_at(const Survey *survey, uint32_t step) {
    return &g_array_index(survey->steps, FlowStep, step);
}

static void add_successor(Survey *survey, uint32_t step, uint32_t successor) {
    if (step_at(survey, step)->successor_count++ == 0)
        step_at(survey, step)->first_successor = survey->successors->len;
    g_array_append_val(survey->successors, successor);
}

/* Only a loop's test counts, as in `while (1)`. Another constant condition may differ in another
 * configuration. */
static bool always_repeats(const IrFunc *func, IrValueId terminator) {
    const IrValue *branch = ir_value(func, terminator);
    if (branch->op != IR_BRANCH || !(branch->flags & IR_LOOP_TEST))
        return false;
    IrValueId test = ir_operand(func, terminator, 0);
    if (ir_value(func, test)->op != IR_NE)
        return ir_value(func, test)->op == IR_CONSTANT && ir_value(func, test)->immediate;
    const IrValue *left = ir_value(func, ir_operand(func, test, 0));
    const IrValue *right = ir_value(func, ir_operand(func, test, 1));
    return left->op == IR_CONSTANT && right->op == IR_CONSTANT && left->immediate != right->immediate;
}

static void add_block_steps(Survey *survey, Entity *function, const IrFunc *func, IrBlockId id) {
    const IrBlock *block = ir_block(func, id);
    uint32_t step = function->first_step + id.index;
    for (uint32_t i = 0; i < block->values.count; i++) {
        IrValueId value = block->values.items[i];
        uint32_t callee = ir_value(func, value)->op == IR_CALL ? ir_direct_callee(func, value) : IR_NO_INDEX;
        if (callee == IR_NO_INDEX)
            continue;
        if (unit_symbol(function->unit, callee)->flags & IR_SYMBOL_NO_RETURN)
            return;
        step_at(survey, step)->callee = function->unit->entities[callee];
        add_successor(survey, step, survey->steps->len);
        step = survey->steps->len;
        g_array_set_size(survey->steps, step + 1);
    }
    IrValueId terminator = ir_terminator(func, id);
    if (ir_value(func, terminator)->op == IR_RETURN)
        step_at(survey, step)->returns_from = function;
    uint32_t count = always_repeats(func, terminator) ? 1 : block->successors.count;
    for (uint32_t i = 0; i < count; i++)
        add_successor(survey, step, function->first_step + block->successors.items[i].index);
}

void add_flow_steps(Survey *survey, Entity *function, const IrFunc *func) {
    function->first_step = survey->steps->len;
    g_array_set_size(survey->steps, survey->steps->len + func->blocks.count);
    for (IrBlockId block = {0}; block.index < func->blocks.count; block.index++)
        add_block_steps(survey, function, func, block);
}

typedef struct {
    const Survey *survey;
    GArray *pending; /* Of uint32_t: steps that are reached and not yet passed. */
    bool *is_reached;
    uint32_t *next_waiting;    /* By step. The steps that wait for one callee are a list. */
    GHashTable *first_waiting; /* From a callee to its first step, plus 1. */
} Search;

static void reach(Search *search, uint32_t step) {
    if (!search->is_reached[step])
        g_array_append_val(search->pending, step);
    search->is_reached[step] = true;
}

static void release_callers(Search *search, Entity *function) {
    function->linked.never_returns = false;
    for (uint32_t entry = GPOINTER_TO_UINT(g_hash_table_lookup(search->first_waiting, function)); entry;
         entry = search->next_waiting[entry - 1]) {
        uint32_t step = entry - 1;
        g_array_append_val(search->pending, step);
    }
}

static void pass(Search *search, uint32_t index) {
    const FlowStep *step = step_at(search->survey, index);
    if (step->callee && step->callee->linked.never_returns) {
        search->next_waiting[index] =
            GPOINTER_TO_UINT(g_hash_table_lookup(search->first_waiting, step->callee));
        g_hash_table_insert(search->first_waiting, step->callee, GUINT_TO_POINTER(index + 1));
        return;
    }
    if (step->returns_from && step->returns_from->linked.never_returns)
        release_callers(search, step->returns_from);
    for (uint32_t i = 0; i < step->successor_count; i++)
        reach(search, g_array_index(search->survey->successors, uint32_t, step->first_successor + i));
}

/* The program's own function may share a name with one of the library's. */
static bool is_said_not_to_return(const Entity *function, const LinkRequest *request) {
    const LinkedSymbol *linked = &function->linked;
    if (linked->is_defined ? linked->symbol->flags & IR_SYMBOL_NO_RETURN : linked->never_returns)
        return true;
    bool is_own = linked->symbol->flags & IR_SYMBOL_DEFINED && !(linked->symbol->flags & IR_SYMBOL_SYSTEM);
    return !is_own && request->is_modelled_no_return &&
           request->is_modelled_no_return(request->context, linked->symbol->link_name);
}

void find_functions_that_never_return(Program *program, const Survey *survey, const LinkRequest *request) {
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GHashTable) first_waiting = g_hash_table_new(NULL, NULL);
    g_autofree bool *is_reached = g_new0(bool, survey->steps->len);
    g_autofree uint32_t *next_waiting = g_new(uint32_t, survey->steps->len);
    Search search = {survey, pending, is_reached, next_waiting, first_waiting};
    for (uint32_t i = 0; i < program->entities.count; i++) {
        Entity *entity = program->entities.items[i];
        unsigned flags = entity->linked.symbol->flags;
        bool is_given = flags & IR_SYMBOL_FUNCTION && is_said_not_to_return(entity, request);
        bool is_searched = !is_given && has_body(entity) && !(flags & IR_SYMBOL_WEAK);
        entity->linked.never_returns = is_given || is_searched;
        if (is_searched)
            reach(&search, entity->first_step);
    }
    while (pending->len > 0) {
        uint32_t step = g_array_index(pending, uint32_t, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        pass(&search, step);
    }
}
