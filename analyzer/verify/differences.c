/* Compares what two runs did, and puts the difference into words. */
#include "analyzer/verify/verify.h"
#include "ir/x86/assembly.h"
#include "reports/escape.h"

#include <string.h>

/* Of a line that is shown: the bytes before the difference, and in all. */
enum { SHOWN_BEFORE = 60, SHOWN_BYTES = 160 };

bool runs_agree(const Run *left, const Run *right) {
    return left->end == right->end && left->code == right->code &&
           g_string_equal(left->output, right->output) && g_string_equal(left->errors, right->errors);
}

void report_line(Verification *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = escape_string(line);
    g_string_append_printf(job->report, "%s\n", safe);
}

static size_t line_start(const GString *text, size_t offset) {
    while (offset > 0 && text->str[offset - 1] != '\n')
        offset--;
    return offset;
}

static void report_excerpt(Verification *job, const char *label, const GString *text, size_t offset) {
    size_t line = line_start(text, offset);
    size_t start = offset - MIN(offset - line, SHOWN_BEFORE);
    size_t length = strcspn(text->str + start, "\n");
    report_line(job, "    %-8s %s%.*s%s%s", label, start > line ? "..." : "", (int)MIN(length, SHOWN_BYTES),
                text->str + start, length > SHOWN_BYTES ? "..." : "",
                offset == text->len ? "(ends here)" : "");
}

void report_first_difference(Verification *job, const char *what, const GString *reference,
                             const GString *ours) {
    if (g_string_equal(reference, ours))
        return;
    size_t offset = 0;
    size_t line = 1;
    for (; offset < MIN(reference->len, ours->len) && reference->str[offset] == ours->str[offset]; offset++)
        line += reference->str[offset] == '\n';
    report_line(job, "  %s differs at line %zu, byte %zu:", what, line,
                offset - line_start(reference, offset) + 1);
    report_excerpt(job, "cc:", reference, offset);
    report_excerpt(job, "ssalint:", ours, offset);
}

void free_text(void *text) {
    g_string_free(text, true);
}

const char *find_text(const char *bytes, size_t size, const char *text) {
    for (const char *run = bytes; run < bytes + size; run += strlen(run) + 1) {
        const char *found = g_strstr_len(run, bytes + size - run, text);
        if (found)
            return found;
    }
    return NULL;
}

bool report_wrong_fact(Verification *job, const GString *text) {
    const char *found = find_text(text->str, text->len, X86_WRONG_FACT);
    if (!found)
        return false;
    const char *line = text->str + line_start(text, (size_t)(found - text->str));
    report_line(job, "  %.*s", (int)strcspn(line, "\n"), line);
    return true;
}
