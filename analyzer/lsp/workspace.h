/* The documents that the editor has open, and the projects that they belong to. */
#pragma once

#include "analyzer/lsp/corrections.h"
#include "analyzer/project/project.h"

#include <cJSON.h>

typedef struct {
    char *uri;        /* As the editor spells it. */
    const char *path; /* Absolute and interned. */
    int version;
    GBytes *text;
    Corrections corrections;
} Document;

typedef struct {
    GPtrArray *documents;
    char *folder; /* The editor's root, or NULL. */
    ProjectOptions project_options;
    const char *cache_folder;
    unsigned jobs;
} Workspace;

/* Returns the absolute path of a file's URI, or NULL. */
char *path_of_uri(const char *uri);

/* Returns NULL if the URI names no file. */
Document *workspace_open(Workspace *workspace, const char *uri);
void workspace_close(Workspace *workspace, Document *document);
Document *workspace_find(const Workspace *workspace, const char *uri);

/* Returns the URI under which the editor knows the file. */
char *workspace_uri(const Workspace *workspace, const char *path);

/* Returns a table from each document's path to its text, which it borrows. */
GHashTable *workspace_texts(const Workspace *workspace);

/* Returns the root of the document's project; the editor's root stands in for the working folder. */
char *workspace_root(const Workspace *workspace, const Document *document);

Project *workspace_project(const Workspace *workspace, const char *root, GError **error);

/* Appends the message that replaces the document's diagnostics, and takes the array. */
void send_diagnostics(GString *stream, const Document *document, cJSON *diagnostics);
