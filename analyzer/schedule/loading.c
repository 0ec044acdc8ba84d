/* A ".ssa" file is a sealed envelope with the root that it was compiled under, and a translation. */
#include "analyzer/schedule/loading.h"

#include "analyzer/schedule/parse_order.h"
#include "analyzer/schedule/seal.h"
#include "analyzer/schedule/translation.h"
#include "analyzer/schedule/unit_cache.h"
#include "ir/core/paths.h"

#include <errno.h>

enum { FILE_SECONDS = 20, SECONDS_PER_MEBIBYTE = 10 };

typedef struct {
    const ScheduleRequest *request;
    ScheduleOutcome *outcome;
    IrModule **modules;
    GBytes **compiled;
    UnitCache *cache;
    Frontend *frontend;
    GArray *jobs; /* Of ParseJob. */
    uint32_t done;
} Loader;

static void count_done(Loader *loader) {
    const ScheduleRequest *request = loader->request;
    loader->done++;
    if (request->progress)
        request->progress(request->progress_context, SCHEDULE_PARSING, loader->done, request->unit_count);
}

static void fail_unit(Loader *loader, uint32_t unit, FailureCause cause, const char *message) {
    Arena *arena = loader->outcome->arena;
    Failure failure = {.cause = cause,
                       .message = arena_string(arena, message),
                       .place.path = g_ref_string_new_intern(loader->request->units[unit].path)};
    VECTOR_PUSH(arena, loader->outcome->units[unit].failures, failure);
}

static char *adopt(Loader *loader, uint32_t unit, ByteReader translation, const char *root) {
    return translation_read(translation, root, loader->outcome->arena, &loader->outcome->units[unit],
                            &loader->modules[unit]);
}

static void keep_compiled(Loader *loader, uint32_t unit, ByteReader translation) {
    if (!loader->compiled || loader->outcome->units[unit].failures.count > 0)
        return;
    GString *envelope = seal_begin();
    bytes_put_string(envelope, loader->request->root);
    g_string_append_len(envelope, (const char *)translation.next, translation.end - translation.next);
    seal_close(envelope);
    g_bytes_unref(*loader->compiled);
    *loader->compiled = g_string_free_to_bytes(envelope);
}

/* A module from another machine, or from a sandbox that is gone, describes the checkout at hand. */
static const char *choose_root(const Loader *loader, const char *recorded, ByteReader translation) {
    Dependence dependence;
    const char *source = translation_next_file(&translation, &dependence);
    bool is_there = source && g_file_test(path_restored(recorded, source), G_FILE_TEST_EXISTS);
    return is_there ? recorded : loader->request->root;
}

static void load_module_file(Loader *loader, uint32_t unit) {
    g_autoptr(GBytes) bytes = read_regular_file(loader->request->units[unit].path);
    if (!bytes) {
        fail_unit(loader, unit, FAILURE_UNREADABLE,
                  errno == EINVAL ? "not a regular file" : g_strerror(errno));
        return;
    }
    ByteReader contents;
    const char *problem = seal_open(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &contents);
    if (!problem) {
        const char *recorded = bytes_get_string(&contents);
        g_autofree char *error = adopt(loader, unit, contents, choose_root(loader, recorded, contents));
        problem = error ? arena_printf(loader->outcome->arena, "the module is damaged: %s", error) : NULL;
    }
    if (problem)
        fail_unit(loader, unit, FAILURE_BAD_MODULE, problem);
    else
        keep_compiled(loader, unit, contents);
}

static bool load_from_cache(Loader *loader, uint32_t unit) {
    g_autoptr(GBytes) bytes =
        loader->cache ? unit_cache_get(loader->cache, &loader->request->units[unit]) : NULL;
    if (!bytes)
        return false;
    ByteReader translation = bytes_reader(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autofree char *error = adopt(loader, unit, translation, loader->request->root);
    if (error)
        return false;
    loader->outcome->statistics.units_cached++;
    keep_compiled(loader, unit, translation);
    return true;
}

static uint32_t unit_of(const Loader *loader, uint32_t job) {
    return g_array_index(loader->jobs, ParseJob, job).unit;
}

static bool has_job(void *context, uint32_t job) {
    return job < ((const Loader *)context)->jobs->len;
}

static unsigned allowed_seconds(void *context, uint32_t job) {
    const Loader *loader = context;
    return FILE_SECONDS +
           (unsigned)(SECONDS_PER_MEBIBYTE * g_array_index(loader->jobs, ParseJob, job).size >> 20);
}

static bool has_crashed(const FrontendResult *result) {
    for (uint32_t i = 0; i < result->errors.count; i++)
        if (result->errors.items[i].cause == FRONTEND_CRASH)
            return true;
    return false;
}

/* The prefix map keeps the root out of __FILE__, and so out of the module. */
static bool parse_in_worker(void *context, uint32_t job, GString *reply) {
    const Loader *loader = context;
    const ScheduleRequest *request = loader->request;
    const ScheduleUnit *unit = &request->units[unit_of(loader, job)];
    g_autofree char *prefix_map = g_strdup_printf("-fmacro-prefix-map=%s/=", request->root);
    g_autoptr(GPtrArray) flags = g_ptr_array_new();
    g_ptr_array_add(flags, prefix_map);
    for (const char *const *flag = unit->flags; *flag; flag++)
        g_ptr_array_add(flags, (void *)*flag);
    FrontendRequest wanted = {.path = unit->path,
                              .directory = unit->directory,
                              .flags = (const char *const *)flags->pdata,
                              .flag_count = flags->len,
                              .buffers = request->buffers,
                              .buffer_count = request->buffer_count,
                              .mode = FRONTEND_LINT,
                              .wants_absent_paths = loader->cache != NULL};
    unsigned used_retries;
    FrontendResult *result = translate_with_retries(loader->frontend, &wanted, unit->retries, &used_retries);
    translation_write(result, used_retries, request->root, reply);
    bool is_fit = !has_crashed(result);
    frontend_result_free(result);
    return is_fit;
}

static void receive(void *context, uint32_t job, const char *reply, size_t size, int64_t start_time) {
    Loader *loader = context;
    uint32_t unit = unit_of(loader, job);
    ByteReader translation = bytes_reader(reply, size);
    g_autofree char *error = adopt(loader, unit, translation, loader->request->root);
    if (error)
        fail_unit(loader, unit, FAILURE_CRASH,
                  arena_printf(loader->outcome->arena, "its IR is malformed: %s", error));
    else if (loader->cache)
        unit_cache_put(loader->cache, &loader->request->units[unit], translation,
                       &loader->outcome->units[unit], start_time);
    keep_compiled(loader, unit, translation);
    count_done(loader);
}

static void lose(void *context, uint32_t job, WorkerLoss loss, const char *message) {
    fail_unit(context, unit_of(context, job), failure_of_loss(loss), message);
    count_done(context);
}

static void parse_jobs(Loader *loader) {
    unsigned workers = MIN(loader->request->jobs, loader->jobs->len);
    parse_jobs_sort(loader->jobs, workers);
    loader->frontend = frontend_new();
    workers_run(&(WorkerPlan){.activity = "parsing",
                              .processes = workers,
                              .limits = WORKER_LIMITS,
                              .context = loader,
                              .has_job = has_job,
                              .allowed_seconds = allowed_seconds,
                              .work = parse_in_worker,
                              .receive = receive,
                              .lose = lose});
    frontend_free(loader->frontend);
    loader->outcome->statistics.units_parsed = loader->jobs->len;
}

static void load_or_defer(Loader *loader, uint32_t unit) {
    const char *path = loader->request->units[unit].path;
    if (g_str_has_suffix(path, ".ssa")) {
        load_module_file(loader, unit);
    } else if (!load_from_cache(loader, unit)) {
        ParseJob job = parse_job_of(loader->request, unit);
        g_array_append_val(loader->jobs, job);
        return;
    }
    count_done(loader);
}

void load_units(const ScheduleRequest *request, Store *store, ScheduleOutcome *outcome, IrModule **modules,
                GBytes **compiled) {
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(ParseJob));
    Loader loader = {.request = request,
                     .outcome = outcome,
                     .modules = modules,
                     .compiled = compiled,
                     .cache = store ? unit_cache_new(request, store) : NULL,
                     .jobs = jobs};
    for (uint32_t unit = 0; unit < request->unit_count; unit++)
        load_or_defer(&loader, unit);
    if (jobs->len > 0)
        parse_jobs(&loader);
    if (loader.cache)
        unit_cache_free(loader.cache);
}
