/* A GitLab Code Quality report. GitLab shows issues with one fingerprint as one. */
#include "reports/fingerprint.h"
#include "reports/formats.h"
#include "reports/json.h"

typedef struct {
    const char *check, *severity, *message, *fingerprint, *path;
    uint32_t line;
} Issue;

static void push_issue(cJSON *issues, Issue issue) {
    cJSON *entry = cJSON_CreateObject();
    json_add_text(entry, "description", issue.message);
    cJSON_AddStringToObject(entry, "check_name", issue.check);
    cJSON_AddStringToObject(entry, "fingerprint", issue.fingerprint);
    cJSON_AddStringToObject(entry, "severity", issue.severity);
    cJSON *location = cJSON_AddObjectToObject(entry, "location");
    json_add_text(location, "path", issue.path);
    cJSON_AddNumberToObject(cJSON_AddObjectToObject(location, "lines"), "begin", MAX(issue.line, 1));
    json_push_line(issues, entry);
}

static void push_finding(cJSON *issues, const Report *report, const Finding *finding) {
    static const char *const severities[] = {
        [SEVERITY_NOTE] = "minor", [SEVERITY_WARNING] = "major", [SEVERITY_ERROR] = "critical"};
    push_issue(issues, (Issue){
                           .check = finding->rule->id,
                           .severity = severities[finding->severity],
                           .message = finding->message,
                           .fingerprint = finding->fingerprint,
                           .path = report_repository_path(report, finding->place.path),
                           .line = finding->place.line,
                       });
}

static void push_notification(cJSON *issues, const Report *report, const Notification *notification,
                              GHashTable *counts) {
    const char *path = notification->path ? report_repository_path(report, notification->path) : ".";
    g_autofree char *identity = g_strjoin("\n", path, notification->message, NULL);
    g_autofree char *fingerprint = fingerprint_next(counts, identity);
    push_issue(issues, (Issue){
                           .check = FORMAT_NOT_ANALYSED,
                           .severity = "blocker",
                           .message = notification->message,
                           .fingerprint = fingerprint,
                           .path = path,
                           .line = notification->line,
                       });
}

void format_gitlab(GString *out, const Report *report, G_GNUC_UNUSED const FormatOptions *options) {
    g_autoptr(GHashTable) counts = fingerprint_counts_new();
    cJSON *issues = cJSON_CreateArray();
    for (unsigned i = 0; i < report->notifications->len; i++)
        push_notification(issues, report, &g_array_index(report->notifications, Notification, i), counts);
    for (unsigned i = 0; i < report->findings->len; i++)
        push_finding(issues, report, report->findings->pdata[i]);
    json_print(out, issues);
}
