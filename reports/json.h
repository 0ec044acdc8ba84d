/* What the readers and writers of JSON share. */
#pragma once

#include <cJSON.h>
#include <glib.h>

/* Each returns NULL if `object` is NULL or no object, or lacks such a member. */
const cJSON *json_member(const cJSON *object, const char *name);
const char *json_text(const cJSON *object, const char *name);

/* Adds the user's text as escape_string shows it, which keeps the JSON valid UTF-8. */
void json_add_text(cJSON *object, const char *key, const char *text);

/* Appends a new object to `array`, and returns it. */
cJSON *json_push_object(cJSON *array);

/* Takes `item` and appends it as one line of text, which needs a fraction of its tree's memory. */
void json_push_line(cJSON *array, cJSON *item);

/* Takes `document`, and appends its text and a line end. */
void json_print(GString *out, cJSON *document);
