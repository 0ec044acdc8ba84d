/* Looks names up, and finds the nearest by edit distance. */
#include "analyzer/project/names.h"

#include "analyzer/project/files.h"
#include "checks/registry.h"
#include "reports/suppressions.h"

#include <string.h>

unsigned rules_count(void) {
    return registry_count() + 1;
}

const Rule *rules_at(unsigned index) {
    return index < registry_count() ? registry_rule(index) : &rule_unused_suppression;
}

static size_t edit_distance(const char *typed, const char *name) {
    size_t length = strlen(name);
    g_autofree size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *typed; typed++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(*typed) != name[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

int find_name(const char *what, const char *name, const char *const *names, GError **error) {
    const char *nearest = names[0];
    size_t least = SIZE_MAX;
    for (int i = 0; names[i]; i++) {
        if (strcmp(name, names[i]) == 0)
            return i;
        size_t distance = strlen(name) > 2 && strstr(names[i], name) ? 1 : edit_distance(name, names[i]);
        if (distance < least) {
            nearest = names[i];
            least = distance;
        }
    }
    fail(error, "unknown %s '%s'; did you mean '%s'?", what, name, nearest);
    return -1;
}

int find_rule(const char *name, GError **error) {
    const char *names[MAX_RULES + 1] = {NULL};
    for (unsigned i = 0; i < rules_count(); i++)
        names[i] = rules_at(i)->id;
    return find_name("check", name, names, error);
}

bool parse_severity(const char *name, Severity *severity, GError **error) {
    for (Severity level = SEVERITY_OFF; level <= SEVERITY_ERROR; level++) {
        if (strcmp(name, severity_name(level)) == 0) {
            *severity = level;
            return true;
        }
    }
    return fail(error, "unknown level '%s'; the levels are off, note, warning and error", name);
}
