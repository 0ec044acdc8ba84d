/* The open documents. */
#include "analyzer/lsp/workspace.h"

#include "analyzer/lsp/protocol.h"
#include "analyzer/project/paths.h"

char *path_of_uri(const char *uri) {
    g_autofree char *path = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    return path ? path_resolve_folder(path, NULL) : NULL;
}

Document *workspace_open(Workspace *workspace, const char *uri) {
    Document *document = workspace_find(workspace, uri);
    g_autofree char *path = document ? NULL : path_of_uri(uri);
    if (!path)
        return document;
    document = g_new(Document, 1);
    *document = (Document){g_strdup(uri), g_ref_string_new_intern(path), .text = g_bytes_new(NULL, 0)};
    g_ptr_array_add(workspace->documents, document);
    return document;
}

void workspace_close(Workspace *workspace, Document *document) {
    g_ptr_array_remove(workspace->documents, document);
    corrections_clear(&document->corrections);
    g_bytes_unref(document->text);
    g_free(document->uri);
    g_free(document);
}

Document *workspace_find(const Workspace *workspace, const char *uri) {
    for (unsigned i = 0; i < workspace->documents->len; i++) {
        Document *document = workspace->documents->pdata[i];
        if (g_strcmp0(document->uri, uri) == 0)
            return document;
    }
    return NULL;
}

char *workspace_uri(const Workspace *workspace, const char *path) {
    for (unsigned i = 0; i < workspace->documents->len; i++) {
        const Document *document = workspace->documents->pdata[i];
        if (g_str_equal(document->path, path))
            return g_strdup(document->uri);
    }
    return g_filename_to_uri(path, NULL, NULL);
}

GHashTable *workspace_texts(const Workspace *workspace) {
    GHashTable *texts = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < workspace->documents->len; i++) {
        const Document *document = workspace->documents->pdata[i];
        g_hash_table_insert(texts, (char *)document->path, document->text);
    }
    return texts;
}

char *workspace_root(const Workspace *workspace, const Document *document) {
    g_autofree char *folder = g_path_get_dirname(document->path);
    char *root = project_find_root(folder);
    bool is_inside = workspace->folder && path_inside(folder, workspace->folder);
    return root ? root : g_strdup(is_inside ? workspace->folder : folder);
}

Project *workspace_project(const Workspace *workspace, const char *root, GError **error) {
    ProjectOptions options = workspace->project_options;
    options.folder = root;
    return project_open(&options, error);
}

void send_diagnostics(GString *stream, const Document *document, cJSON *diagnostics) {
    cJSON *parameters = cJSON_CreateObject();
    cJSON_AddStringToObject(parameters, "uri", document->uri);
    cJSON_AddNumberToObject(parameters, "version", document->version);
    cJSON_AddItemToObject(parameters, "diagnostics", diagnostics);
    send_notification(stream, "textDocument/publishDiagnostics", parameters);
}
