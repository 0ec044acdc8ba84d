/* A summary keeps the function's own terms while they are small. What is too large becomes an unknown, and a
 * large condition is told by outcome: for each kind of result, it holds, or does not, or may. A "may" only
 * silences. */
#pragma once

#include "ir/flow/walk/memory.h"

enum { EXPORT_MAX_NODES = 320, EXPORT_MAX_OUTCOMES = 3 };

typedef struct {
    Term *condition; /* In this function. */
    Term *selector;  /* As callers see it. */
} Outcome;

typedef struct {
    Flow *flow;
    Use exit; /* All exits, merged. */
    SummaryBuilder builder;
    Table indices;   /* Of terms and of sites. */
    Table abstracts; /* From a condition to what callers get for it. */
    Table handed;    /* The objects that a result or a stored value points to. */
    VECTOR(Object *) fresh;
    uint64_t result_symbols;
    Outcome outcomes[EXPORT_MAX_OUTCOMES];
    unsigned outcome_count, abstractions;
    bool is_abstract; /* The result is not exact, so its conditions mean nothing to callers. */
} Exporter;

/* terms.c: whether the term takes at most so many more nodes. NULL takes none. */
bool export_fits(Exporter *exporter, Term *term, unsigned limit);
SummaryIndex export_term(Exporter *exporter, Term *term);
SummaryIndex export_site(Exporter *exporter, const Site *site, const char *subject);

/* Adds the effect unless its guard is false. */
void export_effect(Exporter *exporter, SummaryEffect effect, Term *guard, Term *first, Term *second,
                   Term *third);

/* outcomes.c: these return terms that fit. */
Term *export_result(Exporter *exporter);
Term *export_condition(Exporter *exporter, const Path *path, Term *condition);
Term *export_value(Exporter *exporter, const Path *path, Term *value);

/* requirements.c */
void export_requirements(Exporter *exporter);

/* writes.c: what was written to the object, as it is on `path` at the exit. */
void export_writes(Exporter *exporter, Object *object, const Path *path);
bool export_has_writes(const Object *object);
