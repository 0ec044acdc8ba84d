/* Open addressing with linear probing. */
#include "ir/ssa/table.h"

enum { FIRST_CAPACITY = 32, GROWTH = 4 };

static IrTableEntry *probe(const IrTable *table, IrKey key) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = (key.first ^ key.second * golden_ratio) * golden_ratio;
    hash = (hash ^ hash >> 32) * golden_ratio;
    for (uint32_t at = (uint32_t)(hash >> 32);; at++) {
        IrTableEntry *entry = &table->entries[at & (table->capacity - 1)];
        if (entry->key.second == 0 || (entry->key.first == key.first && entry->key.second == key.second))
            return entry;
    }
}

static void grow(IrTable *table, Arena *arena) {
    IrTable old = *table;
    table->capacity = old.capacity ? old.capacity * GROWTH : FIRST_CAPACITY;
    table->entries = ARENA_ARRAY(arena, IrTableEntry, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key.second != 0)
            *probe(table, old.entries[i].key) = old.entries[i];
}

uint32_t *ir_table_slot(IrTable *table, Arena *arena, IrKey key) {
    if (table->count >= table->capacity / 4 * 3)
        grow(table, arena);
    IrTableEntry *entry = probe(table, key);
    table->count += entry->key.second == 0;
    entry->key = key;
    return &entry->item;
}

uint32_t ir_table_find(const IrTable *table, IrKey key) {
    return table->count == 0 ? 0 : probe(table, key)->item;
}
