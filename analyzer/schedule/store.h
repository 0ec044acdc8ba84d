/* The cache's folder: sealed entries under 64-bit keys. Whatever goes wrong is a miss, and is never reported.
 * Entries appear by renaming, so runs may share the folder with no lock. One thread uses a store at a
 * time. */
#pragma once

#include "ir/core/bytes.h"

typedef struct Store Store;

/* The folder is made on the first write. */
Store *store_open(const char *folder, uint64_t most_bytes);

/* Deletes the entries that were used least recently, where this run's writes have passed the bound. */
void store_close(Store *store);

/* Returns the entry's contents, or NULL. */
GBytes *store_get(Store *store, uint64_t key);

/* Closes and writes an envelope from seal_begin. */
void store_put(Store *store, uint64_t key, GString *envelope);
