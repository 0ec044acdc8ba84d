/* An entry holds a hash of the state of all the files that its translation depends on, and the
 * translation. */
#include "analyzer/schedule/unit_cache.h"

#include "analyzer/schedule/seal.h"
#include "analyzer/schedule/translation.h"
#include "ir/core/paths.h"

#include <string.h>
#include <sys/stat.h>

/* The clock of file times may lag the real one by a tick of the kernel. */
enum { FILE_CLOCK_MICROSECONDS = 10000 };

/* Each file is looked at once in a run. */
typedef struct {
    const char *path; /* Absolute. */
    bool exists, is_buffer, is_hashed;
    int64_t change_time;
    uint64_t hash; /* 0 if it cannot be read. */
} FileState;

struct UnitCache {
    const ScheduleRequest *request;
    Store *store;
    Arena *arena;
    GHashTable *files; /* From a path as it is stored to its FileState. */
    uint64_t parser_hash;
};

/* In microseconds; -1 if there is no such file. No program can set this time back. */
static int64_t change_time(const char *path) {
    struct stat status;
    return stat(path, &status) == 0
               ? (int64_t)status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000
               : -1;
}

static FileState *file_state(UnitCache *cache, const char *stored) {
    FileState *state = g_hash_table_lookup(cache->files, stored);
    if (state)
        return state;
    stored = arena_string(cache->arena, stored);
    state = ARENA_NEW(cache->arena, FileState);
    state->path = path_restored(cache->request->root, stored);
    state->change_time = change_time(state->path);
    state->exists = state->change_time >= 0;
    g_hash_table_insert(cache->files, (void *)stored, state);
    return state;
}

static uint64_t contents_hash(FileState *state) {
    if (!state->is_hashed) {
        g_autoptr(GBytes) bytes = read_regular_file(state->path);
        state->hash = bytes ? bytes_hash(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : 0;
        state->is_hashed = true;
    }
    return state->hash;
}

/* All that changes what libclang does, other than flags and files. */
static uint64_t parser_hash(void) {
    g_autofree char *version = frontend_version();
    const char *parts[] = {build_identity, version, frontend_builtin_headers(), g_getenv("CPATH"),
                           g_getenv("C_INCLUDE_PATH")};
    uint64_t hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        hash = bytes_mix(hash, parts[i] ? bytes_hash_string(parts[i]) : 0);
    return hash;
}

UnitCache *unit_cache_new(const ScheduleRequest *request, Store *store) {
    Arena *arena = arena_new();
    UnitCache *cache = ARENA_NEW(arena, UnitCache);
    *cache = (UnitCache){request, store, arena, g_hash_table_new(g_str_hash, g_str_equal), parser_hash()};
    for (uint32_t i = 0; i < request->buffer_count; i++) {
        const FrontendBuffer *buffer = &request->buffers[i];
        FileState *state = file_state(cache, path_within(request->root, buffer->path));
        state->exists = state->is_buffer = state->is_hashed = true;
        state->hash = bytes_hash(buffer->text, buffer->size);
    }
    return cache;
}

void unit_cache_free(UnitCache *cache) {
    g_hash_table_unref(cache->files);
    arena_free(cache->arena);
}

/* Hashes a flag or a path, with a mark in place of the root. A macro's value may end up in the program, so it
 * stays. */
static uint64_t movable_hash(const UnitCache *cache, const char *text) {
    const char *root = cache->request->root;
    const char *found = strchr(text, '/');
    size_t length = strlen(root);
    bool is_path = found && !memchr(text, '"', (size_t)(found - text)) && !g_str_has_prefix(text, "-D");
    if (!is_path || strncmp(found, root, length) != 0 || (found[length] != '/' && found[length] != '\0'))
        return bytes_hash_string(text);
    return bytes_mix(bytes_hash(text, (size_t)(found - text)), bytes_hash_string(found + length));
}

static uint64_t with_flags(const UnitCache *cache, uint64_t hash, const char *const *flags) {
    for (; *flags; flags++)
        hash = bytes_mix(hash, movable_hash(cache, *flags));
    return bytes_mix(hash, 0);
}

/* The main file's contents are in the key, so its versions on several branches live side by side. */
static uint64_t unit_key(UnitCache *cache, const ScheduleUnit *unit) {
    uint64_t key = bytes_mix(cache->parser_hash, movable_hash(cache, unit->path));
    key = bytes_mix(key, movable_hash(cache, unit->directory));
    key = bytes_mix(with_flags(cache, key, unit->flags), unit->retries);
    return bytes_mix(key, contents_hash(file_state(cache, path_within(cache->request->root, unit->path))));
}

/* A source outside the root may have been reached by a relative path, which leads elsewhere from another
 * root. */
static uint64_t files_hash(UnitCache *cache, ByteReader translation) {
    uint64_t hash = 0;
    Dependence dependence;
    for (const char *path; (path = translation_next_file(&translation, &dependence)) != NULL;) {
        FileState *state = file_state(cache, path);
        hash = bytes_mix(hash, dependence == DEPENDS_ON_ABSENCE ? state->exists : contents_hash(state));
        if (dependence == DEPENDS_ON_SOURCE && path[0] == '/')
            hash = bytes_mix(hash, bytes_hash_string(cache->request->root));
    }
    return hash;
}

GBytes *unit_cache_get(UnitCache *cache, const ScheduleUnit *unit) {
    g_autoptr(GBytes) entry = store_get(cache->store, unit_key(cache, unit));
    if (!entry)
        return NULL;
    size_t size = g_bytes_get_size(entry);
    ByteReader in = bytes_reader(g_bytes_get_data(entry, NULL), size);
    uint64_t expected = bytes_get_word(&in);
    if (in.failed || files_hash(cache, in) != expected)
        return NULL;
    return g_bytes_new_from_bytes(entry, sizeof expected, size - sizeof expected);
}

static bool stood_still(const FileState *state, int64_t start_time) {
    return state->is_buffer || (state->hash && state->change_time + FILE_CLOCK_MICROSECONDS <= start_time &&
                                change_time(state->path) == state->change_time);
}

/* Whether the states that this run has noted are those that the parser saw. */
static bool files_stood_still(UnitCache *cache, ByteReader translation, int64_t start_time) {
    Dependence dependence;
    for (const char *path; (path = translation_next_file(&translation, &dependence)) != NULL;) {
        const FileState *state = file_state(cache, path);
        if (dependence == DEPENDS_ON_ABSENCE ? state->exists : !stood_still(state, start_time))
            return false;
    }
    return true;
}

/* Only errors that the files and the flags alone decide, and that would read the same in another checkout. */
static bool failures_will_repeat(const UnitCache *cache, const UnitOutcome *outcome) {
    for (uint32_t i = 0; i < outcome->failures.count; i++) {
        const Failure *failure = &outcome->failures.items[i];
        bool is_in_source = failure->cause == FAILURE_MISSING_HEADER ||
                            failure->cause == FAILURE_COMPILE_ERROR || failure->cause == FAILURE_UNSUPPORTED;
        if (!is_in_source || strstr(failure->message, cache->request->root))
            return false;
    }
    return outcome->has_module;
}

void unit_cache_put(UnitCache *cache, const ScheduleUnit *unit, ByteReader translation,
                    const UnitOutcome *outcome, int64_t start_time) {
    uint64_t hash = files_hash(cache, translation);
    if (!failures_will_repeat(cache, outcome) || !files_stood_still(cache, translation, start_time))
        return;
    g_autoptr(GString) envelope = seal_begin();
    bytes_put_word(envelope, hash);
    g_string_append_len(envelope, (const char *)translation.next, translation.end - translation.next);
    store_put(cache->store, unit_key(cache, unit), envelope);
}
