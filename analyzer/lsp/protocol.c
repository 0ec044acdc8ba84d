/* Reads and builds the pieces of messages. */
#include "analyzer/lsp/protocol.h"

#include "analyzer/lsp/framing.h"

uint32_t json_coordinate(const cJSON *position, const char *name) {
    const cJSON *number = json_member(position, name);
    return cJSON_IsNumber(number) && number->valueint > 0 ? (uint32_t)number->valueint + 1 : 1;
}

static void add_position(cJSON *range, const char *name, uint32_t line, uint32_t column) {
    cJSON *position = cJSON_AddObjectToObject(range, name);
    cJSON_AddNumberToObject(position, "line", MAX(line, 1) - 1);
    cJSON_AddNumberToObject(position, "character", MAX(column, 1) - 1);
}

cJSON *json_range(Place place) {
    cJSON *range = cJSON_CreateObject();
    add_position(range, "start", place.line, place.column);
    add_position(range, "end", place.end_line, place.end_column);
    return range;
}

static cJSON *response_new(const cJSON *id) {
    cJSON *response = cJSON_CreateObject();
    cJSON_AddItemToObject(response, "id", id ? cJSON_Duplicate(id, false) : cJSON_CreateNull());
    return response;
}

void send_result(GString *stream, const cJSON *id, cJSON *result) {
    cJSON *response = response_new(id);
    cJSON_AddItemToObject(response, "result", result ? result : cJSON_CreateNull());
    framing_append_json(stream, response);
}

void send_error(GString *stream, const cJSON *id, RpcError code, const char *text) {
    cJSON *response = response_new(id);
    cJSON *error = cJSON_AddObjectToObject(response, "error");
    cJSON_AddNumberToObject(error, "code", code);
    cJSON_AddStringToObject(error, "message", text);
    framing_append_json(stream, response);
}

void send_notification(GString *stream, const char *method, cJSON *parameters) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "method", method);
    cJSON_AddItemToObject(message, "params", parameters);
    framing_append_json(stream, message);
}
