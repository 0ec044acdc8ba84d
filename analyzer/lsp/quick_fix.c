/* Builds the edits that insert suppressions. */
#include "analyzer/lsp/quick_fix.h"

#include "analyzer/lsp/protocol.h"
#include "checks/registry.h"
#include "reports/suppressions.h"

static cJSON *suppression_action(const Document *document, Sources *sources, const cJSON *diagnostic,
                                 const char *check) {
    uint32_t line = json_coordinate(json_member(json_member(diagnostic, "range"), "start"), "line");
    g_autofree char *comment = suppression_line(sources, document->path, line, check);
    cJSON *edit = cJSON_CreateObject();
    cJSON_AddItemToObject(edit, "range", json_range((Place){.line = line, .end_line = line}));
    cJSON_AddStringToObject(edit, "newText", comment);

    g_autofree char *title = g_strdup_printf("Suppress %s on this line", check);
    cJSON *action = cJSON_CreateObject();
    cJSON_AddStringToObject(action, "title", title);
    cJSON_AddStringToObject(action, "kind", "quickfix");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(action, "diagnostics"), cJSON_Duplicate(diagnostic, true));
    cJSON *changes = cJSON_AddObjectToObject(cJSON_AddObjectToObject(action, "edit"), "changes");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(changes, document->uri), edit);
    return action;
}

cJSON *quick_fixes(const Document *document, const cJSON *diagnostics) {
    Sources *sources = sources_new();
    sources_set(sources, document->path, document->text);
    cJSON *actions = cJSON_CreateArray();
    const cJSON *diagnostic = NULL;
    cJSON_ArrayForEach(diagnostic, diagnostics) {
        const char *check = json_text(diagnostic, "code");
        if (g_strcmp0(json_text(diagnostic, "source"), DIAGNOSTIC_SOURCE) == 0 && check &&
            registry_find(check) >= 0)
            cJSON_AddItemToArray(actions, suppression_action(document, sources, diagnostic, check));
    }
    sources_free(sources);
    return actions;
}
