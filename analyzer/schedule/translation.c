/* Makes, writes and reads translations. */
#include "analyzer/schedule/translation.h"

#include "ir/core/paths.h"
#include "ir/core/serializer.h"

/* Had the other try come out differently, the choice between them might have too. */
static void adopt_inputs(FrontendResult *kept, const FrontendResult *other) {
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < kept->inputs.count; i++)
        g_hash_table_add(known, (void *)kept->inputs.items[i].path);
    for (uint32_t i = 0; i < other->inputs.count; i++) {
        const FrontendInput *input = &other->inputs.items[i];
        if (!g_hash_table_contains(known, input->path))
            VECTOR_PUSH(kept->arena, kept->inputs,
                        (FrontendInput){arena_string(kept->arena, input->path), input->is_system});
    }
    for (uint32_t i = 0; i < other->absent_paths.count; i++)
        VECTOR_PUSH(kept->arena, kept->absent_paths, arena_string(kept->arena, other->absent_paths.items[i]));
}

/* _GNU_SOURCE brings no missing header, mends no encoding and lifts no limit. */
static bool may_need_gnu_source(const FrontendResult *result) {
    for (uint32_t i = 0; i < result->errors.count; i++)
        if (result->errors.items[i].cause != FRONTEND_COMPILE_ERROR &&
            result->errors.items[i].cause != FRONTEND_UNSUPPORTED)
            return false;
    return result->errors.count > 0 || result->has_implicit_declarations;
}

static uint64_t badness(const FrontendResult *result) {
    return 2 * (uint64_t)result->errors.count + result->has_implicit_declarations;
}

static FrontendResult *translate_with(Frontend *frontend, const FrontendRequest *request, unsigned retries) {
    g_autoptr(GPtrArray) flags = g_ptr_array_new();
    for (uint32_t i = 0; i < request->flag_count; i++)
        g_ptr_array_add(flags, (void *)request->flags[i]);
    if (retries & RETRY_WITH_GNU_SOURCE)
        g_ptr_array_add(flags, "-D_GNU_SOURCE");
    if (retries & RETRY_WITHOUT_CONFIG)
        g_ptr_array_add(flags, "-UHAVE_CONFIG_H");
    FrontendRequest again = *request;
    again.flags = (const char *const *)flags->pdata;
    again.flag_count = flags->len;
    return frontend_translate(frontend, &again);
}

/* A config.h is given up only to make a file compile. */
static bool is_worth_trying(const FrontendResult *best, unsigned retries) {
    return retries & RETRY_WITHOUT_CONFIG ? best->module && best->errors.count > 0
                                          : may_need_gnu_source(best);
}

static bool is_improvement(const FrontendResult *result, const FrontendResult *best, unsigned retries) {
    return result->module &&
           (retries & RETRY_WITHOUT_CONFIG ? result->errors.count == 0 : badness(result) < badness(best));
}

FrontendResult *translate_with_retries(Frontend *frontend, const FrontendRequest *request, unsigned allowed,
                                       unsigned *used) {
    FrontendResult *best = frontend_translate(frontend, request);
    *used = 0;
    for (unsigned retries = 1; retries <= RETRY_ALL; retries++) {
        if (retries & ~allowed || !is_worth_trying(best, retries))
            continue;
        FrontendResult *result = translate_with(frontend, request, retries);
        FrontendResult *other = result;
        if (is_improvement(result, best, retries)) {
            other = best;
            best = result;
            *used = retries;
        }
        adopt_inputs(best, other);
        frontend_result_free(other);
    }
    return best;
}

static void write_file(const char *path, Dependence dependence, const char *root, GString *out) {
    bytes_put_string(out, path_within(root, path));
    bytes_put_number(out, dependence);
}

static void write_place(const char *path, uint32_t line, uint32_t column, const char *root, GString *out) {
    bytes_put_string(out, path_within(root, path));
    bytes_put_number(out, line);
    bytes_put_number(out, column);
}

static void write_failures(const FrontendResult *result, const char *root, GString *out) {
    bytes_put_number(out, result->errors.count);
    for (uint32_t i = 0; i < result->errors.count; i++) {
        const FrontendError *error = &result->errors.items[i];
        bytes_put_number(out, error->cause);
        bytes_put_string(out, error->message);
        write_place(error->path, error->line, error->column, root, out);
        bytes_put_string(out, error->header);
        bytes_put_number(out, error->is_angled);
    }
    bytes_put_number(out, result->skipped.count);
    for (uint32_t i = 0; i < result->skipped.count; i++) {
        const FrontendSkip *skip = &result->skipped.items[i];
        bytes_put_string(out, skip->name);
        write_place(skip->path, skip->line, 1, root, out);
        bytes_put_number(out, skip->error);
    }
}

void translation_write(const FrontendResult *result, unsigned used_retries, const char *root, GString *out) {
    for (uint32_t i = 0; i < result->inputs.count; i++) {
        const FrontendInput *input = &result->inputs.items[i];
        write_file(input->path, input->is_system ? DEPENDS_ON_SYSTEM_HEADER : DEPENDS_ON_SOURCE, root, out);
    }
    for (uint32_t i = 0; i < result->absent_paths.count; i++)
        write_file(result->absent_paths.items[i], DEPENDS_ON_ABSENCE, root, out);
    bytes_put_string(out, NULL);
    write_failures(result, root, out);
    bytes_put_number(out, used_retries);
    if (result->module)
        ir_module_write(result->module, root, out);
}

const char *translation_next_file(ByteReader *in, Dependence *dependence) {
    const char *path = bytes_get_optional_string(in);
    if (path)
        *dependence = (Dependence)bytes_get_below(in, DEPENDENCE_COUNT);
    return path;
}

static Place read_place(ByteReader *in, const char *root) {
    Place place = {.path = path_restored(root, bytes_get_string(in))};
    place.line = place.end_line = bytes_get_32(in);
    place.column = place.end_column = bytes_get_32(in);
    return place;
}

static void read_failures(ByteReader *in, const char *root, Arena *arena, UnitOutcome *outcome) {
    for (uint32_t left = bytes_get_count(in); left > 0 && !in->failed; left--) {
        Failure failure = {.cause = (FailureCause)bytes_get_below(in, FAILURE_CAUSE_COUNT)};
        failure.message = arena_string(arena, bytes_get_string(in));
        failure.place = read_place(in, root);
        const char *header = bytes_get_optional_string(in);
        failure.header = header ? arena_string(arena, header) : NULL;
        failure.is_angled = bytes_get_below(in, 2);
        VECTOR_PUSH(arena, outcome->failures, failure);
    }
    for (uint32_t left = bytes_get_count(in); left > 0 && !in->failed; left--) {
        SkippedFunction skip = {.name = arena_string(arena, bytes_get_string(in))};
        skip.place = read_place(in, root);
        skip.failure = bytes_get_below(in, outcome->failures.count);
        VECTOR_PUSH(arena, outcome->skipped, skip);
    }
}

char *translation_read(ByteReader in, const char *root, Arena *arena, UnitOutcome *outcome,
                       IrModule **module) {
    UnitOutcome read = {0};
    Dependence dependence;
    for (const char *path; (path = translation_next_file(&in, &dependence)) != NULL;)
        if (dependence == DEPENDS_ON_SOURCE)
            VECTOR_PUSH(arena, read.inputs, path_restored(root, path));
    read_failures(&in, root, arena, &read);
    read.used_retries = bytes_get_below(&in, RETRY_ALL + 1);
    read.has_module = in.next != in.end;
    bool is_sound = !in.failed && (read.has_module || read.failures.count > 0);
    char *error = is_sound ? NULL : g_strdup("its list of files and errors is damaged");
    *module = read.has_module ? ir_module_read(in.next, (size_t)(in.end - in.next), root, &error) : NULL;
    *outcome = error ? (UnitOutcome){0} : read;
    return error;
}
