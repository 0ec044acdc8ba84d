/* Reads and checks the options of a lint. */
#include "analyzer/cli/options.h"

#include "analyzer/cli/output.h"
#include "analyzer/project/files.h"
#include "analyzer/project/flags.h"
#include "analyzer/project/paths.h"
#include "analyzer/project/words.h"

#include <string.h>

enum { MAX_JOBS = 1024 };

static const char description[] = "With no file, the C entries of the compilation database are linted, or "
                                  "else all .c files of the project.\n"
                                  "\n"
                                  "Exit status:\n"
                                  "  0  no findings\n"
                                  "  1  findings\n"
                                  "  2  wrong usage, or something could not be analysed\n";

static bool read_options(Options *options, char **argv) {
    /* Every string is a "file name", which GLib passes on without converting it. */
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionArg texts = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionArg flag = G_OPTION_ARG_NONE;
    const GOptionEntry entries[] = {
        {"build-folder", 'p', 0, text, &options->build_folder,
         "Take flags from the compilation database in FOLDER", "FOLDER"},
        {"exclude", 0, 0, texts, &options->excluded, "Report nothing about the paths that match", "GLOB"},
        {"whole-project", 0, 0, flag, &options->is_whole_project,
         "Analyse the named files with the rest of the project", NULL},
        {"checks", 0, 0, texts, &options->checks, "Run only these checks; -NAME removes one, +NAME adds one",
         "NAME,..."},
        {"list-checks", 0, 0, flag, &options->lists_checks, "List the checks", NULL},
        {"fail-on", 0, 0, text, &options->fail_on,
         "The least level that fails: note (default), warning, error, off", "LEVEL"},
        {"format", 0, 0, text, &options->format, "text (default), sarif, github, gitlab or html", "FORMAT"},
        {"output", 'o', 0, text, &options->output, "Write the report to FILE", "FILE"},
        {"report", 0, 0, texts, &options->reports, "Also write a report in FORMAT to FILE", "FORMAT=FILE"},
        {"baseline", 0, 0, text, &options->baseline, "Leave out the findings recorded in FILE", "FILE"},
        {"no-baseline", 0, 0, flag, &options->has_no_baseline, "Ignore the configuration's baseline", NULL},
        {"write-baseline", 0, 0, text, &options->new_baseline, "Record the findings in FILE", "FILE"},
        {"diff", 0, 0, text, &options->revision, "Leave out the findings that the Git revision had", "REV"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &options->jobs, "Use N cores (default: all)", "N"},
        {"cache-dir", 0, 0, text, &options->cache_folder, "Keep the cache in FOLDER", "FOLDER"},
        {"no-cache", 0, 0, flag, &options->has_no_cache, "Neither read nor write the cache", NULL},
        {"stats", 0, 0, flag, &options->shows_statistics, "Show what was guessed, and where analysis gave up",
         NULL},
        {"version", 0, 0, flag, &options->shows_version, "Show the version", NULL},
        {0},
    };
    return arguments_parse(&options->arguments, argv, entries, description);
}

/* pre-commit and xargs put the files last, even after "--". */
static void adopt_late_files(Arguments *arguments) {
    g_autoptr(GStrvBuilder) operands = g_strv_builder_new();
    g_strv_builder_addv(operands, (const char **)arguments->operands);
    const char *previous = "--";
    for (const char *const *word = arguments->flags; *word; previous = *word++)
        if (flag_is_input(previous, *word))
            g_strv_builder_add(operands, *word);
    g_strfreev(arguments->operands);
    arguments->operands = g_strv_builder_end(operands);
    arguments->count = g_strv_length(arguments->operands);
}

static bool is_same_place(const char *a, const char *b) {
    if (output_is_standard(a) || output_is_standard(b))
        return output_is_standard(a) && output_is_standard(b);
    g_autofree char *first = path_resolve(a, NULL);
    g_autofree char *second = path_resolve(b, NULL);
    return g_str_equal(first, second) && (path_is_file(first) || !g_file_test(first, G_FILE_TEST_EXISTS));
}

static bool add_destination(Options *options, const char *name, const char *path, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Format *format = report_formats; format->name; format++)
        g_ptr_array_add(names, (char *)format->name);
    g_autofree const char **list = string_list(names);
    int index = find_name("format", name, list, error);
    if (index < 0)
        return false;
    for (unsigned i = 0; i < options->destinations->len; i++)
        if (is_same_place(path, g_array_index(options->destinations, Destination, i).path))
            return fail(error, "two reports would go to %s",
                        output_is_standard(path) ? "standard output" : path);
    if ((options->baseline && is_same_place(path, options->baseline)) ||
        (options->new_baseline && is_same_place(path, options->new_baseline)))
        return fail(error, "the report and the baseline need a file each");
    Destination destination = {&report_formats[index], output_is_standard(path) ? NULL : path};
    g_array_append_val(options->destinations, destination);
    return true;
}

static bool add_destinations(Options *options, GError **error) {
    if (!add_destination(options, options->format ? options->format : report_formats[0].name, options->output,
                         error))
        return false;
    for (char **report = options->reports; report && *report; report++) {
        char *equals = strchr(*report, '=');
        if (!equals || !equals[1])
            return fail(error, "--report takes a format and a file, as in --report sarif=ssalint.sarif");
        g_autofree char *name = g_strndup(*report, (size_t)(equals - *report));
        if (!add_destination(options, name, equals + 1, error))
            return false;
    }
    return true;
}

static bool check_options(Options *options, GError **error) {
    if (options->jobs < 1 || options->jobs > MAX_JOBS)
        return fail(error, "-j takes a number from 1 to %d", MAX_JOBS);
    if (options->new_baseline && options->revision)
        return fail(error, "--write-baseline records all findings, so it does not go with --diff");
    return add_destinations(options, error);
}

char *choose_cache_folder(const char *named, bool is_off) {
    if (is_off)
        return NULL;
    return named ? path_resolve(named, NULL) : path_resolve("ssalint", g_get_user_cache_dir());
}

bool options_parse(Options *options, char **argv) {
    options->jobs = (int)MIN(g_get_num_processors(), MAX_JOBS);
    options->destinations = g_array_new(false, false, sizeof(Destination));
    if (!read_options(options, argv))
        return false;
    adopt_late_files(&options->arguments);
    g_autofree char *named = options->cache_folder;
    options->cache_folder = choose_cache_folder(named, options->has_no_cache);
    g_autoptr(GError) error = NULL;
    if (!check_options(options, &error)) {
        complain("%s", error->message);
        return false;
    }
    for (unsigned i = 0; i < options->destinations->len; i++)
        if (!output_check(g_array_index(options->destinations, Destination, i).path))
            return false;
    return output_check(options->new_baseline);
}

void options_clear(Options *options) {
    char *texts[] = {options->format,   options->output,       options->build_folder, options->fail_on,
                     options->baseline, options->new_baseline, options->revision,     options->cache_folder};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(options->reports);
    g_strfreev(options->excluded);
    g_strfreev(options->checks);
    g_clear_pointer(&options->destinations, g_array_unref);
    arguments_clear(&options->arguments);
}

/* A check that is turned on keeps the level that the configuration gives it, unless that is "off". */
static void switch_rule(Config *config, Scope *scope, unsigned rule, bool is_on) {
    scope->levels[rule] = is_on ? SEVERITY_UNSET : SEVERITY_OFF;
    Scope *top = config->scopes->pdata[0];
    if (is_on && top->levels[rule] == SEVERITY_OFF)
        top->levels[rule] = SEVERITY_UNSET;
}

static bool choose_check(Config *config, Scope *scope, const char *item, GError **error) {
    const char *name = item + (item[0] == '+' || item[0] == '-');
    bool is_all = g_str_equal(name, "all") || g_str_equal(name, "*");
    int chosen = is_all ? 0 : find_rule(name, error);
    for (unsigned rule = 0; rule < rules_count(); rule++)
        if (is_all || (int)rule == chosen)
            switch_rule(config, scope, rule, item[0] != '-');
    return chosen >= 0;
}

static bool choose_checks(char **lists, Config *config, GError **error) {
    g_autofree char *joined = g_strjoinv(",", lists);
    g_auto(GStrv) items = g_strsplit_set(joined, ", ", -1);
    Scope *scope = config_add_scope(config);
    const char *first = joined + strspn(joined, ", ");
    if (!*first)
        return fail(error, "--checks takes names of checks, which --list-checks shows");
    if (*first != '+' && *first != '-')
        choose_check(config, scope, "-all", NULL);
    for (char **item = items; *item; item++)
        if (**item && !choose_check(config, scope, *item, error))
            return false;
    return true;
}

bool options_configure(const Options *options, Config *config, GError **error) {
    if (options->baseline || options->has_no_baseline) {
        g_free(config->baseline);
        config->baseline = g_strdup(options->baseline);
    }
    if (options->fail_on && !parse_severity(options->fail_on, &config->fail_on, error))
        return false;
    return !options->checks || choose_checks(options->checks, config, error);
}
