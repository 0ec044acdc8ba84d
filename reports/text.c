/* Findings as compilers write them, so that editors and terminals can follow the places. */
#include "reports/escape.h"
#include "reports/excerpt.h"
#include "reports/formats.h"

enum { TAB_WIDTH = 8, GUTTER_WIDTH = 5 };

/* Parameters of the terminal's "select graphic rendition" sequence. */
#define STYLE_PLAIN "0"
#define STYLE_BOLD "0;1"
#define STYLE_CARET "1;32"
static const char *const severity_styles[] = {
    [SEVERITY_NOTE] = "1;36", [SEVERITY_WARNING] = "1;35", [SEVERITY_ERROR] = "1;31"};

typedef struct {
    GString *out;
    GString *scratch;
    Sources *sources;
    const char *directory;
    bool colour;
} Printer;

static void set_style(const Printer *printer, const char *style) {
    if (printer->colour)
        g_string_append_printf(printer->out, "\033[%sm", style);
}

static void append_repeated(GString *out, char byte, size_t count) {
    for (size_t i = 0; i < count; i++)
        g_string_append_c(out, byte);
}

static size_t character_width(gunichar character) {
    if (character < 0x80)
        return 1;
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

/* Appends source text that starts in terminal column `column`, from 0, and returns the column after it. */
static size_t append_source(const Printer *printer, Text text, size_t column) {
    escape_append(g_string_truncate(printer->scratch, 0), text);
    for (const char *next = printer->scratch->str; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        size_t width = character == '\t' ? TAB_WIDTH - column % TAB_WIDTH : character_width(character);
        if (character == '\t')
            append_repeated(printer->out, ' ', width);
        else
            g_string_append_unichar(printer->out, character);
        column += width;
    }
    return column;
}

static void append_excerpt(const Printer *printer, Place place) {
    if (place.line == 0 || place.line > sources_line_count(printer->sources, place.path))
        return;
    GString *out = printer->out;
    Excerpt excerpt = excerpt_of(printer->sources, place);
    size_t line_start = out->len;
    g_string_append_printf(out, "%*u", GUTTER_WIDTH, place.line);
    size_t gutter = out->len - line_start;
    g_string_append(out, " | ");
    size_t from = append_source(printer, text_of(excerpt.starts_late ? "..." : ""), 0);
    from = append_source(printer, excerpt.before, from);
    size_t to = append_source(printer, excerpt.marked, from);
    append_source(printer, excerpt.after, to);
    g_string_append(out, excerpt.ends_early ? "...\n" : "\n");

    append_repeated(out, ' ', gutter);
    g_string_append(out, " | ");
    append_repeated(out, ' ', from);
    set_style(printer, STYLE_CARET);
    g_string_append_c(out, '^');
    append_repeated(out, '~', to > from ? to - from - 1 : 0);
    set_style(printer, STYLE_PLAIN);
    g_string_append_c(out, '\n');
}

static void append_heading(const Printer *printer, Place place, Severity severity) {
    /* On line 1, clang counts a byte order mark, which no editor shows. */
    uint32_t first = sources_byte_column(printer->sources, place.path, place.line, 1);
    uint32_t column = MAX(place.column, first) - first + 1;
    set_style(printer, STYLE_BOLD);
    escape_append_string(printer->out, path_below(printer->directory, place.path));
    g_string_append_printf(printer->out, ":%u:%u: ", place.line, column);
    set_style(printer, severity_styles[severity]);
    g_string_append(printer->out, severity_name(severity));
    g_string_append(printer->out, ": ");
}

static void append_step(const Printer *printer, const Step *step) {
    append_heading(printer, step->place, SEVERITY_NOTE);
    set_style(printer, STYLE_PLAIN);
    escape_append_string(printer->out, step->message);
    g_string_append_c(printer->out, '\n');
    append_excerpt(printer, step->place);
}

static void append_finding(const Printer *printer, const Finding *finding) {
    append_heading(printer, finding->place, finding->severity);
    set_style(printer, STYLE_BOLD);
    escape_append_string(printer->out, finding->message);
    set_style(printer, STYLE_PLAIN);
    g_string_append_printf(printer->out, " [%s]\n", finding->rule->id);
    append_excerpt(printer, finding->place);
    for (unsigned i = 0; i < finding->steps->len; i++)
        append_step(printer, &g_array_index(finding->steps, Step, i));
}

void format_text(GString *out, const Report *report, const FormatOptions *options) {
    g_autoptr(GString) scratch = g_string_new(NULL);
    Printer printer = {
        .out = out,
        .scratch = scratch,
        .sources = report->sources,
        .directory = options->directory ? options->directory : report->root,
        .colour = options->colour,
    };
    for (unsigned i = 0; i < report->findings->len; i++) {
        if (i > 0)
            g_string_append_c(out, '\n');
        append_finding(&printer, report->findings->pdata[i]);
    }
}
