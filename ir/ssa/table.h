/* A hash table in an arena, from two words to a number. It is on every value's path, where GHashTable's boxed
 * keys and indirect calls would double the cost of numbering. */
#pragma once

#include "ir/core/arena.h"

typedef struct {
    uint64_t first, second; /* `second` is never 0. */
} IrKey;

typedef struct {
    IrKey key;
    uint32_t item;
} IrTableEntry;

/* Empty when zeroed. */
typedef struct {
    IrTableEntry *entries;
    uint32_t count, capacity;
} IrTable;

/* Returns the key's item, which starts as 0. The pointer lasts until the next call. */
uint32_t *ir_table_slot(IrTable *table, Arena *arena, IrKey key);

/* Returns the key's item, or 0. */
uint32_t ir_table_find(const IrTable *table, IrKey key);

static inline uint64_t ir_key_pair(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}
