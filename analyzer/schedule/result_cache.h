/* Results of analyses from earlier runs. One is used if the function's fingerprint is the same, and so is the
 * answer to each question that the analysis asked about the rest of the program. */
#pragma once

#include "analyzer/schedule/schedule.h"
#include "analyzer/schedule/store.h"
#include "ir/link/linker.h"

typedef struct ResultCache ResultCache;

ResultCache *result_cache_open(const ScheduleRequest *request, const Program *program, Store *store);

/* Writes what is new, and frees the cache. */
void result_cache_close(ResultCache *cache);

/* Returns NULL on a miss. Threads may call it at once for different tasks. */
AnalysisResult *result_cache_get(ResultCache *cache, uint32_t task, ProgramView *view);

/* Keeps a copy of `record`, which is a trace followed by a result. */
void result_cache_put(ResultCache *cache, uint32_t task, ByteReader record);
