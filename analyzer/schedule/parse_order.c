/* A worker keeps only a few sets of headers compiled, so files with the same flags and folder go together.
 * Files that are a large share of the work go before all those, so that no core is left idle at the end. */
#include "analyzer/schedule/parse_order.h"

#include "ir/core/bytes.h"

#include <sys/stat.h>

/* A file is large if fewer than so many like it would make up a worker's share. */
enum { LARGE_FILES_PER_WORKER = 16 };

ParseJob parse_job_of(const ScheduleRequest *request, uint32_t unit) {
    const ScheduleUnit *source = &request->units[unit];
    g_autofree char *folder = g_path_get_dirname(source->path);
    struct stat status;
    ParseJob job = {.unit = unit,
                    .size = stat(source->path, &status) == 0 ? (uint64_t)status.st_size : 0,
                    .kin = bytes_mix(bytes_hash_string(folder), bytes_hash_string(source->directory))};
    for (const char *const *flag = source->flags; *flag; flag++)
        job.kin = bytes_mix(job.kin, bytes_hash_string(*flag));
    return job;
}

static int compare_jobs(const void *left, const void *right, void *large_size) {
    const ParseJob *a = left;
    const ParseJob *b = right;
    if (a->kin != b->kin && MAX(a->size, b->size) <= *(const uint64_t *)large_size)
        return a->kin < b->kin ? -1 : 1;
    return (a->size < b->size) - (a->size > b->size);
}

void parse_jobs_sort(GArray *jobs, unsigned workers) {
    uint64_t total = 0;
    for (unsigned i = 0; i < jobs->len; i++)
        total += g_array_index(jobs, ParseJob, i).size;
    uint64_t large_size = total / workers / LARGE_FILES_PER_WORKER;
    g_array_sort_with_data(jobs, compare_jobs, &large_size);
}
