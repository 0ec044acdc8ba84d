/* What library functions do, written as data; docs/models.md describes the language. */
#pragma once

#include "ir/link/program.h"

typedef struct Models Models;
typedef struct Summary Summary;

typedef enum { RESOURCE_IS_MEMORY, RESOURCE_IS_HANDLE, RESOURCE_IS_DESCRIPTOR } ResourceKind;

typedef struct {
    const char *name, *description;
    ResourceKind kind;
    uint32_t index;
} Resource;

/* Indices of the resources that c.models declares first; 0 is none. */
enum { RESOURCE_MEMORY = 1, RESOURCE_STREAM, RESOURCE_DESCRIPTOR };

/* Returns the models of the C and POSIX libraries. Threads may share them once nothing more is added. */
Models *models_new(void);
void models_free(Models *models);

/* The names of the optional built-in sets, ending in NULL. */
const char *const *models_set_names(void);

/* Returns false if there is no such set. */
bool models_add_set(Models *models, const char *name);

/* Adds a project's own models. On a mistake, returns false and a message that the caller frees. */
bool models_add_text(Models *models, const char *text, char **error);

/* The model to use for calls of a function, or NULL. */
const Summary *models_find(const Models *models, const LinkedSymbol *function);

const Resource *models_resource(const Models *models, uint32_t index);

bool models_never_returns(const Models *models, const char *link_name);

/* A text that differs whenever the added sets or texts do. */
const char *models_identity(const Models *models);
