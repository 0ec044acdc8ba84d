/* Open addressing with linear probing; an entry without a value is free. */
#include "ir/flow/terms/table.h"

enum { FIRST_CAPACITY = 32 };

struct TableEntry {
    TableKey key;
    void *value;
};

static TableEntry *find(const Table *table, TableKey key) {
    uint64_t hash = hash_mix(hash_mix(hash_mix(0, (uintptr_t)key.first), (uintptr_t)key.second), key.third);
    for (;; hash++) {
        TableEntry *entry = &table->entries[hash & (table->capacity - 1)];
        if (!entry->value || (entry->key.first == key.first && entry->key.second == key.second &&
                              entry->key.third == key.third))
            return entry;
    }
}

static void grow(Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? 4 * old.capacity : FIRST_CAPACITY;
    table->entries = ARENA_ARRAY(table->arena, TableEntry, table->capacity);
    for (uint32_t n = 0; n < old.capacity; n++)
        if (old.entries[n].value)
            *find(table, old.entries[n].key) = old.entries[n];
}

void *table_get(const Table *table, TableKey key) {
    return table->count ? find(table, key)->value : NULL;
}

void *table_put(Table *table, TableKey key, void *value) {
    if (3 * table->count >= 2 * table->capacity)
        grow(table);
    TableEntry *entry = find(table, key);
    table->count += !entry->value;
    *entry = (TableEntry){key, value};
    return value;
}
