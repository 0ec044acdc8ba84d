/* The outcome of a run, and its order, which depends on nothing but the findings themselves. */
#include "reports/report.h"

#include "reports/fingerprint.h"

#include <string.h>

static void free_finding(void *finding) {
    finding_free(finding);
}

static void clear_notification(void *notification) {
    g_free(((Notification *)notification)->message);
}

Report *report_new(const char *root) {
    Report *report = g_new(Report, 1);
    *report = (Report){
        .root = g_canonicalize_filename(root, NULL),
        .repository = g_canonicalize_filename(root, NULL),
        .sources = sources_new(),
        .rules = g_ptr_array_new(),
        .findings = g_ptr_array_new_with_free_func(free_finding),
        .notifications = g_array_new(false, false, sizeof(Notification)),
        .covered = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
    };
    g_array_set_clear_func(report->notifications, clear_notification);
    return report;
}

void report_free(Report *report) {
    if (!report)
        return;
    g_hash_table_unref(report->covered);
    g_array_unref(report->notifications);
    g_ptr_array_unref(report->findings);
    g_ptr_array_unref(report->rules);
    sources_free(report->sources);
    g_free(report->repository);
    g_free(report->root);
    g_free(report);
}

void report_add_rule(Report *report, const Rule *rule) {
    if (!report_rule(report, rule->id))
        g_ptr_array_add(report->rules, (Rule *)rule);
}

int report_rule_index(const Report *report, const char *id) {
    for (unsigned i = 0; i < report->rules->len; i++) {
        const Rule *rule = report->rules->pdata[i];
        if (strcmp(rule->id, id) == 0)
            return (int)i;
    }
    return -1;
}

const Rule *report_rule(const Report *report, const char *id) {
    int index = report_rule_index(report, id);
    return index < 0 ? NULL : report->rules->pdata[index];
}

void report_add(Report *report, Finding *finding) {
    report_add_rule(report, finding->rule);
    g_ptr_array_add(report->findings, finding);
}

void report_notify(Report *report, const char *path, uint32_t line, const char *message) {
    Notification notification = {g_ref_string_new_intern(path), line, g_strdup(message)};
    g_array_append_val(report->notifications, notification);
}

void report_cover(Report *report, const char *path, uint64_t checks) {
    g_hash_table_insert(report->covered, g_ref_string_new_intern(path), g_memdup2(&checks, sizeof checks));
}

bool report_covers(const Report *report, const char *path, const char *check) {
    const uint64_t *checks = g_hash_table_lookup(report->covered, path);
    if (!checks || !check)
        return checks != NULL;
    int index = report_rule_index(report, check);
    return index >= 0 && index < 64 && (*checks >> index & 1);
}

const char *path_below(const char *folder, const char *path) {
    size_t length = strlen(folder);
    length -= length > 0 && folder[length - 1] == '/';
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

const char *report_relative_path(const Report *report, const char *path) {
    return path_below(report->root, path);
}

const char *report_repository_path(const Report *report, const char *path) {
    return path_below(report->repository, path);
}

unsigned report_drop(Report *report, FindingTest *drop, void *context) {
    GPtrArray *findings = report->findings;
    unsigned count = findings->len;
    unsigned kept = 0;
    for (unsigned i = 0; i < count; i++) {
        Finding *finding = findings->pdata[i];
        if (drop(finding, context))
            continue;
        findings->pdata[i] = findings->pdata[kept];
        findings->pdata[kept++] = finding;
    }
    g_ptr_array_set_size(findings, (int)kept);
    return count - kept;
}

static int compare_as_shown(const Finding *a, const Finding *b) {
    int order = place_compare(a->place, b->place);
    order = order ? order : strcmp(a->rule->id, b->rule->id);
    return order ? order : strcmp(a->message, b->message);
}

/* The shorter path comes first, so it is the one that stays of two repeats. */
static int compare_paths(const GArray *a, const GArray *b) {
    int order = (int)a->len - (int)b->len;
    for (unsigned i = 0; order == 0 && i < a->len; i++) {
        const Step *left = &g_array_index(a, Step, i);
        const Step *right = &g_array_index(b, Step, i);
        order = place_compare(left->place, right->place);
        order = order ? order : strcmp(left->message, right->message);
    }
    return order;
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = *(Finding *const *)left;
    const Finding *b = *(Finding *const *)right;
    int order = compare_as_shown(a, b);
    order = order ? order : compare_paths(a->steps, b->steps);
    return order ? order : strcmp(a->function, b->function);
}

static bool repeats_previous(const Finding *finding, void *context) {
    const Finding **previous = context;
    if (*previous && compare_as_shown(*previous, finding) == 0)
        return true;
    *previous = finding;
    return false;
}

static int compare_notifications(const void *left, const void *right) {
    const Notification *a = left;
    const Notification *b = right;
    int order = place_compare((Place){.path = a->path ? a->path : "", .line = a->line},
                              (Place){.path = b->path ? b->path : "", .line = b->line});
    return order ? order : strcmp(a->message, b->message);
}

void report_finish(Report *report) {
    const Finding *previous = NULL;
    g_ptr_array_sort(report->findings, compare_findings);
    report_drop(report, repeats_previous, &previous);
    g_array_sort(report->notifications, compare_notifications);
    fingerprint_findings(report);
}
