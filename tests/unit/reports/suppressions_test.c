/* Which findings a comment covers, and which comments are reported. */
#include "reports/suppressions.h"
#include "tests/unit/reports/sample.h"

static void assert_left(const char *source, const char *expected) {
    g_autoptr(Report) report = sample_report();
    sample_file(report, "a.c", source);
    suppressions_apply(report);
    g_autofree char *left = sample_findings(report);
    cr_assert_str_eq(left, expected, "\"%s\" is left of\n%s", left, source);
}

Test(suppressions, cover_their_own_line_in_both_kinds_of_comment) {
    assert_left("leak(p); // ssalint-ignore leak: why\nleak(q);", "a.c:2 leak");
    assert_left("leak(p); /* ssalint-ignore leak: why */\nleak(q);", "a.c:2 leak");
    assert_left("/*ssalint-ignore leak*/ leak(p);\nleak(q);", "a.c:2 leak");
    assert_left("leak(p); // NOLINT // ssalint-ignore leak: why", "");
}

Test(suppressions, alone_on_a_line_cover_the_code_below) {
    assert_left("  // ssalint-ignore leak: why\n  leak(p);\n  leak(q);", "a.c:3 leak");
    assert_left("// ssalint-ignore leak: a long\n// reason\n// ssalint-ignore crash: why\nleak(p); crash(p);",
                "");
    assert_left("/*\n * ssalint-ignore leak: why\n *\n\n */\nleak(p);", "");
    assert_left("#define M \\\n /* ssalint-ignore leak: why */ \\\n leak(p)", "");
}

Test(suppressions, do_not_reach_past_an_empty_line_or_from_a_line_of_code) {
    assert_left("// ssalint-ignore leak: why\n\nleak(p);", "a.c:1 unused-suppression, a.c:3 leak");
    assert_left("f(); // ssalint-ignore leak: why\nleak(p);", "a.c:1 unused-suppression, a.c:2 leak");
}

Test(suppressions, cover_only_the_named_checks) {
    assert_left("leak(p); crash(p); // ssalint-ignore leak: not crash", "a.c:1 crash");
    assert_left("leak(p); crash(p); // ssalint-ignore leak , crash: why", "");
}

Test(suppressions, cover_a_whole_file_from_anywhere) {
    assert_left("leak(p);\ncrash(p);\n\n// ssalint-ignore-file leak: why\n\nleak(q);", "a.c:2 crash");
    assert_left("// ssalint-ignore-file leak: why\n", "a.c:1 unused-suppression");
}

Test(suppressions, work_with_every_line_end_and_a_byte_order_mark) {
    assert_left("\xEF\xBB\xBF// ssalint-ignore leak: caf\xE9\r\nleak(p);\r\nleak(q);\r\n", "a.c:3 leak");
    assert_left("// ssalint-ignore leak\rleak(p);\rleak(q);\r", "a.c:3 leak");
}

Test(suppressions, are_not_read_from_literals_or_prose) {
    assert_left("leak(p, \"\\\" // ssalint-ignore leak: why\");", "a.c:1 leak");
    assert_left("leak(p); // Do not write ssalint-ignore leak here.", "a.c:1 leak");
    assert_left("leak(p, '\"', 1'000); // ssalint-ignore leak: it's fine", "");
    assert_left("#error don't\nleak(p); // ssalint-ignore leak: why", "");
}

Test(suppressions, that_name_no_check_are_reported) {
    assert_left("leak(p); // ssalint-ignore leek: why", "a.c:1 leak, a.c:1 unused-suppression");
    assert_left("leak(p); // ssalint-ignore: why", "a.c:1 leak, a.c:1 unused-suppression");
    assert_left("// ssalint-ignore-next-line leak\nleak(p);", "a.c:1 unused-suppression, a.c:2 leak");
}

Test(suppressions, are_unused_name_by_name) {
    assert_left("leak(p); // ssalint-ignore leak, crash: why", "a.c:1 unused-suppression");
    assert_left("f(); // ssalint-ignore leak, unused-suppression: only on Arm", "");
}

Test(suppressions, under_a_condition_may_serve_another_configuration) {
    assert_left(
        "int x;\n#ifdef _WIN32\nf(); // ssalint-ignore leak: why\n#endif\nf(); // ssalint-ignore leak",
        "a.c:5 unused-suppression");
    assert_left("#ifndef A_H\n#define A_H\nf(); // ssalint-ignore leak: why\n#endif",
                "a.c:3 unused-suppression");
}

Test(suppressions, of_a_check_that_did_not_run_are_not_unused) {
    g_autoptr(Report) report = sample_report();
    report_cover(report,
                 sample_file(report, "a.c", "f(); // ssalint-ignore leak\nf(); // ssalint-ignore crash"), 1);
    suppressions_apply(report);
    g_autofree char *left = sample_findings(report);
    cr_assert_str_eq(left, "a.c:1 unused-suppression");
}

Test(suppressions, are_inserted_in_the_files_own_layout) {
    g_autoptr(Report) report = sample_report();
    const char *path = sample_file(report, "a.c", "#define M \\\r\n  f()\r\n\tg();\r\n");
    g_autofree char *in_macro = suppression_line(report->sources, path, 2, "leak");
    g_autofree char *in_code = suppression_line(report->sources, path, 3, "leak");
    cr_assert_str_eq(in_macro, "  /* ssalint-ignore leak: reason */ \\\r\n");
    cr_assert_str_eq(in_code, "\t// ssalint-ignore leak: reason\r\n");
}
