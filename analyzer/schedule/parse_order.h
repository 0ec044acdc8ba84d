/* The order in which files are parsed. It decides only how long that takes. */
#pragma once

#include "analyzer/schedule/schedule.h"

typedef struct {
    uint32_t unit;
    uint64_t size; /* Of the main file. */
    uint64_t kin;  /* Equal for the files that may share compiled headers. */
} ParseJob;

ParseJob parse_job_of(const ScheduleRequest *request, uint32_t unit);

/* Sorts an array of ParseJob for so many workers. */
void parse_jobs_sort(GArray *jobs, unsigned workers);
