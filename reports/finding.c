/* Findings and their steps. */
#include "reports/finding.h"

#include <string.h>

static void clear_step(void *step) {
    g_free(((Step *)step)->message);
}

/* A macro's arguments can put the end of a range before its start, which no format allows. */
static Place well_formed(Place place) {
    place.line = MAX(place.line, 1);
    place.column = MAX(place.column, 1);
    if (place.end_line < place.line || (place.end_line == place.line && place.end_column <= place.column)) {
        place.end_line = place.line;
        place.end_column = place.column + 1;
    }
    return place;
}

Finding *finding_new(const Rule *rule, Place place, const char *function, const char *message) {
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){
        .rule = rule,
        .severity = rule->severity,
        .place = well_formed(place),
        .function = g_strdup(function ? function : ""),
        .message = g_strdup(message),
        .steps = g_array_new(false, false, sizeof(Step)),
    };
    g_array_set_clear_func(finding->steps, clear_step);
    return finding;
}

void finding_add_step(Finding *finding, Place place, unsigned depth, const char *message) {
    Step step = {.place = well_formed(place), .message = g_strdup(message), .depth = depth};
    g_array_append_val(finding->steps, step);
}

void finding_free(Finding *finding) {
    if (!finding)
        return;
    g_array_unref(finding->steps);
    g_free(finding->function);
    g_free(finding->message);
    g_free(finding->fingerprint);
    g_free(finding);
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {"off", "note", "warning", "error"};
    return names[severity];
}

static int compare_numbers(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

int place_compare(Place a, Place b) {
    int order = a.path == b.path ? 0 : strcmp(a.path, b.path);
    order = order ? order : compare_numbers(a.line, b.line);
    order = order ? order : compare_numbers(a.column, b.column);
    order = order ? order : compare_numbers(a.end_line, b.end_line);
    return order ? order : compare_numbers(a.end_column, b.end_column);
}
