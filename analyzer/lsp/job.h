/* Work in a child process, which sees the documents as they were when it started. The server stays responsive
 * meanwhile, can cancel it at any point, and survives its crash. */
#pragma once

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

/* Zeroed, it is idle. */
typedef struct {
    pid_t process;
    int pipe;
    GString *received;
} Job;

/* Runs in the child, and returns the job's answer, or NULL. */
typedef cJSON *JobWork(const void *context);

bool job_start(Job *job, JobWork *work, const void *context);

/* Reads from the pipe, which must be ready, and returns whether the job has ended. If so, `answer` is set for
 * the caller to free; it is NULL if the job gave none or crashed. */
bool job_read(Job *job, cJSON **answer);

/* Ends the job, if there is one. */
void job_cancel(Job *job);
