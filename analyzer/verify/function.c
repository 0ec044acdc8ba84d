/* Verification of one function on generated inputs.
 *
 * Two builds by `cc` decide which inputs count: one has sanitizers and fills uninitialized variables with a
 * pattern, the other fills them with zeros. An input is left out if either crashes or runs long, or if they
 * disagree. */
#include "analyzer/verify/harness.h"
#include "analyzer/verify/verify.h"

#include <string.h>

/* Of processor time for one call: in the sanitized build, and in the others, which then have time to
 * spare. */
#define SCREENING_MILLISECONDS "50"
#define COMPARING_MILLISECONDS "2000"

#define SANITIZERS "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"

/* A file may mention functions that it never calls on the way, and that no given file defines. */
#define LINK_FLAGS "-no-pie", "-Wl,--unresolved-symbols=ignore-all,--wrap=free,--wrap=realloc"

#define RENAMED_MAIN "ssalint_main"

enum { SHOWN_INPUT_LINES = 12 };

typedef struct {
    unsigned number;
    GString *record; /* What the reference printed. */
} Input;

static void clear_input(void *data) {
    const Input *input = data;
    if (input->record)
        g_string_free(input->record, true);
}

/* Returns the record of each input, as far as the driver came in time, or NULL if it could not run. */
static GPtrArray *run_driver(Verification *job, const char *program, const char *milliseconds,
                             const GArray *inputs) {
    Arena *arena = job->workshop->arena;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "program", arena_printf(arena, "%u", (unsigned)job->seed), milliseconds,
                            NULL);
    for (unsigned n = 0; n < inputs->len; n++)
        g_strv_builder_add(builder, arena_printf(arena, "%u", g_array_index(inputs, Input, n).number));
    g_auto(GStrv) words = g_strv_builder_end(builder);
    Launch launch = {program, (const char *const *)words, .directory = job->workshop->folder,
                     .seconds = job->seconds};
    g_auto(Run) run = workshop_run(job->workshop, &launch);
    if (run.end != RUN_TIMED_OUT && (run.end != RUN_EXITED || run.code != 0)) {
        if (run.end != RUN_NOT_STARTED)
            complain("cannot tell: the test driver %s: %s", run_ending(job->workshop, &run),
                     g_strchomp(run.errors->str));
        return NULL;
    }
    GPtrArray *records = g_ptr_array_new_with_free_func(free_text);
    const char *start = run.output->str;
    const char *limit = start + run.output->len;
    for (const char *end = NULL; (end = find_text(start, (size_t)(limit - start), END_OF_RECORD));
         start = end + strlen(END_OF_RECORD))
        g_ptr_array_add(records, g_string_new_len(start, end - start));
    return records;
}

/* Keeps the inputs on which this build ends well, and as the one before it did. */
static bool screen(Verification *job, const char *program, const char *milliseconds, GArray *inputs) {
    g_autoptr(GPtrArray) records = run_driver(job, program, milliseconds, inputs);
    for (unsigned n = inputs->len; records && n-- > 0;) {
        Input *input = &g_array_index(inputs, Input, n);
        const GString *record = n < records->len ? records->pdata[n] : NULL;
        if (!record || find_text(record->str, record->len, "\nended by signal ") ||
            (input->record && !g_string_equal(input->record, record)))
            g_array_remove_index(inputs, n);
        else if (!input->record)
            input->record = g_string_new_len(record->str, (gssize)record->len);
    }
    return records;
}

/* Inputs that came out alike count once. */
static void drop_repeats(GArray *inputs) {
    g_autoptr(GHashTable) seen = g_hash_table_new((GHashFunc)g_string_hash, (GEqualFunc)g_string_equal);
    for (unsigned n = 0; n < inputs->len;) {
        GString *record = g_array_index(inputs, Input, n).record;
        if (g_hash_table_contains(seen, record)) {
            g_array_remove_index(inputs, n);
        } else {
            g_hash_table_add(seen, record);
            n++;
        }
    }
}

static void report_difference(Verification *job, const Input *input, const GString *ours) {
    report_line(job, "The builds of '%s' differ on input %u of seed %d.", job->function, input->number,
                job->seed);
    g_auto(GStrv) lines = g_strsplit(input->record->str, "\n", SHOWN_INPUT_LINES + 1);
    for (int n = 0; n < SHOWN_INPUT_LINES && lines[n] && g_str_has_prefix(lines[n], "given "); n++)
        report_line(job, "  %.200s", lines[n]);
    if (!report_wrong_fact(job, ours))
        report_first_difference(job, "The outcome", input->record, ours);
}

static ExitStatus compare(Verification *job, const char *program, GArray *inputs) {
    unsigned left_out = (unsigned)job->input_count - inputs->len;
    drop_repeats(inputs);
    if (inputs->len == 0)
        return complain(
            "cannot tell: 0 inputs compared; on all %u, cc's build of '%s' has undefined behaviour, "
            "crashes, runs long or does not repeat itself",
            left_out, job->function);
    g_autoptr(GPtrArray) records = run_driver(job, program, COMPARING_MILLISECONDS, inputs);
    if (!records)
        return STATUS_TROUBLE;
    for (unsigned n = 0; n < MIN(records->len, inputs->len); n++) {
        if (!g_string_equal(g_array_index(inputs, Input, n).record, records->pdata[n])) {
            report_difference(job, &g_array_index(inputs, Input, n), records->pdata[n]);
            return STATUS_FINDINGS;
        }
    }
    if (records->len < inputs->len)
        return complain("cannot tell: ssalint's build did not end within %g s; --timeout sets the limit",
                        job->seconds);
    report_line(job, "The builds of '%s' agree: %u input%s compared, %u left out, %u repeated.",
                job->function, inputs->len, plural(inputs->len), left_out,
                (unsigned)job->input_count - left_out - inputs->len);
    return STATUS_CLEAN;
}

typedef struct {
    const char *sanitized, *plain, *ours; /* `ours` is NULL if any of them failed. */
} Builds;

static Builds build(Verification *job, const char *source) {
    g_autoptr(GPtrArray) sanitized = objects_from_cc(
        job, WORDS("-c", "-O0", "-ftrivial-auto-var-init=pattern", SANITIZERS), "sanitized-build");
    const char *sanitized_driver =
        cc_compile_own(job, source, WORDS("-DSANITIZED", SANITIZERS), "sanitized-driver.o");
    g_autoptr(GPtrArray) plain =
        objects_from_cc(job, WORDS("-c", "-ftrivial-auto-var-init=zero"), "reference-build");
    const char *driver = cc_compile_own(job, source, NO_WORDS, "driver.o");
    g_autoptr(GPtrArray) ours = objects_from_back_end(job);
    Builds builds;
    builds.sanitized =
        cc_link(job, sanitized, WORDS(sanitized_driver, LINK_FLAGS, SANITIZERS), "sanitized-build");
    builds.plain = cc_link(job, plain, WORDS(driver, LINK_FLAGS), "reference-build");
    builds.ours = cc_link(job, ours, WORDS(driver, LINK_FLAGS), "checked-build");
    return builds;
}

static ExitStatus build_and_compare(Verification *job, const char *driver) {
    Builds builds = build(job, driver);
    g_autoptr(GArray) inputs = g_array_new(false, true, sizeof(Input));
    g_array_set_clear_func(inputs, clear_input);
    for (Input input = {0}; input.number < (unsigned)job->input_count; input.number++)
        g_array_append_val(inputs, input);
    bool is_screened = builds.ours && screen(job, builds.sanitized, SCREENING_MILLISECONDS, inputs) &&
                       screen(job, builds.plain, COMPARING_MILLISECONDS, inputs);
    return is_screened ? compare(job, builds.ours, inputs) : STATUS_TROUBLE;
}

/* Makes the unit compile the caller, with its own file included first. */
static bool attach_caller(Verification *job, Unit *unit, const Interface *interface) {
    g_autoptr(GString) text =
        harness_caller(interface, g_str_equal(job->function, "main") ? RENAMED_MAIN : job->function);
    const char *caller = workshop_write(job->workshop, "caller.c", text);
    if (!caller)
        return false;
    unit_add_flag(unit, "--include=%s", unit->path);
    g_free(unit->path);
    unit->path = g_strdup(caller);
    return true;
}

/* Returns the driver's path if the unit defines the function, and then attaches the caller. */
static const char *prepare_unit(Verification *job, Unit *unit, bool *is_found) {
    FrontendRequest request = {.path = unit->path,
                               .directory = unit->directory,
                               .flags = (const char *const *)unit->flags->pdata,
                               .flag_count = unit->flags->len,
                               .mode = FRONTEND_COMPILE,
                               .described_function = job->function};
    Frontend *frontend = frontend_new();
    FrontendResult *result = frontend_translate(frontend, &request);
    const char *driver = NULL;
    *is_found = result->interface;
    if (*is_found && attach_caller(job, unit, result->interface)) {
        g_autoptr(GString) text = harness_driver(result->interface);
        driver = workshop_write(job->workshop, "driver.c", text);
    }
    frontend_result_free(result);
    frontend_free(frontend);
    return driver;
}

/* The linker insists on a definition of a hidden symbol. Under another name the attribute is ignored. */
static void hide_visibility(Unit *unit) {
    unit_add_flag(unit, "-Dvisibility=ssalint_visibility");
    unit_add_flag(unit, "-D__visibility__=ssalint_visibility");
}

ExitStatus verify_function(Verification *job) {
    const GPtrArray *units = job->compilation->units;
    const char *driver = NULL;
    bool is_found = false;
    for (unsigned n = 0; n < units->len; n++) {
        hide_visibility(units->pdata[n]);
        if (!is_found)
            driver = prepare_unit(job, units->pdata[n], &is_found);
        unit_add_flag(units->pdata[n], "-Dmain=" RENAMED_MAIN);
    }
    if (!is_found)
        return complain("no file defines a function '%s'", job->function);
    return driver && compilation_translate(job->compilation) ? build_and_compare(job, driver)
                                                             : STATUS_TROUBLE;
}
