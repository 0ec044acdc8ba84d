/* Thin conveniences over cJSON. */
#include "reports/json.h"

#include "reports/escape.h"

const cJSON *json_member(const cJSON *object, const char *name) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

const char *json_text(const cJSON *object, const char *name) {
    return cJSON_GetStringValue(json_member(object, name));
}

void json_add_text(cJSON *object, const char *key, const char *text) {
    g_autofree char *escaped = escape_string(text);
    cJSON_AddStringToObject(object, key, escaped);
}

cJSON *json_push_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void append_and_delete(GString *out, cJSON *item) {
    char *text = cJSON_PrintUnformatted(item);
    g_string_append(out, text);
    cJSON_free(text);
    cJSON_Delete(item);
}

void json_push_line(cJSON *array, cJSON *item) {
    g_autoptr(GString) line = g_string_new("\n");
    append_and_delete(line, item);
    cJSON_AddItemToArray(array, cJSON_CreateRaw(line->str));
}

void json_print(GString *out, cJSON *document) {
    append_and_delete(out, document);
    g_string_append_c(out, '\n');
}
