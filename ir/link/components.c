/* Tarjan's algorithm without recursion, then a greedy choice of the edges to give up within each
 * component. */
#include "ir/link/components.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    uint32_t number, lowest; /* From 1, in the order of discovery. */
    uint32_t parent, next_edge;
    bool is_placed;

    /* Within its component */
    NodeList sources;
    uint32_t awaited;
    bool is_ordered;
} Node;

typedef struct {
    const Graph *graph;
    Arena *arena;
    Node *nodes;
    NodeList stack;
    uint32_t discovered;
    Components result;
} Search;

typedef struct {
    uint32_t node, sources, targets;
} Degree;

static void discover(Search *search, uint32_t node, uint32_t parent) {
    search->discovered++;
    search->nodes[node] =
        (Node){.number = search->discovered, .lowest = search->discovered, .parent = parent};
    VECTOR_PUSH(search->arena, search->stack, node);
}

static void close_component(Search *search, uint32_t head) {
    Components *result = &search->result;
    uint32_t end = result->starts[result->count];
    uint32_t node;
    do {
        node = result->order[end++] = search->stack.items[--search->stack.count];
        search->nodes[node].is_placed = true;
        result->component_of[node] = result->count;
    } while (node != head);
    result->starts[++result->count] = end;
}

static void lower(Node *node, uint32_t number) {
    if (number < node->lowest)
        node->lowest = number;
}

static void search_from(Search *search, uint32_t root) {
    discover(search, root, UINT32_MAX);
    for (uint32_t current = root; current != UINT32_MAX;) {
        Node *node = &search->nodes[current];
        if (node->next_edge < search->graph->edges[current].count) {
            uint32_t target = search->graph->edges[current].items[node->next_edge++];
            if (!search->nodes[target].number) {
                discover(search, target, current);
                current = target;
            } else if (!search->nodes[target].is_placed) {
                lower(node, search->nodes[target].number);
            }
            continue;
        }
        if (node->lowest == node->number)
            close_component(search, current);
        else
            lower(&search->nodes[node->parent], node->lowest);
        current = node->parent;
    }
}

static void link_members(Search *search, const uint32_t *members, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const NodeList *edges = &search->graph->edges[members[i]];
        for (uint32_t n = 0; n < edges->count; n++) {
            uint32_t target = edges->items[n];
            if (target == members[i] ||
                search->result.component_of[target] != search->result.component_of[members[i]])
                continue;
            search->nodes[members[i]].awaited++;
            VECTOR_PUSH(search->arena, search->nodes[target].sources, members[i]);
        }
    }
}

/* The most sources for each target first. */
static int compare_degrees(const void *left, const void *right) {
    const Degree *a = left;
    const Degree *b = right;
    uint64_t first = (uint64_t)a->sources * b->targets;
    uint64_t second = (uint64_t)b->sources * a->targets;
    if (first != second)
        return first > second ? -1 : 1;
    return (a->node > b->node) - (a->node < b->node);
}

static void append_member(Search *search, uint32_t *members, uint32_t *count, uint32_t node) {
    if (!search->nodes[node].is_ordered)
        members[(*count)++] = node;
    search->nodes[node].is_ordered = true;
}

/* A topological sort that, whenever every node still waits for another, lets the most wanted one go ahead. */
static void order_members(Search *search, uint32_t *members, uint32_t count) {
    link_members(search, members, count);
    Degree *degrees = ARENA_ARRAY(search->arena, Degree, count);
    for (uint32_t i = 0; i < count; i++)
        degrees[i] =
            (Degree){members[i], search->nodes[members[i]].sources.count, search->nodes[members[i]].awaited};
    qsort(degrees, count, sizeof *degrees, compare_degrees);
    for (uint32_t done = 0, ordered = 0, forced = 0; done < count; done++) {
        while (ordered == done)
            append_member(search, members, &ordered, degrees[forced++].node);
        const NodeList *sources = &search->nodes[members[done]].sources;
        for (uint32_t i = 0; i < sources->count; i++)
            if (--search->nodes[sources->items[i]].awaited == 0)
                append_member(search, members, &ordered, sources->items[i]);
    }
}

Components graph_components(const Graph *graph, const uint32_t *roots, Arena *arena) {
    Search search = {.graph = graph,
                     .arena = arena,
                     .nodes = ARENA_ARRAY(arena, Node, graph->count),
                     .result = {.order = ARENA_ARRAY(arena, uint32_t, graph->count),
                                .starts = ARENA_ARRAY(arena, uint32_t, graph->count + 1),
                                .component_of = ARENA_ARRAY(arena, uint32_t, graph->count)}};
    for (uint32_t i = 0; i < graph->count; i++)
        if (!search.nodes[roots[i]].number)
            search_from(&search, roots[i]);
    const uint32_t *starts = search.result.starts;
    for (uint32_t n = 0; n < search.result.count; n++)
        if (starts[n + 1] - starts[n] > 1)
            order_members(&search, &search.result.order[starts[n]], starts[n + 1] - starts[n]);
    return search.result;
}
