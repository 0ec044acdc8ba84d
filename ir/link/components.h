/* The cycles of a directed graph, and an order of its nodes in which as few edges as may be lead forward. */
#pragma once

#include "ir/core/arena.h"

typedef VECTOR(uint32_t) NodeList;

typedef struct {
    NodeList *edges; /* By node. */
    uint32_t count;
} Graph;

/* Component n is order[starts[n]..starts[n + 1]). */
typedef struct {
    uint32_t *order, *starts;
    uint32_t *component_of; /* By node. */
    uint32_t count;
} Components;

/* The strongly connected components, each after those that it has edges to. Where that leaves a choice they
 * follow `roots`, which lists every node. Within one, a node that many need and that needs few comes
 * early. */
Components graph_components(const Graph *graph, const uint32_t *roots, Arena *arena);
