/* `ssalint explain`: the list of checks, one check's page, and the manual's page of them all. */
#include "analyzer/cli/command.h"
#include "analyzer/cli/output.h"
#include "analyzer/project/names.h"

#include <string.h>

enum { TERMINAL_WIDTH = 80, MANUAL_WIDTH = 110 };

static void append_paragraph(GString *out, const char *text, size_t width) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    size_t column = 0;
    for (char **word = words; *word; word++) {
        if (column > 0) {
            bool fits = column + 1 + strlen(*word) <= width;
            g_string_append_c(out, fits ? ' ' : '\n');
            column = fits ? column + 1 : 0;
        }
        g_string_append(out, *word);
        column += strlen(*word);
    }
    g_string_append_c(out, '\n');
}

static void append_code(GString *out, const char *code, const char *indent) {
    g_autofree char *trimmed = g_strchomp(g_strdup(code));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(out, "%s%s\n", **line ? indent : "", *line);
}

static void append_cwes(GString *out, const Rule *rule, bool as_links) {
    for (unsigned i = 0; i < RULE_MAX_CWES && rule->cwe[i]; i++) {
        if (as_links)
            g_string_append_printf(out, ", [CWE-%u](https://cwe.mitre.org/data/definitions/%u.html)",
                                   rule->cwe[i], rule->cwe[i]);
        else
            g_string_append_printf(out, ", CWE-%u", rule->cwe[i]);
    }
}

static void append_list(GString *out) {
    for (unsigned i = 0; i < rules_count(); i++) {
        const Rule *rule = rules_at(i);
        g_string_append_printf(out, "%-29s %-8s %s\n", rule->id, severity_name(rule->severity),
                               rule->summary);
    }
}

static void append_page(GString *out, const Rule *rule) {
    g_string_append_printf(out, "%s (%s", rule->id, severity_name(rule->severity));
    append_cwes(out, rule, false);
    g_string_append(out, ")\n\n");
    append_paragraph(out, rule->summary, TERMINAL_WIDTH);
    g_string_append_c(out, '\n');
    append_paragraph(out, rule->rationale, TERMINAL_WIDTH);
    g_string_append(out, "\nReported:\n\n");
    append_code(out, rule->bad, "    ");
    g_string_append(out, "\nMended:\n\n");
    append_code(out, rule->good, "    ");
}

static void append_section(GString *out, const Rule *rule) {
    g_string_append_printf(out, "\n## %s\n\nLevel `%s`", rule->id, severity_name(rule->severity));
    append_cwes(out, rule, true);
    g_string_append(out, ".\n\n");
    g_autofree char *text = g_strjoin(" ", rule->summary, rule->rationale, NULL);
    append_paragraph(out, text, MANUAL_WIDTH);
    g_string_append(out, "\nReported:\n\n```c\n");
    append_code(out, rule->bad, "");
    g_string_append(out, "```\n\nMended:\n\n```c\n");
    append_code(out, rule->good, "");
    g_string_append(out, "```\n");
}

static void append_manual(GString *out) {
    g_string_append(
        out, "<!-- Generated from the checks' sources by `ssalint explain --markdown > docs/checks.md`. -->\n"
             "# Checks\n\n"
             "All checks are on by default. `--checks` and [`.ssalint.yaml`](configuration.md) turn them off "
             "or change\n"
             "their level, and `ssalint explain CHECK` prints a check's section.\n\n"
             "| Check | Level | Reports |\n| --- | --- | --- |\n");
    for (unsigned i = 0; i < rules_count(); i++) {
        const Rule *rule = rules_at(i);
        g_string_append_printf(out, "| [`%s`](#%s) | %s | %s |\n", rule->id, rule->id,
                               severity_name(rule->severity), rule->summary);
    }
    for (unsigned i = 0; i < rules_count(); i++)
        append_section(out, rules_at(i));
}

ExitStatus explain_command(char **argv) {
    gboolean as_manual = false;
    const GOptionEntry options[] = {
        {"markdown", 0, 0, G_OPTION_ARG_NONE, &as_manual, "Print the manual's page of all checks", NULL},
        {0},
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, argv, options, NULL))
        return STATUS_TROUBLE;
    if (arguments.count > (as_manual ? 0 : 1))
        return complain("name one check, or none to get them all");
    g_autoptr(GError) error = NULL;
    int rule = arguments.count ? find_rule(arguments.operands[0], &error) : -1;
    if (error)
        return complain("%s", error->message);
    g_autoptr(GString) out = g_string_new(NULL);
    if (as_manual)
        append_manual(out);
    else if (rule < 0)
        append_list(out);
    else
        append_page(out, rules_at((unsigned)rule));
    return output_write(NULL, out->str, out->len) ? STATUS_CLEAN : STATUS_TROUBLE;
}
