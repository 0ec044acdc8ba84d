/* The pieces of LSP's messages. Every reader takes NULL, or a value of the wrong type, for an absent one. */
#pragma once

#include "reports/finding.h"
#include "reports/json.h"

#define DIAGNOSTIC_SOURCE "ssalint"

typedef enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_NOT_INITIALIZED = -32002,
} RpcError;

/* Returns the `line` or `character` of a position, counted from 1. */
uint32_t json_coordinate(const cJSON *position, const char *name);

/* The place's columns are in UTF-16 units. */
cJSON *json_range(Place place);

/* Each appends a message to `stream`, and takes `result` or `parameters`. NULL stands for JSON's null. */
void send_result(GString *stream, const cJSON *id, cJSON *result);
void send_error(GString *stream, const cJSON *id, RpcError code, const char *text);
void send_notification(GString *stream, const char *method, cJSON *parameters);
