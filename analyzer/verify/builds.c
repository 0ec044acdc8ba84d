/* Builds with the system's `cc`, which also assembles and links this back end's text. Files compile side by
 * side, one for each processor. */
#include "analyzer/verify/verify.h"

enum { CC_SECONDS = 600 };

/* After one failure, those that follow from it go untold. */
static void finish_oldest(Verification *job) {
    const BuildStep *step = &job->steps.items[job->finished_count++];
    g_auto(Run) run = workshop_finish(job->workshop, &step->child);
    if (job->has_failed_step || (run.end == RUN_EXITED && run.code == 0))
        return;
    job->has_failed_step = true;
    g_auto(GStrv) lines = g_strsplit(g_strchomp(run.errors->str), "\n", 0);
    for (char **line = lines; *line; line++)
        tell("%s", *line);
    if (run.end != RUN_NOT_STARTED)
        complain("cc %s while it made the %s", run_ending(job->workshop, &run), step->name);
}

bool cc_await(Verification *job) {
    while (job->finished_count < job->steps.count)
        finish_oldest(job);
    return !job->has_failed_step;
}

static const char *start_cc(Verification *job, GStrvBuilder *builder, const char *name) {
    const char *path = workshop_path(job->workshop, name);
    g_strv_builder_add_many(builder, "-w", "-o", path, NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    if (job->steps.count - job->finished_count >= g_get_num_processors())
        finish_oldest(job);
    Launch launch = {"cc", (const char *const *)words, .seconds = CC_SECONDS};
    if (!job->has_failed_step)
        VECTOR_PUSH(job->workshop->arena, job->steps,
                    (BuildStep){workshop_start(job->workshop, &launch), name});
    return path;
}

/* `cc` sees the flags that the front end saw, and the user's level of optimisation. */
const char *cc_compile(Verification *job, const Unit *unit, const char *const *flags, const char *name) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "cc", "-ffp-contract=off", NULL);
    for (unsigned n = 0; n < unit->flags->len; n++)
        if (!g_str_has_prefix(unit->flags->pdata[n], "--target="))
            g_strv_builder_add(builder, unit->flags->pdata[n]);
    for (const char *const *flag = job->flags; *flag; flag++)
        if (g_str_has_prefix(*flag, "-O"))
            g_strv_builder_add(builder, *flag);
    g_strv_builder_addv(builder, (const char **)flags);
    g_strv_builder_add_many(builder, "-xc", unit->path, NULL);
    return start_cc(job, builder, name);
}

const char *cc_compile_own(Verification *job, const char *path, const char *const *flags, const char *name) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "cc", "-c", path, NULL);
    g_strv_builder_addv(builder, (const char **)flags);
    return start_cc(job, builder, name);
}

const char *cc_link(Verification *job, const GPtrArray *inputs, const char *const *flags, const char *name) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "cc");
    for (unsigned n = 0; n < inputs->len; n++)
        g_strv_builder_add(builder, inputs->pdata[n]);
    g_strv_builder_addv(builder, (const char **)flags);
    g_strv_builder_addv(builder, (const char **)job->flags);
    g_strv_builder_add_many(builder, "-Wl,--as-needed", "-lm", "-latomic", NULL);
    cc_await(job);
    const char *path = start_cc(job, builder, name);
    return cc_await(job) ? path : NULL;
}

GPtrArray *objects_from_cc(Verification *job, const char *const *flags, const char *name) {
    GPtrArray *objects = g_ptr_array_new();
    for (unsigned n = 0; n < job->compilation->units->len; n++)
        g_ptr_array_add(objects,
                        (char *)cc_compile(job, job->compilation->units->pdata[n], flags,
                                           arena_printf(job->workshop->arena, "%s-%u.o", name, n + 1)));
    return objects;
}

GPtrArray *objects_from_back_end(Verification *job) {
    Arena *arena = job->workshop->arena;
    GPtrArray *objects = g_ptr_array_new();
    for (unsigned n = 0; !job->has_failed_step && n < job->compilation->units->len; n++) {
        g_autoptr(GString) text = g_string_new(NULL);
        const char *name = arena_printf(arena, "checked-build-%u", n + 1);
        const char *file = compilation_assemble(job->compilation, n, true, NULL, text)
                               ? workshop_write(job->workshop, arena_printf(arena, "%s.s", name), text)
                               : NULL;
        if (file)
            g_ptr_array_add(objects,
                            (char *)cc_compile_own(job, file, NO_WORDS, arena_printf(arena, "%s.o", name)));
        job->has_failed_step |= !file;
    }
    return objects;
}
