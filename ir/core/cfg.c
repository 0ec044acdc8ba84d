/* Dominators come from Lengauer and Tarjan's algorithm, and loops from Havlak's as Ramalingam made it
 * near-linear. Both work on the preorder numbers of one depth-first search. */
#include "ir/core/cfg.h"

typedef struct Edge {
    uint32_t from, to;
    struct Edge *next;
} Edge;

/* A reachable block. Vertices name each other by preorder number. */
typedef struct {
    IrBlockId block;
    uint32_t parent, next_successor;

    uint32_t semidominator, dominator;
    uint32_t ancestor, best;         /* The forest that the dominator algorithm links and compresses. */
    uint32_t bucket, next_in_bucket; /* The vertices that this one semidominates. */

    uint32_t finished_set; /* Union-find whose roots are the vertices that the search has not left. */
    uint32_t loop_set;     /* Union-find whose roots are the headers of the outermost loops found so far. */
    Edge *back_edges;      /* Those that end here. */
    Edge *deferred;        /* The other edges whose ends have this vertex as their nearest common ancestor. */
    Edge *entering;        /* Edges into this vertex or its loop, once their common ancestor has been met. */
    uint32_t header;       /* Of the innermost loop around this vertex, its own aside. */
    uint32_t size;         /* The blocks in its loop; 1 if it heads none. */
    uint32_t next_position;
} Vertex;

typedef struct {
    const IrFunc *func;
    Arena *scratch;
    Vertex *vertices;
    uint32_t count;
    uint32_t *numbers; /* By block. */
    uint32_t *postorder;
    uint32_t *stack;
} Search;

static uint32_t find_unfinished(Vertex *vertices, uint32_t vertex) {
    while (vertices[vertex].finished_set != vertex)
        vertex = vertices[vertex].finished_set = vertices[vertices[vertex].finished_set].finished_set;
    return vertex;
}

static uint32_t find_outermost(Vertex *vertices, uint32_t vertex) {
    while (vertices[vertex].loop_set != vertex)
        vertex = vertices[vertex].loop_set = vertices[vertices[vertex].loop_set].loop_set;
    return vertex;
}

static uint32_t discover(Search *search, IrBlockId block, uint32_t parent) {
    uint32_t number = search->numbers[block.index] = search->count++;
    search->vertices[number] = (Vertex){.block = block,
                                        .parent = parent,
                                        .semidominator = number,
                                        .ancestor = IR_NO_INDEX,
                                        .best = number,
                                        .bucket = IR_NO_INDEX,
                                        .finished_set = number,
                                        .loop_set = number,
                                        .header = IR_NO_INDEX,
                                        .size = 1};
    return number;
}

static void push_edge(Edge **list, Edge *edge) {
    edge->next = *list;
    *list = edge;
}

static void file_edge(Search *search, uint32_t from, uint32_t to, bool is_tree_edge) {
    Edge *edge = ARENA_NEW(search->scratch, Edge);
    *edge = (Edge){.from = from, .to = to};
    uint32_t ancestor = is_tree_edge ? from : find_unfinished(search->vertices, to);
    Vertex *owner = &search->vertices[ancestor];
    push_edge(ancestor == to ? &owner->back_edges : &owner->deferred, edge);
}

/* Takes the last successor first, which puts a branch's true side first in reverse postorder. */
static void search_depth_first(Search *search) {
    uint32_t finished = 0;
    for (uint32_t current = discover(search, (IrBlockId){0}, IR_NO_INDEX); current != IR_NO_INDEX;) {
        Vertex *vertex = &search->vertices[current];
        const IrBlockList *successors = &ir_block(search->func, vertex->block)->successors;
        if (vertex->next_successor == successors->count) {
            search->postorder[finished++] = current;
            current = vertex->finished_set = vertex->parent;
            continue;
        }
        IrBlockId block = successors->items[successors->count - ++vertex->next_successor];
        bool is_new = search->numbers[block.index] == IR_NO_INDEX;
        uint32_t target = is_new ? discover(search, block, current) : search->numbers[block.index];
        file_edge(search, current, target, is_new);
        if (is_new)
            current = target;
    }
}

/* The vertex with the least semidominator on the path from `start` up to, but without, the root of its
 * tree. */
static uint32_t least_semidominated(Search *search, uint32_t start) {
    Vertex *vertices = search->vertices;
    uint32_t depth = 0;
    if (vertices[start].ancestor == IR_NO_INDEX)
        return start;
    for (uint32_t at = start; vertices[vertices[at].ancestor].ancestor != IR_NO_INDEX;
         at = vertices[at].ancestor)
        search->stack[depth++] = at;
    while (depth > 0) {
        Vertex *vertex = &vertices[search->stack[--depth]];
        const Vertex *above = &vertices[vertex->ancestor];
        if (vertices[above->best].semidominator < vertices[vertex->best].semidominator)
            vertex->best = above->best;
        vertex->ancestor = above->ancestor;
    }
    return vertices[start].best;
}

static void find_semidominator(Search *search, Vertex *vertex) {
    const IrBlockList *predecessors = &ir_block(search->func, vertex->block)->predecessors;
    for (uint32_t i = 0; i < predecessors->count; i++) {
        uint32_t from = search->numbers[predecessors->items[i].index];
        if (from == IR_NO_INDEX)
            continue;
        uint32_t candidate = search->vertices[least_semidominated(search, from)].semidominator;
        if (candidate < vertex->semidominator)
            vertex->semidominator = candidate;
    }
}

static void find_dominators(Search *search) {
    Vertex *vertices = search->vertices;
    for (uint32_t number = search->count - 1; number > 0; number--) {
        Vertex *vertex = &vertices[number];
        Vertex *parent = &vertices[vertex->parent];
        find_semidominator(search, vertex);
        vertex->next_in_bucket = vertices[vertex->semidominator].bucket;
        vertices[vertex->semidominator].bucket = number;
        vertex->ancestor = vertex->parent;
        for (uint32_t held = parent->bucket; held != IR_NO_INDEX; held = vertices[held].next_in_bucket) {
            uint32_t least = least_semidominated(search, held);
            bool is_exact = vertices[least].semidominator == vertices[held].semidominator;
            vertices[held].dominator = is_exact ? vertex->parent : least;
        }
        parent->bucket = IR_NO_INDEX;
    }
    for (uint32_t number = 1; number < search->count; number++)
        if (vertices[number].dominator != vertices[number].semidominator)
            vertices[number].dominator = vertices[vertices[number].dominator].dominator;
}

static void absorb_sources(Search *search, uint32_t header, const Edge *edges, uint32_t *depth) {
    Vertex *vertices = search->vertices;
    for (const Edge *edge = edges; edge; edge = edge->next) {
        uint32_t member = find_outermost(vertices, edge->from);
        if (member == header)
            continue;
        vertices[member].loop_set = vertices[member].header = header;
        vertices[header].size += vertices[member].size;
        search->stack[(*depth)++] = member;
    }
}

/* Walks back from the sources of each vertex's back edges, inner loops first. An edge is held back until both
 * of its ends descend from the header, so the walk cannot leave through a loop's second entry. */
static void find_loops(Search *search) {
    Vertex *vertices = search->vertices;
    for (uint32_t header = search->count; header-- > 0;) {
        for (Edge *edge = vertices[header].deferred, *next; edge; edge = next) {
            next = edge->next;
            push_edge(&vertices[find_outermost(vertices, edge->to)].entering, edge);
        }
        uint32_t depth = 0;
        absorb_sources(search, header, vertices[header].back_edges, &depth);
        while (depth > 0) {
            uint32_t member = search->stack[--depth];
            absorb_sources(search, header, vertices[member].entering, &depth);
        }
    }
}

static void open_loop(IrCfg *cfg, Vertex *header) {
    IrCfgNode *node = &cfg->nodes[header->block.index];
    IrLoop *loop = ARENA_NEW(cfg->func->arena, IrLoop);
    *loop = (IrLoop){.index = cfg->loops.count,
                     .header = header->block,
                     .parent = node->loop,
                     .depth = node->loop ? node->loop->depth + 1 : 1,
                     .first = node->position,
                     .end = node->position + header->size};
    VECTOR_PUSH(cfg->func->arena, cfg->loops, loop);
    node->loop = loop;
    header->next_position = node->position + 1;
}

/* Reverse postorder, except that each header reserves room for its whole loop. */
static void place_blocks(IrCfg *cfg, Search *search) {
    uint32_t next_outside = 0;
    VECTOR_ALLOCATE(cfg->func->arena, cfg->order, search->count);
    for (uint32_t i = search->count; i-- > 0;) {
        Vertex *vertex = &search->vertices[search->postorder[i]];
        Vertex *header = vertex->header == IR_NO_INDEX ? NULL : &search->vertices[vertex->header];
        uint32_t *next = header ? &header->next_position : &next_outside;
        IrCfgNode *node = &cfg->nodes[vertex->block.index];
        node->position = *next;
        *next += vertex->size;
        node->loop = header ? cfg->nodes[header->block.index].loop : NULL;
        cfg->order.items[node->position] = vertex->block;
        if (vertex->back_edges)
            open_loop(cfg, vertex);
    }
}

/* Numbers the tree in preorder, from the sizes of its subtrees. A dominator comes before its blocks in the
 * order. */
static void build_dominator_tree(IrCfg *cfg, const Search *search) {
    for (uint32_t number = 1; number < search->count; number++) {
        const Vertex *vertex = &search->vertices[number];
        cfg->nodes[vertex->block.index].dominator = search->vertices[vertex->dominator].block;
    }
    uint32_t *descendants = ARENA_ARRAY(search->scratch, uint32_t, cfg->func->blocks.count);
    for (uint32_t position = cfg->order.count - 1; position > 0; position--) {
        uint32_t block = cfg->order.items[position].index;
        descendants[cfg->nodes[block].dominator.index] += descendants[block] + 1;
    }
    for (uint32_t position = 1; position < cfg->order.count; position++) {
        IrBlockId block = cfg->order.items[position];
        IrCfgNode *node = &cfg->nodes[block.index];
        IrCfgNode *above = &cfg->nodes[node->dominator.index];
        node->tree_entry = node->tree_exit = above->tree_exit + 1;
        above->tree_exit += descendants[block.index] + 1;
        VECTOR_PUSH(cfg->func->arena, above->dominated, block);
    }
}

/* A loop has one entry exactly when its header dominates all of it. */
static void mark_irreducible_loops(IrCfg *cfg, Arena *scratch) {
    /* The first dominator of a member. */
    uint32_t *highest = ARENA_ARRAY(scratch, uint32_t, cfg->loops.count);
    for (uint32_t i = 0; i < cfg->loops.count; i++)
        highest[i] = IR_NO_INDEX;
    for (uint32_t position = cfg->order.count - 1; position > 0; position--) {
        const IrCfgNode *node = &cfg->nodes[cfg->order.items[position].index];
        const IrLoop *loop = node->loop;
        uint32_t first = cfg->nodes[node->dominator.index].position;
        if (loop && loop->first == position) {
            ((IrLoop *)loop)->is_irreducible = highest[loop->index] < position;
            first = highest[loop->index] < first ? highest[loop->index] : first;
            loop = loop->parent;
        }
        if (loop && first < highest[loop->index])
            highest[loop->index] = first;
    }
}

IrCfg *ir_cfg_build(const IrFunc *func) {
    uint32_t count = func->blocks.count;
    Arena *scratch = arena_new();
    Search search = {.func = func,
                     .scratch = scratch,
                     .vertices = ARENA_ARRAY(scratch, Vertex, count),
                     .numbers = ARENA_ARRAY(scratch, uint32_t, count),
                     .postorder = ARENA_ARRAY(scratch, uint32_t, count),
                     .stack = ARENA_ARRAY(scratch, uint32_t, count)};
    IrCfg *cfg = ARENA_NEW(func->arena, IrCfg);
    *cfg = (IrCfg){.func = func, .nodes = ARENA_ARRAY(func->arena, IrCfgNode, count)};
    for (uint32_t block = 0; block < count; block++) {
        search.numbers[block] = cfg->nodes[block].position = IR_NO_INDEX;
        cfg->nodes[block].dominator = IR_NO_BLOCK;
    }
    search_depth_first(&search);
    find_dominators(&search);
    find_loops(&search);
    place_blocks(cfg, &search);
    build_dominator_tree(cfg, &search);
    mark_irreducible_loops(cfg, scratch);
    arena_free(scratch);
    return cfg;
}
