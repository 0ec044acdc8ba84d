/* Work in a child process, which sees the documents as they were when it started. The server stays responsive
 * meanwhile, can cancel it at any point, and survives its crash. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

/* Zeroed, it is idle. */
typedef struct {
    pid_t process;
    int pipe;
    GString *received;
    int64_t start_time;
} Job;

/* Runs in the child, and writes framed messages to `descriptor`. */
typedef void JobWork(void *context, int descriptor);

bool job_start(Job *job, JobWork *work, void *context);

typedef enum { JOB_RUNNING, JOB_DONE, JOB_CRASHED } JobState;

/* Reads from the pipe, which must be ready, and moves the whole messages to `outbox`. */
JobState job_forward(Job *job, GString *outbox);

/* Ends the job, if there is one, and drops what it has not yet delivered. */
void job_cancel(Job *job);
