/* The analysis of one function: SSA, memory SSA, facts, evidence, checks, and a summary for its callers. */
#pragma once

#include "ir/link/program.h"
#include "reports/finding.h"

typedef struct Models Models;

/* What stays the same for every function of a run. */
typedef struct {
    const Models *models;
    uint64_t checks; /* Bit n turns on entry n of the registry. */
} AnalysisSettings;

#define ANALYSIS_COUNTERS(X) /* name, what --stats calls it */ \
    X(CANDIDATES, "candidate defects") \
    X(SOLVER_QUERIES, "solver queries") \
    X(UNDECIDED, "candidates left undecided by the budget") \
    X(OVER_BUDGET, "functions followed with less detail") \
    X(UNRESOLVED_CALLS, "calls through unresolved pointers")

#define ANALYSIS_COUNTER_ENUMERATOR(name, text) COUNT_##name,
typedef enum { ANALYSIS_COUNTERS(ANALYSIS_COUNTER_ENUMERATOR) COUNTER_COUNT } AnalysisCounter;

/* What one call says on a topic: that it tests a function's result, or that it may pass null as an argument.
 */
typedef struct {
    uint64_t topic;
    bool agrees;
} Vote;

typedef enum {
    QUORUM_NONE,
    QUORUM_MOST, /* Nearly all other calls agree. */
    QUORUM_ANY,  /* One vote agrees, or none was cast. */
    QUORUM_RARE, /* Few calls disagree, or no more than agree. */
    QUORUM_COUNT,
} Quorum;

/* A finding, and the votes that it needs to stand. */
typedef struct {
    Finding *finding;
    uint64_t topic;
    Quorum quorum;
} Claim;

typedef struct {
    GBytes *summary;    /* Holds no pointers, so it can be compared and stored as it is. */
    GArray *claims;     /* Of Claim. */
    GArray *votes;      /* Of Vote. */
    GArray *unmodelled; /* Of SymbolKey: the callees that have neither a body nor a model. */
    uint32_t counters[COUNTER_COUNT];
} AnalysisResult;

/* `func` is a private copy as lowered, which the analysis changes. */
AnalysisResult *analyse_function(IrFunc *func, ProgramView *view, const AnalysisSettings *settings);

/* Returns a result with empty lists and no summary. */
AnalysisResult *analysis_result_new(void);
void analysis_result_free(AnalysisResult *result);

/* Moves the findings of the claims that stand out of `results` (of AnalysisResult) into a new array. */
GPtrArray *analysis_settle(GPtrArray *results);
