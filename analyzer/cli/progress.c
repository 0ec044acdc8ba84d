/* The progress line. A short run shows none. */
#include "analyzer/cli/progress.h"

#include <stdio.h>
#include <unistd.h>

enum { FIRST_DELAY = 500 * G_TIME_SPAN_MILLISECOND, INTERVAL = 100 * G_TIME_SPAN_MILLISECOND };

bool is_terminal(int descriptor) {
    return isatty(descriptor) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

Progress progress_start(void) {
    return (Progress){.next_time =
                          is_terminal(STDERR_FILENO) ? g_get_monotonic_time() + FIRST_DELAY : INT64_MAX};
}

void progress_show(void *context, SchedulePhase phase, uint32_t done, uint32_t total) {
    Progress *progress = context;
    int64_t now = g_get_monotonic_time();
    if (now < progress->next_time)
        return;
    *progress = (Progress){.next_time = now + INTERVAL, .is_shown = true};
    bool is_parsing = phase == SCHEDULE_PARSING;
    (void)fprintf(stderr, "\r%s %u of %u %s\033[K", is_parsing ? "Parsed" : "Analysed", done, total,
                  is_parsing ? "files" : "functions");
}

void progress_erase(const Progress *progress) {
    if (progress->is_shown)
        (void)fputs("\r\033[K", stderr);
}
