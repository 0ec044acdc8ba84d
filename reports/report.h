/* The outcome of one run. Add findings, notifications and covered files; apply suppressions; call
 * report_finish; apply a baseline; then write any number of formats. */
#pragma once

#include "reports/finding.h"
#include "reports/sources.h"

/* Tells of code that was not analysed. */
typedef struct {
    const char *path; /* Absolute and interned, or NULL. */
    uint32_t line;    /* Or 0. */
    char *message;
} Notification;

typedef struct {
    char *root;            /* Absolute. Baselines and fingerprints give paths from here. */
    char *repository;      /* The root or a folder above it; owned. Code hosts want paths from here. */
    Sources *sources;      /* Owned. */
    GPtrArray *rules;      /* Of const Rule: every check, on or off, in the order of report_add_rule. */
    GPtrArray *findings;   /* Of Finding, owned. */
    GArray *notifications; /* Of Notification. */
    GHashTable *covered;   /* See report_cover. */
    unsigned suppressed;   /* Findings that comments removed. */
    unsigned known;        /* Findings that a baseline removed. */
} Report;

Report *report_new(const char *root);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

void report_add_rule(Report *report, const Rule *rule);

/* Takes the finding, whose severity is final. */
void report_add(Report *report, Finding *finding);

void report_notify(Report *report, const char *path, uint32_t line, const char *message);

/* Records that the report holds every finding in `path` of some checks; bit n of `checks` stands for rule n.
 * Only there can a suppression be called unused, or a baseline's entry be called mended. */
void report_cover(Report *report, const char *path, uint64_t checks);

/* Whether report_cover named this file, and this check unless `check` is NULL. */
bool report_covers(const Report *report, const char *path, const char *check);

/* Sorts the findings and notifications, keeps one finding of a check for each place and message, and sets the
 * fingerprints. */
void report_finish(Report *report);

/* Frees the findings for which `drop` is true, keeps the order of the rest, and returns how many went. */
typedef bool FindingTest(const Finding *finding, void *context);
unsigned report_drop(Report *report, FindingTest *drop, void *context);

/* Return the rule of that name or NULL, and its index or -1. */
const Rule *report_rule(const Report *report, const char *id);
int report_rule_index(const Report *report, const char *id);

/* Returns the part of `path` below `folder`, or all of it if it lies elsewhere. */
const char *path_below(const char *folder, const char *path);

/* The same for the root, and for the repository. */
const char *report_relative_path(const Report *report, const char *path);
const char *report_repository_path(const Report *report, const char *path);
