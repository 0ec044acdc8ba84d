/* One run over a program: parse its files, link them, and analyse each function after its callees. Parsing
 * and analysis happen in worker processes. The outcome does not depend on the number of jobs, the order of
 * the units or the state of the cache. */
#pragma once

#include "analyzer/frontend/frontend.h"
#include "checks/analysis.h"

/* The further tries at a file that has errors, where its flags are guessed. */
typedef enum { RETRY_WITH_GNU_SOURCE = 1, RETRY_WITHOUT_CONFIG = 2, RETRY_ALL = 3 } Retry;

/* One file with one set of flags. A path that ends in ".ssa" is a compiled module, and its flags are
 * ignored. */
typedef struct {
    const char *path;         /* Absolute. */
    const char *directory;    /* Absolute; relative paths in the flags start here. */
    const char *const *flags; /* Ends with NULL. */
    unsigned retries;         /* Those of Retry that are allowed. */
} ScheduleUnit;

typedef enum { SCHEDULE_PARSING, SCHEDULE_ANALYSING } SchedulePhase;

/* Counts files, then functions. */
typedef void ScheduleProgress(void *context, SchedulePhase phase, uint32_t done, uint32_t total);

typedef struct {
    const ScheduleUnit *units;
    uint32_t unit_count;
    /* Absolute paths; ends with NULL. A unit is in focus if it is or includes one of them. Only findings in
     * such units, or with a step in one of the files, are reported. NULL stands for all units. */
    const char *const *focus;
    const FrontendBuffer *buffers; /* Unsaved texts. */
    uint32_t buffer_count;

    AnalysisSettings analysis;

    const char *root;           /* Absolute. The cache names the files under it by relative path. */
    const char *cache_folder;   /* NULL turns the cache off. */
    unsigned jobs;              /* At least 1. */
    ScheduleProgress *progress; /* May be NULL. */
    void *progress_context;
} ScheduleRequest;

typedef enum {
    FAILURE_UNREADABLE = FRONTEND_UNREADABLE,
    FAILURE_ENCODING = FRONTEND_ENCODING,
    FAILURE_BAD_FLAGS = FRONTEND_BAD_FLAGS,
    FAILURE_MISSING_HEADER = FRONTEND_MISSING_HEADER,
    FAILURE_COMPILE_ERROR = FRONTEND_COMPILE_ERROR,
    FAILURE_LIMIT = FRONTEND_LIMIT, /* Also the limits on a worker's time and memory. */
    FAILURE_UNSUPPORTED = FRONTEND_UNSUPPORTED,
    FAILURE_CRASH = FRONTEND_CRASH, /* Also a worker that was killed, and IR that the verifier refuses. */
    FAILURE_BAD_MODULE = FRONTEND_CRASH + 1, /* A ".ssa" file that is damaged, or from another version. */
    FAILURE_CAUSE_COUNT = FAILURE_BAD_MODULE + 1,
} FailureCause;

typedef struct {
    FailureCause cause;
    const char *message; /* One line, without the place. */
    Place place;         /* Line 0 stands for the whole file. */
    const char *header;  /* A missing one, as written between the quotes or brackets; else NULL. */
    bool is_angled;
} Failure;

/* A function that is defined but was not analysed. */
typedef struct {
    const char *name;
    Place place;
    uint32_t failure; /* The reason, as an index into UnitOutcome.failures. */
} SkippedFunction;

typedef struct {
    VECTOR(Failure) failures; /* Empty exactly when the whole unit was understood. */
    VECTOR(SkippedFunction) skipped;
    VECTOR(const char *) inputs; /* The absolute paths of the source and its headers, but for the system's. */
    bool has_module;             /* Else nothing of the unit was analysed. */
    unsigned used_retries;
    bool is_in_focus;
} UnitOutcome;

typedef struct {
    const char *name;
    uint32_t callers;
} UnmodelledCallee;

typedef struct {
    uint32_t units_parsed, units_cached;
    uint32_t functions; /* With a body; copies of one function in a header count once. */
    uint32_t functions_analysed, functions_cached;
    uint64_t counters[COUNTER_COUNT];
    VECTOR(UnmodelledCallee) unmodelled;                  /* The most called first. */
    double parse_seconds, link_seconds, analysis_seconds; /* By the clock on the wall. */
} ScheduleStatistics;

typedef struct {
    Arena *arena;        /* Owns all but the findings. */
    GPtrArray *findings; /* Of Finding, which it owns: by place, each once, and none in a system header. */
    UnitOutcome *units;  /* One for each unit of the request. */
    ScheduleStatistics statistics;
} ScheduleOutcome;

/* It forks, so no other thread may hold a lock meanwhile. No process or thread outlives the call. */
ScheduleOutcome *schedule_run(const ScheduleRequest *request);

/* Parses the request's one unit and stops. `module` receives the bytes of its ".ssa" file, or NULL if the
 * unit has a failure. */
ScheduleOutcome *schedule_compile(const ScheduleRequest *request, GBytes **module);

void schedule_outcome_free(ScheduleOutcome *outcome);
