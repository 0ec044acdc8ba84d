/* The order of findings, their fingerprints, and columns. */
#include "tests/unit/reports/sample.h"

static const char *fingerprint_at(const Report *report, unsigned index) {
    return ((const Finding *)report->findings->pdata[index])->fingerprint;
}

Test(report, sorts_findings_and_keeps_the_repeat_with_the_shortest_path) {
    g_autoptr(Report) report = sample_report();
    const char *path = sample_file(report, "b.h", "leak(p);");
    finding_add_step(report->findings->pdata[0], (Place){path, 1, 1, 1, 2}, 0, "a detour");
    sample_file(report, "a.c", "leak(p);\n\n\n\n\n\n\n\nleak(p);\ncrash(p);");
    sample_file(report, "b.h", "leak(p);");
    g_autofree char *findings = sample_findings(report);
    cr_assert_str_eq(findings, "a.c:1 leak, a.c:9 leak, a.c:10 crash, b.h:1 leak");
    cr_assert_eq(((const Finding *)report->findings->pdata[3])->steps->len, 0);
}

Test(report, fingerprints_are_unique_and_survive_moved_lines) {
    g_autoptr(Report) before = sample_report();
    g_autoptr(Report) after = sample_report();
    sample_file(before, "a.c", "f() {\n leak(p);\n leak(p);\n}");
    sample_file(after, "a.c", "g() {\n leak(p);\n}\nf() {\n\n\tleak( p );\n\tleak(p); // two\n}");
    report_finish(before);
    report_finish(after);
    cr_assert_str_neq(fingerprint_at(before, 0), fingerprint_at(before, 1));
    cr_assert_str_eq(fingerprint_at(before, 0), fingerprint_at(after, 1));
    cr_assert_str_eq(fingerprint_at(before, 1), fingerprint_at(after, 2));
}

Test(report, paths_are_relative_only_below_the_folder) {
    cr_assert_str_eq(path_below("/a/b", "/a/b/c.c"), "c.c");
    cr_assert_str_eq(path_below("/a/b", "/a/bc/d.c"), "/a/bc/d.c");
    cr_assert_str_eq(path_below("/", "/c.c"), "c.c");
}

Test(sources, columns_convert_both_ways) {
    g_autoptr(Report) report = sample_report();
    const char *path = sample_file(report, "a.c", "\xEF\xBB\xBF\xC3\xA9x\r\n\xF0\x9F\x98\x80y\rz");
    cr_assert_eq(sources_line_count(report->sources, path), 3);
    cr_assert_eq(sources_utf16_column(report->sources, path, 1, 6), 2);
    cr_assert_eq(sources_byte_column(report->sources, path, 1, 2), 6);
    cr_assert_eq(sources_utf16_column(report->sources, path, 2, 5), 3);
    cr_assert_eq(sources_byte_column(report->sources, path, 2, 3), 5);
    cr_assert_eq(sources_byte_column(report->sources, path, 3, 99), 2);
}
