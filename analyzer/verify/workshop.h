/* A temporary folder, and the programs that run in it. While one is open, an interrupt waits until the
 * running program is killed and the folder is gone. */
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
} Workshop;

typedef struct {
    const char *program;      /* A path, or a name to look for. */
    const char *const *words; /* The arguments from 0 on, ending with NULL. */
    const char *input;        /* A file, or NULL for no input. */
    const char *directory;    /* NULL is the working directory. */
    double seconds;
} Launch;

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

/* Runs a program and ends all that it started. If it cannot be started, says so. */
Run workshop_run(Workshop *workshop, const Launch *launch);
void run_clear(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* How the run ended, such as "exited with status 3". */
const char *run_ending(Workshop *workshop, const Run *run);
