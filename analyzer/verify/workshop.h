/* A temporary folder, and the programs that run in it. While one is open, an interrupt waits until the
 * running programs are killed and the folder is gone. */
#pragma once

#include "ir/core/arena.h"

#include <glib.h>
#include <signal.h>
#include <stdbool.h>

typedef struct {
    Arena *arena;
    const char *folder;
    sigset_t old_mask;
    int interrupt; /* The signal, once one has come; nothing runs after it. */
    unsigned started_count;
} Workshop;

typedef struct {
    const char *program;      /* A path, or a name to look for. */
    const char *const *words; /* The arguments from 0 on, ending with NULL. */
    const char *input;        /* A file, or NULL for no input. */
    const char *directory;    /* NULL is the working directory. */
    double seconds;
} Launch;

/* A program that is running. */
typedef struct {
    GPid pid; /* 0 if it could not be started. */
    gint64 start, deadline;
    const char *output, *errors;
} Child;

typedef enum { RUN_EXITED, RUN_SIGNALLED, RUN_TIMED_OUT, RUN_NOT_STARTED } RunEnd;

typedef struct {
    RunEnd end;
    int code; /* The exit status or the signal. */
    double seconds;
    GString *output, *errors;
} Run;

/* On an error, says so and returns NULL. */
Workshop *workshop_open(void);
void workshop_close(Workshop *workshop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workshop, workshop_close)

const char *workshop_path(Workshop *workshop, const char *name);

/* Returns the file's path. On an error, says so and returns NULL. */
const char *workshop_write(Workshop *workshop, const char *name, const GString *text);

/* If the program cannot be started, says so. Each child must be finished before the workshop closes. */
Child workshop_start(Workshop *workshop, const Launch *launch);

/* Waits for the child until its deadline, and ends all that it started. */
Run workshop_finish(Workshop *workshop, const Child *child);

Run workshop_run(Workshop *workshop, const Launch *launch);
void run_clear(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* How the run ended, such as "exited with status 3". */
const char *run_ending(Workshop *workshop, const Run *run);
