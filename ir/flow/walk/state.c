/* A state's slots are a persistent trie, so a copy is free and a merge costs only what differs. */
#include "ir/flow/walk/memory.h"

#include <stdlib.h>

enum { FAN_OUT = 8 };

/* Slot n is values[n] if n is small, else slot n / FAN_OUT - 1 of children[n % FAN_OUT]. */
struct Slots {
    Term *values[FAN_OUT];
    const Slots *children[FAN_OUT];
};

static const Slots no_slots;

uint32_t state_add_slot(Flow *flow, SlotKind kind, Object *object) {
    VECTOR_PUSH(flow->arena, flow->slot_kinds, kind);
    VECTOR_PUSH(flow->arena, flow->slot_objects, object);
    return flow->slot_kinds.count - 1;
}

Term *state_get(const State *state, uint32_t slot) {
    const Slots *node = state->slots;
    for (; node && slot >= FAN_OUT; slot = slot / FAN_OUT - 1)
        node = node->children[slot % FAN_OUT];
    return node ? node->values[slot] : NULL;
}

void state_set(Flow *flow, uint32_t slot, Term *term) {
    const Slots **link = &flow->state.slots;
    for (;; slot = slot / FAN_OUT - 1) {
        Slots *copy = arena_copy(flow->arena, *link ? *link : &no_slots, sizeof *copy);
        *link = copy;
        if (slot < FAN_OUT) {
            copy->values[slot] = term;
            return;
        }
        link = &copy->children[slot % FAN_OUT];
    }
}

Term *flow_slot(const State *state, const Object *object, SlotKind kind) {
    uint32_t slot = (kind == SLOT_CONTENTS ? object->storage : object)->slots[kind];
    return slot ? state_get(state, slot) : NULL;
}

Term *flow_has_status(Flow *flow, const State *state, const Object *object, SlotKind kind, Status status) {
    Cases cases;
    path_cases(flow->terms, state->path, flow_slot(state, object, kind), &cases);
    Term *condition = flow->terms->no;
    for (unsigned n = 0; n < cases.count; n++)
        if (term_status(cases.items[n].leaf) == status)
            condition = term_or(flow->terms, condition, cases.items[n].guard);
    return condition;
}

static Term *forget_slot(Flow *flow, SlotKind kind, Object *object) {
    flow->is_over_budget = true;
    object->has_more_escapes |= kind == SLOT_OWNER;
    if (kind != SLOT_CONTENTS)
        return term_node(flow->terms, &(Term){.kind = TERM_STATUS,
                                              .op = kind == SLOT_OWNER ? STATUS_KEPT : STATUS_UNSURE});
    Write *write = ARENA_NEW(flow->arena, Write);
    *write = write_of_whole(object, WRITE_UNKNOWN);
    object_lose_contents(flow, object);
    return term_node(flow->terms, &(Term){.kind = TERM_WRITE, .write = write});
}

/* Whether the version only says that unknown code may have changed the object, which it can say of both ways
 * in. */
static bool is_doubt(const Term *contents) {
    if (!term_is(contents, TERM_WRITE) || contents->write->offset)
        return false;
    const Object *object = contents->write->object;
    bool may_be_unset = object->kind == OBJECT_LOCAL || object->kind == OBJECT_FRESH;
    return contents->write->kind == WRITE_BLURRED ||
           (contents->write->kind == WRITE_CHANGED && !may_be_unset);
}

static bool covers(const Term *doubt, const Term *other) {
    return is_doubt(doubt) && (doubt->a == other || (is_doubt(other) && other->a == doubt->a &&
                                                     other->write->kind >= doubt->write->kind));
}

static Term *merge_slot(Flow *flow, uint32_t slot, Term *gate, Term *left, Term *right) {
    SlotKind kind = flow->slot_kinds.items[slot];
    if (kind == SLOT_DEREFERENCED && (!left || !right))
        return NULL;
    if (kind == SLOT_DEREFERENCED)
        return left->site ? right : left;
    if (kind == SLOT_VALUE && (!left || !right))
        return left ? left : right;
    if (kind == SLOT_CONTENTS && (covers(left, right) || covers(right, left)))
        return covers(left, right) ? left : right;
    Term *merged = term_choice(flow->terms, gate, left, right);
    if (!merged || kind == SLOT_VALUE)
        return merged;
    bool fits =
        merged->depth <= 2 * TERM_MAX_DEPTH && (kind == SLOT_CONTENTS || merged->leaves <= TERM_MAX_LEAVES);
    return fits ? merged : forget_slot(flow, kind, flow->slot_objects.items[slot]);
}

void state_update(Flow *flow, Object *object, SlotKind kind, Term *guard, Term *term) {
    object = kind == SLOT_CONTENTS ? object->storage : object;
    if (!object->slots[kind])
        object->slots[kind] = state_add_slot(flow, kind, object);
    uint32_t slot = object->slots[kind];
    Term *old = state_get(&flow->state, slot);
    guard = term_and(flow->terms, flow->guard, guard);
    if (guard != flow->terms->yes)
        term = merge_slot(flow, slot, guard, term, old);
    if (term != old)
        state_set(flow, slot, term);
}

typedef struct {
    Flow *flow;
    Term *gate;
    const Path *left_path, *right_path;
    uint32_t fork; /* When they parted. */
} Merge;

static bool is_forgotten(const Term *contents) {
    return term_is(contents, TERM_WRITE) && !contents->write->site && !contents->a;
}

/* What only one way has made, the other cannot mention; so only whether it exists needs a gate. */
static Term *join_slot(const Merge *merge, uint32_t slot, Term *left, Term *right) {
    Flow *flow = merge->flow;
    SlotKind kind = flow->slot_kinds.items[slot];
    Object *object = flow->slot_objects.items[slot];
    if (kind == SLOT_CONTENTS || kind == SLOT_OWNER) {
        bool is_new = (object->kind == OBJECT_FRESH || object->term->kind == TERM_UNKNOWN) &&
                      object->term->id > merge->fork;
        if (is_new && (!left || !right))
            return left ? left : right;
        bool is_exhausted = flow->terms->count > flow->term_limit;
        if (is_exhausted && kind == SLOT_CONTENTS && (is_forgotten(left) || is_forgotten(right)))
            return is_forgotten(left) ? left : right;
        if (is_exhausted)
            return forget_slot(flow, kind, object);
    }
    return merge_slot(flow, slot, merge->gate, path_restrict(merge->left_path, left),
                      path_restrict(merge->right_path, right));
}

static const Slots *merge_slots(const Merge *merge, const Slots *left, const Slots *right, uint64_t first,
                                uint64_t stride) {
    if (left == right)
        return left;
    merge->flow->join_fuel--;
    left = left ? left : &no_slots;
    right = right ? right : &no_slots;
    Slots *merged = arena_copy(merge->flow->arena, left, sizeof *left);
    for (unsigned n = 0; n < FAN_OUT; n++) {
        if (left->values[n] != right->values[n])
            merged->values[n] = join_slot(merge, first + n * stride, left->values[n], right->values[n]);
        merged->children[n] = merge_slots(merge, left->children[n], right->children[n],
                                          first + (FAN_OUT + n) * stride, stride * FAN_OUT);
    }
    return merged;
}

static void merge_pair(Flow *flow, Edge *left, const Edge *right, uint32_t value_count) {
    if (flow->join_fuel < 0)
        return;
    Merge merge = {.flow = flow, .left_path = left->state.path, .right_path = right->state.path};
    merge.fork = path_fork_time(merge.left_path, merge.right_path);
    left->state.path = path_merge(flow->terms, merge.left_path, merge.right_path, &merge.gate);
    left->state.reach = MAX(left->state.reach, right->state.reach);
    left->state.slots = merge_slots(&merge, left->state.slots, right->state.slots, 0, 1);
    for (uint32_t n = 0; n < value_count; n++)
        if (left->values[n] != right->values[n])
            left->values[n] =
                term_choice(flow->terms, merge.gate, path_restrict(merge.left_path, left->values[n]),
                            path_restrict(merge.right_path, right->values[n]));
}

static int compare_edges(const void *left, const void *right) {
    return path_compare(((const Edge *)left)->state.path, ((const Edge *)right)->state.path);
}

static uint32_t shared_depth(const Edge *left, const Edge *right) {
    return path_common(left->state.path, right->state.path)->depth;
}

/* The edges that parted last are merged first, which undoes the branches in order and keeps each gate one
 * literal. */
Edge state_merge(Flow *flow, EdgeList *edges, uint32_t value_count) {
    Edge *stack = edges->items;
    uint32_t count = edges->count;
    uint32_t height = 0;
    if (count > 2)
        qsort(stack, count, sizeof *stack, compare_edges);
    for (uint32_t next = 0; next <= count; next++) {
        while (height >= 2 && (next == count || shared_depth(&stack[height - 2], &stack[height - 1]) >=
                                                    shared_depth(&stack[height - 1], &stack[next]))) {
            merge_pair(flow, &stack[height - 2], &stack[height - 1], value_count);
            height--;
        }
        if (next < count)
            stack[height++] = stack[next];
    }
    edges->count = 0;
    return count ? stack[0] : (Edge){0};
}
