/* Verification of a whole program. */
#include "analyzer/verify/verify.h"
#include "ir/x86/assembly.h"

#include <string.h>

/* Checked code is slower, so running out of time means a difference only if the reference had time to
 * spare. */
enum { SLOWDOWN_LIMIT = 20 };

/* Every build runs under one name, since programs print it. */
Run run_program(Verification *job, const char *program) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "program");
    if (job->arguments)
        g_strv_builder_addv(builder, (const char **)job->arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return workshop_run(job->workshop,
                        &(Launch){program, (const char *const *)words, job->input, .seconds = job->seconds});
}

static bool has_main(const Compilation *compilation) {
    for (unsigned n = 0; n < compilation->modules->len; n++) {
        const IrModule *module = compilation->modules->pdata[n];
        for (uint32_t k = 0; k < module->symbols.count; k++)
            if (module->symbols.items[k].body && strcmp(module->symbols.items[k].link_name, "main") == 0)
                return true;
    }
    return false;
}

static bool is_sound_reference(Verification *job, const Run *run) {
    bool has_crashed = run->end == RUN_SIGNALLED && run->code != SIGABRT;
    if (run->end == RUN_TIMED_OUT)
        complain("cannot tell: cc's build did not end within %g s; --timeout sets the limit", job->seconds);
    else if (has_crashed)
        complain("cannot tell: cc's build %s", run_ending(job->workshop, run));
    return !has_crashed && run->end != RUN_TIMED_OUT && run->end != RUN_NOT_STARTED;
}

static ExitStatus explain_difference(Verification *job, const char *reference_program, const Run *reference,
                                     const Run *ours) {
    g_auto(Run) again = run_program(job, reference_program);
    if (ours->end == RUN_NOT_STARTED || again.end == RUN_NOT_STARTED)
        return STATUS_TROUBLE;
    bool is_repeatable = runs_agree(reference, &again);
    if (!is_repeatable && !find_text(ours->errors->str, ours->errors->len, X86_WRONG_FACT))
        return complain("cannot tell: two runs of cc's build differ from each other");
    if (ours->end == RUN_TIMED_OUT && reference->seconds * SLOWDOWN_LIMIT > job->seconds)
        return complain("cannot tell: ssalint's build did not end within %g s; --timeout sets the limit",
                        job->seconds);
    report_line(job, "The builds differ.");
    if (!report_wrong_fact(job, ours->errors)) {
        if (reference->end != ours->end || reference->code != ours->code)
            report_line(job, "  cc's build %s, and ssalint's %s.", run_ending(job->workshop, reference),
                        run_ending(job->workshop, ours));
        report_first_difference(job, "Standard output", reference->output, ours->output);
        report_first_difference(job, "Standard error", reference->errors, ours->errors);
        narrow_difference(job, reference);
    }
    report_line(job, "Either ssalint is wrong, or the program has undefined or unspecified behaviour.");
    return STATUS_FINDINGS;
}

ExitStatus verify_program(Verification *job) {
    if (!has_main(job->compilation))
        return complain("no file defines 'main'; name them all, or verify one function with --function NAME");
    g_autoptr(GPtrArray) reference_objects = objects_from_cc(job, WORDS("-c"), "reference-build");
    g_autoptr(GPtrArray) our_objects = objects_from_back_end(job);
    const char *reference_program = cc_link(job, reference_objects, NO_WORDS, "reference-build");
    const char *our_program = cc_link(job, our_objects, NO_WORDS, "checked-build");
    if (!our_program)
        return STATUS_TROUBLE;
    g_auto(Run) reference = run_program(job, reference_program);
    if (!is_sound_reference(job, &reference))
        return STATUS_TROUBLE;
    g_auto(Run) ours = run_program(job, our_program);
    if (!runs_agree(&reference, &ours))
        return explain_difference(job, reference_program, &reference, &ours);
    size_t size = ours.output->len + ours.errors->len;
    report_line(job, "The builds agree: each wrote %zu byte%s and %s.", size, plural(size),
                run_ending(job->workshop, &ours));
    return STATUS_CLEAN;
}
