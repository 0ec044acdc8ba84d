/* The source's words for what a use is about. */
#pragma once

#include "ir/flow/flow.h"

/* The pointer or the number that the use is about: `p` for `p->next`. NULL if there are no words for it. */
const char *use_subject(const Flow *flow, const Use *use);

/* The memory that an access touches: `p->next`. */
const char *use_object(const Flow *flow, const Use *use);

/* The variable or the field that got a new resource. */
const char *object_name(const Flow *flow, const Object *object);

/* The function that is called at the innermost place of the site, or NULL if that is no call. */
const char *site_function(const Site *site);
