/* Any bytes can be a source file: its comments are read, and every format stays valid UTF-8 with no escape.
 */
#include "reports/suppressions.h"
#include "reports/baseline.h"
#include "reports/formats.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

enum { MARKED_LINES = 6 };

static const Rule rule = {
    .id = "a", .severity = SEVERITY_NOTE, .summary = "", .rationale = "", .bad = "", .good = ""};

static Report *report_on(GBytes *contents) {
    const char *path = g_ref_string_new_intern("/project/a.c");
    Report *report = report_new("/project");
    report_add_rule(report, &rule);
    report_cover(report, path, 1);
    sources_set(report->sources, path, contents);
    for (uint32_t line = 1; line <= MARKED_LINES; line++)
        report_add(report,
                   finding_new(&rule, (Place){path, line, line * line * line, line, 250}, "f", "'x' is bad"));
    suppressions_apply(report);
    report_finish(report);
    return report;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) contents = g_bytes_new_static(data, size);
    Report *report = report_on(contents);
    for (const Format *format = report_formats; format->name; format++) {
        g_autoptr(GString) out = g_string_new(NULL);
        format->write(out, report, &(FormatOptions){0});
        g_assert(g_utf8_validate_len(out->str, out->len, NULL) && !strchr(out->str, '\033'));
    }
    Baseline *baseline = baseline_new();
    baseline_update(baseline, report);
    baseline_apply(baseline, report);
    g_assert(report->findings->len == 0);
    baseline_free(baseline);
    report_free(report);
    return 0;
}
