/* SARIF 2.1.0, within what GitHub code scanning and VS Code's viewer read. Sections are the standard's. */
#include "reports/escape.h"
#include "reports/formats.h"
#include "reports/json.h"

#define SCHEMA "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
#define ROOT_ID "SRCROOT"

/* GitHub keeps `primaryLocationLineHash` for a hash of its own, which its upload action adds. */
#define FINGERPRINT_KEY "ssalint/v1"

/* Braces would start a placeholder (3.11.5), and `table[i](1)` would be a link (3.11.6). */
static cJSON *add_message(cJSON *owner, const char *key, const char *text) {
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "{", "{{", 0);
    g_string_replace(plain, "}", "}}", 0);
    g_string_replace(plain, "](", "] (", 0);
    cJSON *message = cJSON_AddObjectToObject(owner, key);
    cJSON_AddStringToObject(message, "text", plain->str);
    return message;
}

static void add_user_message(cJSON *owner, const char *text) {
    g_autofree char *escaped = escape_string(text);
    add_message(owner, "message", escaped);
}

static void add_uri(cJSON *artifact, const char *path, const char *suffix) {
    g_autofree char *escaped = g_uri_escape_string(path, "/", false);
    g_autofree char *uri = g_strconcat(g_path_is_absolute(path) ? "file://" : "", escaped, suffix, NULL);
    cJSON_AddStringToObject(artifact, "uri", uri);
}

/* Returns the new physical location. */
static cJSON *add_file(cJSON *location, const Report *report, const char *path) {
    const char *relative = report_repository_path(report, path);
    cJSON *physical = cJSON_AddObjectToObject(location, "physicalLocation");
    cJSON *artifact = cJSON_AddObjectToObject(physical, "artifactLocation");
    add_uri(artifact, relative, "");
    if (!g_path_is_absolute(relative))
        cJSON_AddStringToObject(artifact, "uriBaseId", ROOT_ID);
    return physical;
}

static void add_place(cJSON *location, const Report *report, Place place) {
    cJSON *region = cJSON_AddObjectToObject(add_file(location, report, place.path), "region");
    place = sources_utf16_place(report->sources, place);
    cJSON_AddNumberToObject(region, "startLine", place.line);
    cJSON_AddNumberToObject(region, "startColumn", place.column);
    cJSON_AddNumberToObject(region, "endLine", place.end_line);
    cJSON_AddNumberToObject(region, "endColumn", place.end_column);
}

static void add_help(cJSON *descriptor, const Rule *rule) {
    g_autofree char *bad = g_strchomp(g_strdup(rule->bad));
    g_autofree char *good = g_strchomp(g_strdup(rule->good));
    g_autofree char *text = g_strdup_printf("%s %s", rule->summary, rule->rationale);
    g_autofree char *markdown =
        g_strdup_printf("%s\n\nReported:\n\n```c\n%s\n```\n\nMended:\n\n```c\n%s\n```\n", text, bad, good);
    add_message(descriptor, "shortDescription", rule->summary);
    add_message(descriptor, "fullDescription", text);
    cJSON_AddStringToObject(add_message(descriptor, "help", text), "markdown", markdown);
}

static void add_tags(cJSON *properties, const Rule *rule) {
    cJSON *tags = cJSON_AddArrayToObject(properties, "tags");
    cJSON_AddItemToArray(tags, cJSON_CreateString("correctness"));
    for (unsigned i = 0; i < RULE_MAX_CWES && rule->cwe[i]; i++) {
        g_autofree char *tag = g_strdup_printf("external/cwe/cwe-%03u", rule->cwe[i]);
        cJSON_AddItemToArray(tags, cJSON_CreateString(tag));
    }
}

/* `name` must differ from `id` (3.49.7), so it is the ID in Pascal case. */
static void add_name(cJSON *descriptor, const char *id) {
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *next = id; *next; next++)
        if (*next != '-')
            g_string_append_c(name, next == id || next[-1] == '-' ? g_ascii_toupper(*next) : *next);
    cJSON_AddStringToObject(descriptor, "name", name->str);
}

static cJSON *describe_rule(const Rule *rule) {
    cJSON *descriptor = cJSON_CreateObject();
    cJSON_AddStringToObject(descriptor, "id", rule->id);
    add_name(descriptor, rule->id);
    add_help(descriptor, rule);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(descriptor, "defaultConfiguration"), "level",
                            severity_name(rule->severity));
    cJSON *properties = cJSON_AddObjectToObject(descriptor, "properties");
    add_tags(properties, rule);
    cJSON_AddStringToObject(properties, "precision", "high");
    return descriptor;
}

static void add_tool(cJSON *run, const Report *report) {
    cJSON *driver = cJSON_AddObjectToObject(cJSON_AddObjectToObject(run, "tool"), "driver");
    cJSON_AddStringToObject(driver, "name", "ssalint");
    cJSON_AddStringToObject(driver, "version", SSALINT_VERSION);
    cJSON_AddStringToObject(driver, "semanticVersion", SSALINT_VERSION);
    cJSON *rules = cJSON_AddArrayToObject(driver, "rules");
    for (unsigned i = 0; i < report->rules->len; i++)
        json_push_line(rules, describe_rule(report->rules->pdata[i]));
}

static void push_step(cJSON *steps, const Report *report, const Step *step, const char *importance) {
    cJSON *entry = json_push_object(steps);
    cJSON *location = cJSON_AddObjectToObject(entry, "location");
    add_place(location, report, step->place);
    add_user_message(location, step->message);
    cJSON_AddNumberToObject(entry, "nestingLevel", step->depth);
    cJSON_AddStringToObject(entry, "importance", importance);
}

/* Viewers show the flow alone, so it ends with the defect itself. */
static void add_code_flow(cJSON *result, const Report *report, const Finding *finding) {
    cJSON *flow = json_push_object(cJSON_AddArrayToObject(result, "codeFlows"));
    cJSON *thread = json_push_object(cJSON_AddArrayToObject(flow, "threadFlows"));
    cJSON *steps = cJSON_AddArrayToObject(thread, "locations");
    for (unsigned i = 0; i < finding->steps->len; i++)
        push_step(steps, report, &g_array_index(finding->steps, Step, i), i == 0 ? "essential" : "important");
    push_step(steps, report, &(Step){.place = finding->place, .message = finding->message}, "essential");
}

static void add_primary_location(cJSON *result, const Report *report, const Finding *finding) {
    cJSON *location = json_push_object(cJSON_AddArrayToObject(result, "locations"));
    add_place(location, report, finding->place);
    if (!*finding->function)
        return;
    cJSON *function = json_push_object(cJSON_AddArrayToObject(location, "logicalLocations"));
    json_add_text(function, "name", finding->function);
    json_add_text(function, "fullyQualifiedName", finding->function);
    cJSON_AddStringToObject(function, "kind", "function");
}

static cJSON *describe_finding(const Report *report, const Finding *finding) {
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "ruleId", finding->rule->id);
    cJSON_AddNumberToObject(result, "ruleIndex", report_rule_index(report, finding->rule->id));
    cJSON_AddStringToObject(result, "level", severity_name(finding->severity));
    add_user_message(result, finding->message);
    add_primary_location(result, report, finding);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(result, "partialFingerprints"), FINGERPRINT_KEY,
                            finding->fingerprint);
    if (finding->steps->len > 0)
        add_code_flow(result, report, finding);
    return result;
}

static cJSON *describe_notification(const Report *report, const Notification *notification) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "level", "error");
    add_user_message(entry, notification->message);
    if (!notification->path)
        return entry;
    cJSON *physical =
        add_file(json_push_object(cJSON_AddArrayToObject(entry, "locations")), report, notification->path);
    if (notification->line)
        cJSON_AddNumberToObject(cJSON_AddObjectToObject(physical, "region"), "startLine", notification->line);
    return entry;
}

static void add_invocation(cJSON *run, const Report *report) {
    const GArray *notifications = report->notifications;
    cJSON *invocation = json_push_object(cJSON_AddArrayToObject(run, "invocations"));
    cJSON_AddBoolToObject(invocation, "executionSuccessful", notifications->len == 0);
    cJSON *entries = cJSON_AddArrayToObject(invocation, "toolExecutionNotifications");
    for (unsigned i = 0; i < notifications->len; i++)
        json_push_line(entries,
                       describe_notification(report, &g_array_index(notifications, Notification, i)));
}

void format_sarif(GString *out, const Report *report, G_GNUC_UNUSED const FormatOptions *options) {
    cJSON *log = cJSON_CreateObject();
    cJSON_AddStringToObject(log, "$schema", SCHEMA);
    cJSON_AddStringToObject(log, "version", "2.1.0");
    cJSON *run = json_push_object(cJSON_AddArrayToObject(log, "runs"));
    add_tool(run, report);
    add_invocation(run, report);
    cJSON *root = cJSON_AddObjectToObject(cJSON_AddObjectToObject(run, "originalUriBaseIds"), ROOT_ID);
    add_uri(root, report->repository, g_str_has_suffix(report->repository, "/") ? "" : "/");
    cJSON_AddStringToObject(run, "columnKind", "utf16CodeUnits");
    cJSON *results = cJSON_AddArrayToObject(run, "results");
    for (unsigned i = 0; i < report->findings->len; i++)
        json_push_line(results, describe_finding(report, report->findings->pdata[i]));
    json_print(out, log);
}
