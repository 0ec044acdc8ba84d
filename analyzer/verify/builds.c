/* Builds with the system's `cc`, which also assembles and links this back end's text. */
#include "analyzer/verify/verify.h"

#include <stdio.h>

enum { CC_SECONDS = 600 };

static const char *run_cc(Verification *job, GStrvBuilder *builder, const char *name) {
    const char *path = workshop_path(job->workshop, name);
    g_strv_builder_add_many(builder, "-w", "-o", path, NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_auto(Run) run =
        workshop_run(job->workshop, &(Launch){"cc", (const char *const *)words, .seconds = CC_SECONDS});
    if (run.end == RUN_EXITED && run.code == 0)
        return path;
    g_auto(GStrv) lines = g_strsplit(g_strchomp(run.errors->str), "\n", 0);
    for (char **line = lines; *line; line++)
        tell("%s", *line);
    if (run.end != RUN_NOT_STARTED)
        complain("cc %s while it made the %s", run_ending(job->workshop, &run), name);
    return NULL;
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
    return run_cc(job, builder, name);
}

const char *cc_link(Verification *job, const GPtrArray *inputs, const char *const *flags, const char *name) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "cc");
    for (unsigned n = 0; n < inputs->len; n++)
        g_strv_builder_add(builder, inputs->pdata[n]);
    g_strv_builder_addv(builder, (const char **)flags);
    g_strv_builder_addv(builder, (const char **)job->flags);
    g_strv_builder_add_many(builder, "-Wl,--as-needed", "-lm", "-latomic", NULL);
    return run_cc(job, builder, name);
}

const char *build_with_cc(Verification *job, const char *const *compile_flags, const char *const *link_flags,
                          const char *name) {
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    for (unsigned n = 0; n < job->compilation->units->len; n++) {
        const char *object = cc_compile(job, job->compilation->units->pdata[n], compile_flags,
                                        arena_printf(job->workshop->arena, "%s-%u.o", name, n + 1));
        if (!object)
            return NULL;
        g_ptr_array_add(objects, (char *)object);
    }
    return cc_link(job, objects, link_flags, name);
}

const char *build_with_back_end(Verification *job, const char *const *link_flags, const char *name) {
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (unsigned n = 0; n < job->compilation->units->len; n++) {
        g_autoptr(GString) text = g_string_new(NULL);
        const char *file =
            compilation_assemble(job->compilation, n, true, NULL, text)
                ? workshop_write(job->workshop, arena_printf(job->workshop->arena, "%s-%u.s", name, n + 1),
                                 text)
                : NULL;
        if (!file)
            return NULL;
        g_ptr_array_add(files, (char *)file);
    }
    return cc_link(job, files, link_flags, name);
}
