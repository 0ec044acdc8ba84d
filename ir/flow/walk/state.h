/* States, and the objects that they describe. A state is never changed, only replaced, so a use can keep its
 * own. */
#pragma once

#include "ir/flow/flow.h"

/* state.c */
uint32_t state_add_slot(Flow *flow, SlotKind kind, Object *object);
Term *state_get(const State *state, uint32_t slot);
void state_set(Flow *flow, uint32_t slot, Term *term);

/* Sets the slot of the current state where `guard` and the operation's own guard hold. */
void state_update(Flow *flow, Object *object, SlotKind kind, Term *guard, Term *term);

/* A state that arrives at a block, with one term for each of the block's phis. */
typedef struct {
    State state;
    Term **values;
} Edge;

typedef VECTOR(Edge) EdgeList;

/* Merges the edges, which exclude each other, and empties the list. */
Edge state_merge(Flow *flow, EdgeList *edges, uint32_t value_count);

/* objects.c */
Object *object_new(Flow *flow, ObjectKind kind, unsigned bits, Term *size);
Object *object_for_global(Flow *flow, SymbolKey key);
Object *object_for_errno(Flow *flow);
void object_add_hold(Flow *flow, Hold hold);

/* One object that a pointer may point into. */
typedef struct {
    Term *guard, *pointer;
    Object *object;
} Target;

typedef struct {
    unsigned count;
    Target items[TERM_MAX_LEAVES];
} Targets;

void targets_of(Flow *flow, const State *state, Term *pointer, Targets *targets);

/* holders.c */
void object_lose_contents(Flow *flow, Object *object);

/* escapes.c */
void escape_expose(Flow *flow, Object *object);
void escape_record(Flow *flow, Object *object, Escape escape);
void escape_keep(Flow *flow, Term *pointer);
void escape_keep_contents(Flow *flow, Object *object);

/* Where a container's count says that it is empty, it does not hold what callees have put there. */
void escape_empty(Flow *flow, const Object *container, Term *is_empty);

/* What an unknown function can do with an argument. */
void escape_change(Flow *flow, Term *pointer);
void escape_lend(Flow *flow, Term *pointer, Term *result);

/* What it can do with everything else. */
void escape_reach(Flow *flow, Reach reach);

/* resources.c */
void resource_set_status(Flow *flow, Object *object, SlotKind kind, Term *guard, Status status);
void resource_release(Flow *flow, Term *pointer, uint32_t resource, IrValueId subject);

/* Makes the cell that a list's node was loaded from unknown. */
void resource_forget_head(Flow *flow, Term *node, Term *guard);

/* A callee releases it under conditions of its own, which are not its caller's business. */
void resource_attempt_release(Flow *flow, Term *pointer);
void resource_resize(Flow *flow, Term *old, Term *fresh, Term *succeeds, IrValueId subject);
void resource_make_recursive(Flow *flow, Term *leaf);
void resource_set_lock(Flow *flow, Term *pointer, Status status);

/* uses.c: records a use at the current operation. For an access, it finds and returns what is read. */
Term *flow_use(Flow *flow, Use use);

/* Gives a use its place in the walk: the current operation, state and time. */
Use flow_place_use(Flow *flow, Use use);
