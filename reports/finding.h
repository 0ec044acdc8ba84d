/* The one record behind every output format. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { SEVERITY_OFF, SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

enum { RULE_MAX_CWES = 4 };

/* What users are told about a check. */
typedef struct {
    const char *id;
    unsigned cwe[RULE_MAX_CWES]; /* Ends at the first 0. */
    Severity severity;
    const char *summary, *rationale;
    const char *bad, *good; /* Complete files: one with the defect, and the same one mended. */
} Rule;

/* The path is absolute and interned. Lines and byte columns count from 1; the end is exclusive. */
typedef struct {
    const char *path;
    uint32_t line, column, end_line, end_column;
} Place;

typedef struct {
    Place place;
    char *message;
    unsigned depth; /* Of calls, below the finding's function. */
} Step;

typedef struct {
    const Rule *rule;
    Severity severity;
    Place place;
    char *function;
    char *message;
    GArray *steps;     /* Of Step, from the cause towards the defect. */
    char *fingerprint; /* Set by report_finish. */
} Finding;

Finding *finding_new(const Rule *rule, Place place, const char *function, const char *message);
void finding_add_step(Finding *finding, Place place, unsigned depth, const char *message);
void finding_free(Finding *finding);

/* Returns "off", "note", "warning" or "error", which are also SARIF's levels but for the first. */
const char *severity_name(Severity severity);

/* Orders by path, then by position. */
int place_compare(Place a, Place b);
