/* Plans the tasks. Direct calls decide the order. A function also waits for those that it may call through a
 * pointer, and for those that never return, but only where that makes no cycle: an error handler calls half
 * of a program, and its callers need little of it. Functions are numbered by name, so their places in the
 * source have no say. */
#include "ir/link/components.h"
#include "ir/link/linked.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_TWICE_ANALYSED = 8,     /* The functions in a cycle that gets a second round. */
    MOST_INITIALIZER_PARTS = 512 /* Those searched for functions, from each function that names a table. */
};

typedef struct {
    Program *program;
    Arena *scratch;
    Entity **functions; /* By node. */
    uint32_t count;
    Graph calls, wishes; /* The latter holds the former. */
    uint32_t *wished_by; /* By node: the last node that listed it, plus 1. */
} Planner;

static int compare_functions(const void *left, const void *right) {
    const LinkedSymbol *a = &(*(Entity *const *)left)->linked;
    const LinkedSymbol *b = &(*(Entity *const *)right)->linked;
    int order = strcmp(a->symbol->name, b->symbol->name);
    return order ? order : (a->key > b->key) - (a->key < b->key);
}

static void number_functions(Planner *planner) {
    const EntityList *entities = &planner->program->entities;
    planner->functions = ARENA_ARRAY(planner->scratch, Entity *, entities->count);
    for (uint32_t i = 0; i < entities->count; i++)
        if (has_body(entities->items[i]))
            planner->functions[planner->count++] = entities->items[i];
    qsort((void *)planner->functions, planner->count, sizeof(Entity *), compare_functions);
    for (uint32_t node = 0; node < planner->count; node++) {
        Entity *function = planner->functions[node];
        function->node = node;
        function->last_task = IR_NO_INDEX;
    }
}

/* A weak definition may not be the one that runs, so it lends no summary. Returns whether the edge is new. */
static bool add_wish(Planner *planner, uint32_t node, const Entity *target) {
    if (!has_body(target) || target->linked.symbol->flags & IR_SYMBOL_WEAK ||
        planner->wished_by[target->node] == node + 1)
        return false;
    planner->wished_by[target->node] = node + 1;
    VECTOR_PUSH(planner->scratch, planner->wishes.edges[node], target->node);
    return true;
}

static void wish_for_mentioned(Planner *planner, uint32_t node) {
    const EntityList *mentioned = &planner->functions[node]->mentioned;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (uint32_t i = 0; i < mentioned->count; i++)
        g_ptr_array_add(found, mentioned->items[i]);
    for (uint32_t next = 0, budget = MOST_INITIALIZER_PARTS; next < found->len; next++) {
        const Entity *entity = found->pdata[next];
        const IrSymbol *symbol = entity->linked.symbol;
        add_wish(planner, node, entity);
        if (symbol->data.count > budget)
            continue;
        budget -= symbol->data.count;
        for (uint32_t i = 0; i < symbol->data.count; i++)
            if (!symbol->data.items[i].bytes)
                g_ptr_array_add(found, entity->unit->entities[symbol->data.items[i].symbol]);
    }
}

static void add_edges(Planner *planner, uint32_t node) {
    const Entity *function = planner->functions[node];
    for (uint32_t i = 0; i < function->callees.count; i++) {
        const Entity *callee = function->callees.items[i];
        if (add_wish(planner, node, callee) && !callee->linked.never_returns)
            VECTOR_PUSH(planner->scratch, planner->calls.edges[node], callee->node);
    }
    wish_for_mentioned(planner, node);
    for (uint32_t i = 0; i < function->call_slots.count; i++) {
        SymbolKeys targets = slot_targets(planner->program, function->call_slots.items[i]);
        for (uint32_t n = 0; n < targets.count; n++)
            add_wish(planner, node, find_entity(planner->program, targets.keys[n]));
    }
}

static int compare_task_keys(const void *left, const void *right, void *program) {
    SymbolKey a = program_task(program, *(const uint32_t *)left)->key;
    SymbolKey b = program_task(program, *(const uint32_t *)right)->key;
    return (a > b) - (a < b);
}

/* The task sees the latest task so far of each function that it wishes for. */
static void add_task(Planner *planner, uint32_t node, bool is_final) {
    Program *program = planner->program;
    Entity *function = planner->functions[node];
    ProgramTask task = {.key = function->linked.key,
                        .module = function->unit->module,
                        .symbol = function->symbol,
                        .module_key = function->unit->key,
                        .is_final = is_final};
    const NodeList *wishes = &planner->wishes.edges[node];
    for (uint32_t i = 0; i < wishes->count; i++) {
        uint32_t input = planner->functions[wishes->items[i]]->last_task;
        if (input != IR_NO_INDEX)
            VECTOR_PUSH(program->arena, task.inputs, input);
    }
    if (task.inputs.count > 1)
        g_qsort_with_data(task.inputs.items, (int)task.inputs.count, sizeof(uint32_t), compare_task_keys,
                          program);
    function->last_task = program->tasks.count;
    VECTOR_PUSH(program->arena, program->tasks, task);
}

static bool calls_itself(const Planner *planner, uint32_t node) {
    for (uint32_t i = 0; i < planner->calls.edges[node].count; i++)
        if (planner->calls.edges[node].items[i] == node)
            return true;
    return false;
}

static void add_component(Planner *planner, const uint32_t *members, uint32_t count) {
    bool has_two_rounds = count == 1 ? calls_itself(planner, members[0]) : count <= MOST_TWICE_ANALYSED;
    for (uint32_t i = 0; has_two_rounds && i < count; i++)
        add_task(planner, members[i], false);
    for (uint32_t i = 0; i < count; i++) {
        add_task(planner, members[i], true);
        Entity *function = planner->functions[members[i]];
        function->linked.has_known_callers = count == 1 && !has_two_rounds && function->linked.is_called &&
                                             !function->has_unseen_callers && !function->linked.never_returns;
    }
}

void plan_tasks(Program *program) {
    Arena *scratch = arena_new();
    Planner planner = {.program = program, .scratch = scratch};
    number_functions(&planner);
    uint32_t count = planner.count;
    planner.calls = (Graph){ARENA_ARRAY(scratch, NodeList, count), count};
    planner.wishes = (Graph){ARENA_ARRAY(scratch, NodeList, count), count};
    planner.wished_by = ARENA_ARRAY(scratch, uint32_t, count);
    uint32_t *by_name = ARENA_ARRAY(scratch, uint32_t, count);
    for (uint32_t node = 0; node < count; node++) {
        add_edges(&planner, node);
        by_name[node] = node;
    }
    Components wished = graph_components(&planner.wishes, by_name, scratch);
    Components cycles = graph_components(&planner.calls, wished.order, scratch);
    for (uint32_t n = 0; n < cycles.count; n++)
        add_component(&planner, &cycles.order[cycles.starts[n]], cycles.starts[n + 1] - cycles.starts[n]);
    arena_free(scratch);
}
