/* Who has a resource when the function returns. */
#pragma once

#include "ir/flow/evidence/evidence.h"

/* loans.c: the condition under which other code may have taken it, or has been asked to release it. */
Term *object_is_taken(Flow *flow, const Use *exit, const Object *object);

/* losses.c: the condition under which a later iteration has acquired another in its place. */
Term *object_is_replaced(Flow *flow, const Use *exit, const Object *object);
