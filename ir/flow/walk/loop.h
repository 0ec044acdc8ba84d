/* A loop while it is being walked. */
#pragma once

#include "ir/flow/walk/walker.h"

enum { MAX_SKIPPED = 1 << 30 };

typedef struct {
    Walker *walker;
    Flow *flow;
    LoopVisit visit;
    EdgeList cut;
    IrBlockList exits;
    uint32_t phi_count;
    Term **initial;
    State entry;
    bool is_counter_tested;
} Loop;

/* skipping.c: whether the value is computed from `phi`, or without one from any induction variable. */
bool loop_derives(const Loop *loop, IrValueId value, IrValueId phi, unsigned depth);

void skip_in_variables(const Loop *loop, Term **values, Term *counter);

/* Returns the blur of each write since `first`, or NULL where there is none. */
Write **skip_in_memory(const Loop *loop, uint32_t first, uint32_t end, Term *counter);

/* Once the second pass has shown where the loop writes, a blur covers just the elements that it has come to.
 */
void skip_fit_blur(const Loop *loop, const Write *first, Write *blur, uint32_t later);

/* Who frees the head of a list also unlinks it, often through a pointer that is not seen to point at the
 * head. */
void skip_released_heads(const Loop *loop, uint32_t first_use);
