/* A hash table in an arena, for remembering the results of functions of three words. */
#pragma once

#include "ir/core/arena.h"

typedef struct {
    const void *first, *second;
    uint64_t third;
} TableKey;

typedef struct TableEntry TableEntry;

/* Empty when all but its arena is zeroed. */
typedef struct {
    Arena *arena;
    TableEntry *entries;
    uint32_t count, capacity;
} Table;

/* Returns NULL for a key that has no value. */
void *table_get(const Table *table, TableKey key);

/* Stores and returns `value`, which is not NULL. */
void *table_put(Table *table, TableKey key, void *value);

static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}
