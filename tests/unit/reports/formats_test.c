/* The bytes of each format, on source that is awkward to show. */
#include "tests/unit/reports/sample.h"

static char *format_file(const char *format, const char *name, const char *source) {
    g_autoptr(Report) report = sample_report();
    sample_file(report, name, source);
    return sample_format(report, format);
}

static Report *report_with_path(void) {
    Report *report = sample_report();
    const char *path = sample_file(report, "src/a,b: 100%.c", "f() {\n\tp = 0;\n\tcrash(p);\n}\n");
    finding_add_step(report->findings->pdata[0], (Place){path, 2, 2, 2, 7}, 1, "t[i](1) is {0}, 100%");
    report_notify(report, SAMPLE_ROOT "/b.c", 7, "'x.h' is missing\n::error::");
    return report;
}

Test(text, shows_the_line_a_caret_and_the_steps) {
    g_autoptr(Report) report = report_with_path();
    g_autofree char *text = sample_format(report, "text");
    cr_assert_str_eq(text, "src/a,b: 100%.c:3:2: error: 'p' is lost on line 3 [crash]\n"
                           "    3 |         crash(p);\n"
                           "      |         ^~~~~\n"
                           "src/a,b: 100%.c:2:2: note: t[i](1) is {0}, 100%\n"
                           "    2 |         p = 0;\n"
                           "      |         ^~~~~\n");
}

Test(text, keeps_the_caret_under_wide_and_escaped_characters) {
    g_autofree char *text = format_file("text", "a.c", "\xEF\xBB\xBF/*\xE6\xBC\xA2\033\xE9*/leak(p);\r\n");
    cr_assert_str_eq(text, "a.c:1:10: warning: 'p' is lost on line 1 [leak]\n"
                           "    1 | /*\xE6\xBC\xA2<U+001B><E9>*/leak(p);\n"
                           "      |                   ^~~~\n");
}

Test(text, cuts_a_long_line_around_the_place) {
    g_autofree char *padding = g_strnfill(100000, ';');
    g_autofree char *source = g_strconcat(padding, "leak(p)", padding, NULL);
    g_autofree char *text = format_file("text", "a.c", source);
    cr_assert_lt(strlen(text), 400);
    ASSERT_CONTAINS(text, "| ...;");
    ASSERT_CONTAINS(text, ";leak(p);");
}

Test(sarif, counts_columns_in_utf16_units) {
    g_autofree char *log =
        format_file("sarif", "a.c", "\xEF\xBB\xBF/*\xC3\xA9\xF0\x9F\x98\x80\xE9*/leak(p);");
    ASSERT_CONTAINS(log, "{\"startLine\":1,\"startColumn\":9,\"endLine\":1,\"endColumn\":13}");
}

Test(sarif, keeps_paths_and_messages_literal) {
    g_autoptr(Report) report = report_with_path();
    sample_file(report, "/elsewhere/caf\xC3\xA9.c", "leak(p);");
    g_autofree char *log = sample_format(report, "sarif");
    ASSERT_CONTAINS(log, "{\"uri\":\"src/a%2Cb%3A%20100%25.c\",\"uriBaseId\":\"SRCROOT\"}");
    ASSERT_CONTAINS(log, "{\"uri\":\"file:///elsewhere/caf%C3%A9.c\"}");
    ASSERT_CONTAINS(log, "t[i] (1) is {{0}}, 100%");
    ASSERT_CONTAINS(log, "\"executionSuccessful\":false");
}

Test(github, encodes_properties_and_messages) {
    g_autoptr(Report) report = report_with_path();
    g_autofree char *commands = sample_format(report, "github");
    cr_assert_str_eq(commands,
                     "::error title=not-analysed,file=b.c,line=7::'x.h' is missing<U+000A>::error::\n"
                     "::error title=crash,file=src/a%2Cb%3A 100%25.c,line=3,endLine=3,col=2,endColumn=7"
                     "::'p' is lost on line 3%0Asrc/a,b: 100%25.c:2: t[i](1) is {0}, 100%25\n");
}

Test(gitlab, shows_unanalysed_code_as_a_blocker) {
    g_autoptr(Report) report = report_with_path();
    g_autofree char *issues = sample_format(report, "gitlab");
    ASSERT_CONTAINS(issues,
                    "\"severity\":\"blocker\",\"location\":{\"path\":\"b.c\",\"lines\":{\"begin\":7}}");
    ASSERT_CONTAINS(issues, "\"severity\":\"critical\",\"location\":{\"path\":\"src/a,b: 100%.c\"");
}

Test(html, holds_no_markup_from_the_source) {
    g_autofree char *page = format_file("html", "<b>.c", "leak(p); /* </script><img src=x> <!-- @SCRIPT@ */");
    cr_assert_null(strstr(page, "<img"));
    cr_assert_null(strstr(page, "<b>"));
    ASSERT_CONTAINS(page, "\\u003c/script>\\u003cimg src=x> \\u003c!-- @SCRIPT@");
}
