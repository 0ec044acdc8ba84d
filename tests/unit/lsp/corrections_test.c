/* Whether the quick lint is shown at all depends on the clock, so its corrections are tested here. */
#include "analyzer/lsp/corrections.h"

#include "analyzer/lsp/protocol.h"

#include <criterion/criterion.h>
#include <string.h>

/* One diagnostic for each letter of `marks`, on the line of its position and with the letter as its check. */
static cJSON *diagnostics_of(const char *marks) {
    cJSON *diagnostics = cJSON_CreateArray();
    for (uint32_t line = 1; marks[line - 1]; line++) {
        if (marks[line - 1] == '.')
            continue;
        cJSON *diagnostic = cJSON_CreateObject();
        cJSON_AddItemToObject(diagnostic, "range", json_range((Place){.line = line, .end_line = line}));
        cJSON_AddStringToObject(diagnostic, "code", (char[]){marks[line - 1], '\0'});
        cJSON_AddItemToArray(diagnostics, diagnostic);
    }
    return diagnostics;
}

/* The project has added `a` on the second of four lines, and refuted `r` on the fourth. */
static void check_corrected(const char *text, const char *alone_marks, const char *expected) {
    g_autoptr(GBytes) before = g_bytes_new("1\n2\n3\n4", 7);
    g_autoptr(GBytes) after = g_bytes_new(text, strlen(text));
    cJSON *lints[] = {diagnostics_of("k..r"), diagnostics_of("ka.."), diagnostics_of(alone_marks), NULL};
    Corrections corrections = {0};
    corrections_learn(&corrections, before, lints[0], lints[1]);
    lints[3] = corrections_apply(&corrections, after, lints[2]);
    g_autofree char *marks = g_strnfill(strlen(expected), '.');
    for (const cJSON *diagnostic = lints[3]->child; diagnostic; diagnostic = diagnostic->next) {
        uint32_t line = json_coordinate(json_member(json_member(diagnostic, "range"), "start"), "line");
        cr_assert(line <= strlen(expected) && marks[line - 1] == '.');
        marks[line - 1] = json_text(diagnostic, "code")[0];
    }
    cr_assert_str_eq(marks, expected);
    corrections_clear(&corrections);
    for (size_t i = 0; i < G_N_ELEMENTS(lints); i++)
        cJSON_Delete(lints[i]);
}

Test(corrections, move_with_their_lines) {
    check_corrected("1\n2\n3\n4", "k..r", "ka..");
    check_corrected("0\n1\n2\n3\n4", "nk..r", "nka..");
    check_corrected("1\n2\n4", "k.r", "ka.");
    check_corrected("2\n3\n4", "..r", "a..");
}

Test(corrections, end_on_an_edited_line) {
    check_corrected("1\ntwo\n3\n4", "k..r", "k...");
    check_corrected("1\n2\n3\nfour", "k..r", "ka.r");
    check_corrected("", "", "");
}

Test(corrections, do_not_repeat_what_the_document_now_shows_alone) {
    check_corrected("one\n2\n3\n4", ".a.r", ".a..");
}
