/* A line on a terminal that tells how far a long run has come. */
#pragma once

#include "analyzer/schedule/schedule.h"

typedef struct {
    int64_t next_time; /* Nothing is shown before it. */
    bool is_shown;
} Progress;

/* Whether a person is watching the descriptor, on a terminal that knows escape sequences. */
bool is_terminal(int descriptor);

Progress progress_start(void);

/* Its context is a Progress. */
ScheduleProgress progress_show;

void progress_erase(const Progress *progress);
