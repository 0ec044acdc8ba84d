/* What a baseline still knows after an edit, and its file. */
#include "reports/baseline.h"
#include "tests/unit/reports/sample.h"

static const char original[] = "f() {\n  if (a) {\n    leak(p);\n  }\n  two();\n}\ng() {\n  crash(q);\n}\n";

static char *printed(const Baseline *baseline) {
    GString *out = g_string_new(NULL);
    baseline_print(out, baseline);
    return g_string_free(out, false);
}

/* Goes through the file, as between two runs. */
static Baseline *baseline_of(const char *name, const char *source) {
    g_autoptr(Report) report = sample_report();
    g_autoptr(Baseline) baseline = baseline_new();
    sample_file(report, name, source);
    report_finish(report);
    baseline_update(baseline, report);
    g_autofree char *text = printed(baseline);
    return baseline_parse(text_of(text), NULL);
}

/* `a` and `b` are the new texts of a.c and b.c, or NULL where there is no such file. */
static void assert_new(const char *a, const char *b, const char *expected) {
    g_autoptr(Baseline) baseline = baseline_of("a.c", original);
    g_autoptr(Report) report = sample_report();
    if (a)
        sample_file(report, "a.c", a);
    if (b)
        sample_file(report, "b.c", b);
    report_finish(report);
    baseline_apply(baseline, report);
    g_autofree char *left = sample_findings(report);
    cr_assert_str_eq(left, expected, "\"%s\" is new", left);
}

Test(baseline, survives_moved_and_reformatted_code) {
    assert_new(original, NULL, "");
    assert_new("\r\n\r\ng()\r\n{\r\n\tcrash( q ); // new\r\n}\r\nf() {\r\n\tif (a)\r\n\t\tleak (p);\r\n}",
               NULL, "");
}

Test(baseline, survives_a_renamed_function_and_a_moved_one) {
    assert_new("h() {\n  leak(p);\n}\n", NULL, "");
    assert_new(NULL, original, "");
    assert_new("f() {\n  leak(p);\n  g();\n}\n", "g() {\n  crash(q);\n}\n", "");
}

Test(baseline, leaves_the_added_one_of_two_equal_defects) {
    assert_new("f() {\n  leak(p);\n  one();\n  if (a) {\n    leak(p);\n  }\n  two();\n}\n", NULL,
               "a.c:2 leak");
    assert_new("f() {\n  if (a) {\n    leak(p);\n  }\n  two();\n  leak(p);\n}\n", NULL, "a.c:6 leak");
}

Test(baseline, does_not_excuse_a_copy_or_another_defect) {
    assert_new(original, original, "b.c:3 leak, b.c:8 crash");
    assert_new("f() {\n  two();\n}\nh() {\n  leak(p);\n}\n", NULL, "a.c:5 leak");
    assert_new("f() {\n  leak(r);\n}\n", NULL, "a.c:2 leak");
}

Test(baseline, two_that_know_one_defect_do_not_hide_its_copy) {
    g_autoptr(Baseline) baseline = baseline_of("a.c", original);
    g_autoptr(Report) report = sample_report();
    sample_file(report, "a.c", "f() {\n  leak(p);\n  leak(p);\n}\n");
    report_finish(report);
    cr_assert_eq(baseline_apply_both(baseline, baseline, report), 1);
    cr_assert_eq(report->findings->len, 1);
}

Test(baseline, is_sorted_and_holds_no_line_numbers) {
    g_autoptr(Baseline) baseline =
        baseline_of("a.c", "g() {\n  crash(q);\n}\nf() {\n  return  leak(p);\n}\n");
    g_autofree char *text = printed(baseline);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    cr_assert_str_eq(lines[0], "{\"ssalint-baseline\":1,\"findings\":[");
    ASSERT_CONTAINS(
        lines[1], "{\"path\":\"a.c\",\"function\":\"f\",\"check\":\"leak\",\"code\":\"return leak(p); 'p'\"");
    ASSERT_CONTAINS(lines[2], "\"function\":\"g\"");
}

static unsigned entries_after_update(Baseline *baseline, const char *source, uint64_t checks) {
    g_autoptr(Report) report = sample_report();
    if (source)
        report_cover(report, sample_file(report, TESTS_FOLDER "/CMakeLists.txt", source), checks);
    report_finish(report);
    baseline_update(baseline, report);
    g_autofree char *text = printed(baseline);
    g_auto(GStrv) parts = g_strsplit(text, "\"path\"", 0);
    return g_strv_length(parts) - 1;
}

Test(baseline, forgets_only_what_a_run_shows_to_be_mended) {
    g_autoptr(Baseline) baseline = baseline_of("deleted.c", original);
    cr_assert_eq(entries_after_update(baseline, original, UINT64_MAX), 2);
    cr_assert_eq(entries_after_update(baseline, NULL, 0), 2);
    cr_assert_eq(entries_after_update(baseline, original, 0), 2);
    cr_assert_eq(entries_after_update(baseline, "", 1), 1);
    cr_assert_eq(entries_after_update(baseline, "", UINT64_MAX), 0);
}

static void assert_refused(Text text, const char *reason) {
    g_autoptr(GError) error = NULL;
    cr_assert_null(baseline_parse(text, &error));
    ASSERT_CONTAINS(error->message, reason);
}

Test(baseline, refuses_other_files_and_names_the_cause) {
    assert_refused(text_of(""), "empty");
    assert_refused(text_of("{\"runs\": []}"), "not a baseline");
    assert_refused(text_of("{\"ssalint-baseline\": 2}"), "version 2");
    assert_refused(text_of("{\"ssalint-baseline\":1,\"findings\":[{\"path\":\"a\"}]}"),
                   "entry 1 has no \"function\"");
    assert_refused(text_of("{\"ssalint-baseline\":1,\"findings\":[\n<<<<<<< HEAD\n"),
                   "line 2: it has an unresolved merge");
    assert_refused(text_of("{\"ssalint-baseline\":1,\"findings\":[]}\nmore"), "line 2");
    assert_refused((Text){"\xFF\xFE{\0}\0", 6}, "UTF-16");
}

Test(baseline, reads_a_file_that_windows_saved) {
    g_autoptr(Baseline) baseline =
        baseline_parse(text_of("\xEF\xBB\xBF{\"ssalint-baseline\": 1,\r\n\"findings\": []}\r\n"), NULL);
    cr_assert_not_null(baseline);
}
