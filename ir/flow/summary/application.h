/* A summary while it is being applied at one call. */
#pragma once

#include "ir/flow/summary/call.h"

typedef struct {
    Flow *flow;
    const Call *call;
    const Summary *summary;
    State before;
    Term *guard;        /* Of the call itself. */
    Term **terms;       /* By node. */
    const Site **sites; /* By site; 0 is the call itself. */
} Application;

/* instances.c */
Application application_new(const Call *call, const Summary *summary);

/* What the summary's nodes and sites stand for at the call. Index 0 has no term. */
Term *term_at(Application *application, SummaryIndex index);
Term *handle_at(Application *application, SummaryIndex index);
const Site *site_at(Application *application, SummaryIndex index);
IrValueId subject_at(const Application *application, SummaryIndex index);
