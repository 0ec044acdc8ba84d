/* A summary keeps the function's own terms while they are small. What is too large becomes an unknown, and a
 * large condition is told by outcome: for each kind of result, it holds, or does not, or may. A "may" only
 * silences. */
#pragma once

#include "ir/flow/walk/memory.h"

enum {
    EXPORT_MAX_NODES = 200,
    EXPORT_PLAIN_NODES = 110,
    EXPORT_PLAIN_EFFECTS = 24,
    EXPORT_MAX_OUTCOMES = 3,
    MAX_ADDRESS_NODES = 16,
    MAX_CONDITION_NODES = 24,
    MAX_LEAF_NODES = 20,
};

typedef struct {
    Term *condition; /* In this function. */
    Term *selector;  /* As callers see it. */
    bool is_negative;
} Outcome;

typedef struct Exporter {
    Flow *flow;
    Use exit; /* All exits, merged. */
    SummaryBuilder builder;
    Table indices;   /* Of terms and of sites. */
    Table abstracts; /* From a condition to what callers get for it. */
    Table handed;    /* The cells that have effects, and the objects that they or the result point to. */
    VECTOR(Object *) fresh;
    Term *result; /* As callers see it. */
    uint64_t result_symbols;
    Outcome outcomes[EXPORT_MAX_OUTCOMES];
    Outcome scenario; /* Without a condition, there is none. */
    Term *premise;    /* What it needs of the arguments and their memory. */
    unsigned outcome_count, abstractions, refinements;
    bool is_abstract;    /* The result is not exact, so its conditions mean nothing to callers. */
    bool keeps_failures; /* Even those that end the run. */
} Exporter;

Exporter export_begin(Flow *flow);

/* Whether the summary has room for more than what is needed to follow resources. */
static inline bool export_has_room(const Exporter *exporter) {
    return exporter->builder.nodes.count < EXPORT_PLAIN_NODES &&
           exporter->builder.effects.count < EXPORT_PLAIN_EFFECTS;
}

/* Through how many summaries an operation has come, up to a limit. */
unsigned site_hops(const Site *site);

/* terms.c: whether the term takes at most so many more nodes. NULL takes none. */
bool export_fits(Exporter *exporter, Term *term, unsigned limit);
SummaryIndex export_term(Exporter *exporter, Term *term);
SummaryIndex export_site(Exporter *exporter, const Site *site, const char *subject);

/* Adds the effect unless its guard is false. */
void export_effect(Exporter *exporter, SummaryEffect effect, Term *guard, Term *first, Term *second,
                   Term *third);

/* failures.c: before any term is exported. */
void export_spend_failures(Exporter *exporter);

/* result.c: returns a term that fits. */
Term *export_result(Exporter *exporter);

/* scenario.c: after the result, and before any condition. */
void export_choose_scenario(Exporter *exporter);

/* outcomes.c: notes that callers get to see what the value points to. */
void export_hand_over(Exporter *exporter, Term *value);
bool export_is_exact(Exporter *exporter, Term *condition);

/* Which of the integer arguments must be zero, and which not, for it to return under the condition. */
Term *export_needed_flags(Exporter *exporter, Term *condition);

/* These return terms that fit. */
Term *export_condition(Exporter *exporter, const Path *path, Term *condition);
/* The condition of a write. Callers can tell whether it happened only by their arguments and by the result.
 */
Term *export_write_condition(Exporter *exporter, const Path *path, Term *condition);
Term *export_value(Exporter *exporter, const Path *path, Term *value);

/* control.c */
void export_calls(Exporter *exporter);
void export_returning(Exporter *exporter);

/* requirements.c */
void export_requirements(Exporter *exporter);

/* writes.c: what was written to the object, as it is on `path` at the exit. Where callers already forget what
 * they know of it, that is only what they need to follow resources. */
void export_writes(Exporter *exporter, Object *object, const Path *path, bool is_root_changed);
bool export_has_writes(const Object *object);

/* fates.c */
Term *export_status(Exporter *exporter, const Object *object, SlotKind kind, Status status);
void export_releases(Exporter *exporter, Object *object);
void export_dangling(Exporter *exporter, const Object *object);
void export_owner(Exporter *exporter, const Object *object);

/* The condition under which a new resource is alive at the exit, and in the caller's reach. */
Term *export_is_acquired(Exporter *exporter, const Object *object);

/* The cell of an argument or a global that the object has been put in, or NULL. */
const Hold *export_hold_of_caller(const Flow *flow, const Object *object);

/* Whether its address has gone somewhere that the summary does not tell. */
bool export_is_lost(const Exporter *exporter, const Object *object);
