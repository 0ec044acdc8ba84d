/* What the search for an overrun asks about an access. */
#pragma once

#include "ir/flow/evidence/evidence.h"
#include "ir/flow/terms/linear.h"

/* Where a pointer is in an array or an object, when `guard` holds. Without a limit, nothing is known. */
typedef struct {
    Term *offset, *limit, *guard;
    bool is_in_array;
} Bounds;

/* accesses.c: whether the access, at one leaf of its pointer, is no evidence whatever its numbers are. */
bool access_is_doubted(const Flow *flow, const Use *use, const Object *object, Case target);

/* Whether the overrun takes from a loop's stack while that is still as empty as before the loop. */
bool access_pops_stack(const Flow *flow, const Overrun *overrun);

/* inputs.c: how the program's input decides where the access ends; OVERRUN_NAMED if it does not. */
OverrunReason access_input(Flow *flow, const Use *use, Bounds bounds);

/* Whether the sum has the length of a command-line argument in it. */
bool has_argument_length(Term *sum);
