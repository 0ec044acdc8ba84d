/* The results of one module's functions share a file, a bundle. A record in it is a fingerprint, a trace and
 * a result. A bundle also keeps some records that the last run had no use for, since edits get undone and
 * runs take different sets of files. */
#include "analyzer/schedule/result_cache.h"

#include "analyzer/schedule/result_codec.h"
#include "analyzer/schedule/seal.h"
#include "ir/flow/models.h"

enum { RECORDS_PER_TASK = 3, SPARE_RECORDS = 32 };

typedef struct Record {
    uint64_t fingerprint;
    const uint8_t *bytes; /* The trace and the result. */
    size_t size;
    const struct Record *next; /* With the same fingerprint, in its bundle. */
} Record;

typedef struct {
    uint64_t module_key;
    GBytes *bytes;
    VECTOR(const Record *) records;
    GHashTable *by_fingerprint;
    VECTOR(uint32_t) tasks;
    bool has_news;
} Bundle;

typedef struct {
    Bundle *bundle;
    const Record *record; /* Reused or new, once the task is done. */
} TaskEntry;

struct ResultCache {
    const Program *program;
    Store *store;
    Arena *arena;
    uint64_t settings_hash;
    VECTOR(Bundle *) bundles;
    TaskEntry *entries; /* By task. */
};

static void index_records(Bundle *bundle, Arena *arena) {
    ByteReader in = bytes_reader(g_bytes_get_data(bundle->bytes, NULL), g_bytes_get_size(bundle->bytes));
    while (in.next != in.end) {
        Record *record = ARENA_NEW(arena, Record);
        record->fingerprint = bytes_get_word(&in);
        record->bytes = bytes_get_block(&in, &record->size);
        record->next = g_hash_table_lookup(bundle->by_fingerprint, &record->fingerprint);
        g_hash_table_insert(bundle->by_fingerprint, &record->fingerprint, record);
        VECTOR_PUSH(arena, bundle->records, record);
    }
}

static Bundle *load_bundle(ResultCache *cache, uint64_t module_key) {
    Bundle *bundle = ARENA_NEW(cache->arena, Bundle);
    bundle->module_key = module_key;
    bundle->by_fingerprint = g_hash_table_new(g_int64_hash, g_int64_equal);
    bundle->bytes = store_get(cache->store, bytes_mix(cache->settings_hash, module_key));
    if (bundle->bytes)
        index_records(bundle, cache->arena);
    VECTOR_PUSH(cache->arena, cache->bundles, bundle);
    return bundle;
}

static uint64_t settings_hash(const ScheduleRequest *request) {
    uint64_t hash = bytes_mix(bytes_hash_string(build_identity), request->analysis.checks);
    return bytes_mix(hash, bytes_hash_string(models_identity(request->analysis.models)));
}

ResultCache *result_cache_open(const ScheduleRequest *request, const Program *program, Store *store) {
    Arena *arena = arena_new();
    ResultCache *cache = ARENA_NEW(arena, ResultCache);
    *cache = (ResultCache){.program = program,
                           .store = store,
                           .arena = arena,
                           .settings_hash = settings_hash(request),
                           .entries = ARENA_ARRAY(arena, TaskEntry, program_task_count(program))};
    g_autoptr(GHashTable) by_module = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (uint32_t task = 0; task < program_task_count(program); task++) {
        uint64_t module_key = program_task(program, task)->module_key;
        Bundle *bundle = g_hash_table_lookup(by_module, &module_key);
        if (!bundle) {
            bundle = load_bundle(cache, module_key);
            g_hash_table_insert(by_module, &bundle->module_key, bundle);
        }
        VECTOR_PUSH(arena, bundle->tasks, task);
        cache->entries[task].bundle = bundle;
    }
    return cache;
}

AnalysisResult *result_cache_get(ResultCache *cache, uint32_t task, ProgramView *view) {
    TaskEntry *entry = &cache->entries[task];
    uint64_t fingerprint = program_task_fingerprint(cache->program, task);
    for (const Record *record = g_hash_table_lookup(entry->bundle->by_fingerprint, &fingerprint); record;
         record = record->next) {
        ByteReader in = bytes_reader(record->bytes, record->size);
        AnalysisResult *result = program_trace_holds(view, &in) ? result_read(&in, view) : NULL;
        if (result) {
            entry->record = record;
            return result;
        }
    }
    return NULL;
}

void result_cache_put(ResultCache *cache, uint32_t task, ByteReader record) {
    Record *fresh = ARENA_NEW(cache->arena, Record);
    fresh->fingerprint = program_task_fingerprint(cache->program, task);
    fresh->size = (size_t)(record.end - record.next);
    fresh->bytes = arena_copy(cache->arena, record.next, fresh->size);
    cache->entries[task].record = fresh;
    cache->entries[task].bundle->has_news = true;
}

static void write_record(const Record *record, GString *out) {
    bytes_put_word(out, record->fingerprint);
    bytes_put_block(out, record->bytes, record->size);
}

/* The records of this run come first, so those that fall off the end are the longest unused. */
static void save_bundle(const ResultCache *cache, const Bundle *bundle) {
    g_autoptr(GString) envelope = seal_begin();
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < bundle->tasks.count; i++) {
        const Record *record = cache->entries[bundle->tasks.items[i]].record;
        if (record && g_hash_table_add(written, (void *)record))
            write_record(record, envelope);
    }
    uint32_t room = (RECORDS_PER_TASK - 1) * bundle->tasks.count + SPARE_RECORDS;
    for (uint32_t i = 0; i < bundle->records.count && room > 0; i++) {
        if (!g_hash_table_contains(written, bundle->records.items[i])) {
            write_record(bundle->records.items[i], envelope);
            room--;
        }
    }
    store_put(cache->store, bytes_mix(cache->settings_hash, bundle->module_key), envelope);
}

void result_cache_close(ResultCache *cache) {
    for (uint32_t i = 0; i < cache->bundles.count; i++) {
        const Bundle *bundle = cache->bundles.items[i];
        if (bundle->has_news)
            save_bundle(cache, bundle);
        g_hash_table_unref(bundle->by_fingerprint);
        g_bytes_unref(bundle->bytes);
    }
    arena_free(cache->arena);
}
