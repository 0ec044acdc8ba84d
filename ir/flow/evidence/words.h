/* The source's words for what a use is about. */
#pragma once

#include "ir/flow/flow.h"

/* The pointer or the number that the use is about: `p` for `p->next`. NULL if there are no words for it. */
const char *use_subject(const Flow *flow, const Use *use);

/* The same without any offset, also where it is an argument: `p` for `p->name + 1`. */
const char *use_base(const Flow *flow, const Use *use);

/* The subject of the use of that kind which this function makes at the site: of `object`, if that is given.
 */
const char *site_subject(const Flow *flow, const Site *site, UseKind kind, const Object *object);

/* The local in memory that the use's subject is read from or points into, or NULL. */
const Object *use_variable(const Flow *flow, const Use *use);

/* The memory that an access touches: `p->next`. */
const char *use_object(const Flow *flow, const Use *use);

/* The variable or the field that got a new resource. */
const char *object_name(const Flow *flow, const Object *object);

/* The local, or the member of one, that holds a resource from a call. */
const char *object_holder_name(const Flow *flow, const Object *object);

/* The function that is called at the innermost place of the site, or NULL if that is no call. */
const char *site_function(const Site *site);
