/* Translations from earlier runs. One is used only if the flags are the same, every file that was read has
 * the same bytes, and no file has appeared where clang looked for one in vain. Sizes and times play no part
 * in that. */
#pragma once

#include "analyzer/schedule/schedule.h"
#include "analyzer/schedule/store.h"

typedef struct UnitCache UnitCache;

UnitCache *unit_cache_new(const ScheduleRequest *request, Store *store);
void unit_cache_free(UnitCache *cache);

/* Returns the unit's translation, or NULL. */
GBytes *unit_cache_get(UnitCache *cache, const ScheduleUnit *unit);

/* Keeps a translation, which was read into `outcome`, unless a second try could come out otherwise.
 * `start_time` is when parsing began, in microseconds of the real-time clock. */
void unit_cache_put(UnitCache *cache, const ScheduleUnit *unit, ByteReader translation,
                    const UnitOutcome *outcome, int64_t start_time);
