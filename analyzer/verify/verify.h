/* What the parts of `ssalint verify` share. */
#pragma once

#include "analyzer/verify/compilation.h"
#include "analyzer/verify/workshop.h"

/* One run of `cc`. */
typedef struct {
    Child child;
    const char *name; /* Of what it makes. */
} BuildStep;

typedef struct {
    Compilation *compilation;
    Workshop *workshop;
    const char *const *flags; /* As the user gave them. */
    GString *report;          /* For standard output. */
    double seconds;           /* For each run. */
    VECTOR(BuildStep) steps;
    uint32_t finished_count;
    bool has_failed_step;

    /* A whole program */
    char **arguments;
    const char *input;

    /* One function */
    const char *function;
    int input_count, seed;
} Verification;

/* Each returns STATUS_CLEAN if the builds agree, STATUS_FINDINGS if they differ, and else says why it cannot
 * tell. */
ExitStatus verify_program(Verification *job);
ExitStatus verify_function(Verification *job);

/* Runs a build of the program with the job's arguments and input. */
Run run_program(Verification *job, const char *program);

/* Adds to the report which function makes the builds differ. */
void narrow_difference(Verification *job, const Run *reference);

/* builds.c. Lists of flags end with NULL. */

/* Each starts `cc`, and returns the paths of what will be there after cc_await. cc_compile_own is for text of
 * ssalint's, which the user's flags do not concern. */
const char *cc_compile(Verification *job, const Unit *unit, const char *const *flags, const char *name);
const char *cc_compile_own(Verification *job, const char *path, const char *const *flags, const char *name);
GPtrArray *objects_from_cc(Verification *job, const char *const *flags, const char *name);
GPtrArray *objects_from_back_end(Verification *job);

/* Waits for every `cc`. Returns false if a step has failed, and has then said why. */
bool cc_await(Verification *job);

/* Awaits the inputs, and returns the program's path or NULL. */
const char *cc_link(Verification *job, const GPtrArray *inputs, const char *const *flags, const char *name);

/* differences.c */
bool runs_agree(const Run *left, const Run *right);

/* Adds a line to the report, made safe for a terminal. */
void report_line(Verification *job, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Reports the first line at which two texts differ, if they do. */
void report_first_difference(Verification *job, const char *what, const GString *reference,
                             const GString *ours);

/* Reports the failed check of a fact that `text` tells of, and returns whether there is one. */
bool report_wrong_fact(Verification *job, const GString *text);

/* Frees a GString. */
void free_text(void *text);

/* As strstr, in bytes that may hold zeros. */
const char *find_text(const char *bytes, size_t size, const char *text);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define NO_WORDS ((const char *const[]){NULL})
