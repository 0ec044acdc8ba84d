/* The child's side of workers.h. The parent sends a job's number, and the child answers with a header and a
 * reply. */
#pragma once

#include "analyzer/schedule/workers.h"

typedef struct {
    uint64_t size;
    uint64_t is_last; /* The child takes no more jobs. */
} ReplyHeader;

enum { WORKER_EXIT_OUT_OF_MEMORY = 86 };

/* Serves jobs from `channel`, and exits as soon as `lifeline`, which nobody writes to, is closed. */
_Noreturn void worker_serve(const WorkerPlan *plan, int channel, int lifeline);

/* Returns false if the other end is gone. */
bool worker_send(int channel, const void *bytes, size_t size);
