/* Finds the function that makes two builds differ, by bisection over mixed builds.
 *
 * Each file's assembly from `cc` is joined with this back end's, so both share even the static data. A jump
 * at the start of one of cc's functions then hands it over to ours. */
#include "analyzer/verify/verify.h"
#include "ir/x86/assembly.h"

#include <string.h>

typedef struct {
    const IrModule *module;
    const IrSymbol *symbol;
    size_t entry; /* The offset in its file's text, just after the label. */
} Candidate;

typedef struct {
    Verification *job;
    const Run *reference;
    GPtrArray *texts;   /* Of GString, by file. */
    GArray *candidates; /* By file, and then by entry. */
    bool has_failed;
} Search;

/* Maps each name that a label or a .comm defines to the offset of the next line. */
static GHashTable *list_definitions(const GString *text) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *line = text->str, *end = NULL; (end = strchr(line, '\n')); line = end + 1) {
        bool is_common = strncmp(line, "\t.comm\t", strlen("\t.comm\t")) == 0;
        const char *name = is_common ? line + strlen("\t.comm\t") : line;
        size_t length = strcspn(name, ":, \t\n");
        if (length > 0 && name[length] == (is_common ? ',' : ':'))
            g_hash_table_insert(names, g_strndup(name, length), GSIZE_TO_POINTER(end + 1 - text->str));
    }
    return names;
}

static int compare_entries(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

static void add_candidates(Search *search, const IrModule *module, GHashTable *definitions) {
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(Candidate));
    for (uint32_t n = 0; n < module->symbols.count; n++) {
        const IrSymbol *symbol = &module->symbols.items[n];
        Candidate candidate = {module, symbol,
                               GPOINTER_TO_SIZE(g_hash_table_lookup(definitions, symbol->link_name))};
        if (symbol->body && candidate.entry > 0)
            g_array_append_val(found, candidate);
    }
    g_array_sort(found, compare_entries);
    g_array_append_vals(search->candidates, found->data, found->len);
}

static bool add_file(Search *search, unsigned index) {
    Verification *job = search->job;
    const char *path = cc_compile(job, job->compilation->units->pdata[index], WORDS("-S", "-O0"), "host.s");
    g_autofree char *host = NULL;
    if (!cc_await(job) || !g_file_get_contents(path, &host, NULL, NULL))
        return false;
    GString *text = g_string_new(host);
    g_ptr_array_add(search->texts, text);
    g_autoptr(GHashTable) definitions = list_definitions(text);
    add_candidates(search, job->compilation->modules->pdata[index], definitions);
    return compilation_assemble(job->compilation, index, true, definitions, text);
}

static const char *write_mixture(const Search *search, unsigned index, unsigned handed_over) {
    const GString *text = search->texts->pdata[index];
    g_autoptr(GString) mixture = g_string_new(NULL);
    size_t copied = 0;
    for (unsigned n = 0; n < handed_over; n++) {
        const Candidate *candidate = &g_array_index(search->candidates, Candidate, n);
        if (candidate->module != search->job->compilation->modules->pdata[index])
            continue;
        g_string_append_len(mixture, text->str + copied, (gssize)(candidate->entry - copied));
        g_string_append_printf(mixture, "\tjmp \"" X86_PRIVATE_PREFIX "%s\"\n", candidate->symbol->link_name);
        copied = candidate->entry;
    }
    g_string_append(mixture, text->str + copied);
    return workshop_write(search->job->workshop,
                          arena_printf(search->job->workshop->arena, "mixed-%u.s", index + 1), mixture);
}

/* Whether the build in which the first so many functions are ours differs from the reference. */
static bool differs_with(Search *search, unsigned handed_over) {
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (unsigned n = 0; !search->has_failed && n < search->texts->len; n++) {
        g_ptr_array_add(files, (char *)write_mixture(search, n, handed_over));
        search->has_failed = !files->pdata[n];
    }
    const char *program = search->has_failed ? NULL : cc_link(search->job, files, NO_WORDS, "mixed-build");
    g_auto(Run) run = program ? run_program(search->job, program) : (Run){.end = RUN_NOT_STARTED};
    search->has_failed = run.end == RUN_NOT_STARTED;
    return !search->has_failed && !runs_agree(search->reference, &run);
}

/* Returns the function, or NULL and what is known instead. */
static const Candidate *bisect(Search *search, const char **instead) {
    unsigned agreeing = 0;
    unsigned differing = search->candidates->len;
    if (differs_with(search, agreeing))
        *instead = "cc's own code behaves differently without optimisation.";
    else if (!differs_with(search, differing))
        *instead =
            "No function differs once it uses cc's static data, so look at the initializers and the layout.";
    while (!*instead && differing - agreeing > 1) {
        unsigned middle = agreeing + (differing - agreeing) / 2;
        *(differs_with(search, middle) ? &differing : &agreeing) = middle;
    }
    return *instead ? NULL : &g_array_index(search->candidates, Candidate, differing - 1);
}

void narrow_difference(Verification *job, const Run *reference) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(free_text);
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
    Search search = {job, reference, texts, candidates, false};
    for (unsigned n = 0; !search.has_failed && n < job->compilation->units->len; n++)
        search.has_failed = !add_file(&search, n);
    const char *instead = NULL;
    const Candidate *culprit = bisect(&search, &instead);
    if (search.has_failed || !culprit) {
        report_line(job, "  %s", search.has_failed ? "The difference could not be narrowed down." : instead);
        return;
    }
    IrSpan span = culprit->symbol->span;
    g_autofree char *path = display_path(culprit->module->files.items[span.file].path);
    report_line(job, "  The difference comes from function '%s' (%s:%u).", culprit->symbol->name, path,
                span.line);
}
