/* What findings need of callers. A defect that takes a certain argument, or certain memory at the start, is
 * none if every call of its function rules that out.
 *
 * Needs go to callers as a second summary, whose effects each hold a topic and a condition. Callers judge
 * them after their own checks, so that a finding in one function changes no other. */
#pragma once

#include "ir/flow/flow.h"

typedef struct {
    uint64_t topic; /* That callers vote on. */
    const Use *use;
    Term *condition;
    unsigned hops; /* Through how many callers it has come. */
} Need;

typedef VECTOR(Need) NeedList;
typedef struct Exporter Exporter;

Exporter *needs_begin(Flow *flow);

/* Leaves the need to the callers. Returns false if they have no say in it, or are not all known. */
bool needs_defer(Exporter *exporter, Need need);

/* Appends the needs to the function's summary. */
void needs_write(const Exporter *exporter, GString *out);

/* The needs of the function's callees, as they are at each call. */
NeedList needs_of_callees(Flow *flow);
