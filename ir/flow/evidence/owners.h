/* Who has a resource when the function returns. */
#pragma once

#include "ir/flow/evidence/evidence.h"

/* loans.c: the condition under which other code may have taken it, or has been asked to release it. */
Term *object_is_taken(Flow *flow, const Use *exit, const Object *object);

/* losses.c: the condition under which a later iteration has acquired another in its place. */
Term *object_is_replaced(Flow *flow, const Use *exit, const Object *object);

/* Whether, in the run that was last confirmed, a distant callee has overwritten a local's pointer to the
 * object. It has then moved or released the object, in a way that its summary does not tell. */
bool object_is_reset_by_callee(Flow *flow, const Object *object);
