/* Dispatches the editor's messages. */
#include "analyzer/lsp/session.h"

#include "analyzer/lsp/framing.h"
#include "analyzer/lsp/protocol.h"
#include "analyzer/lsp/quick_fix.h"
#include "analyzer/project/paths.h"

#include <string.h>

/* `id` is NULL for a notification. */
typedef void Handler(Session *session, const cJSON *id, const cJSON *parameters);

/* The editor sends whole texts: parsing costs far more than they do. */
static const char initialize_result[] =
    "{\"capabilities\": {\"positionEncoding\": \"utf-16\", \"hoverProvider\": true,"
    " \"textDocumentSync\": {\"openClose\": true, \"change\": 1, \"save\": true},"
    " \"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\"]}},"
    " \"serverInfo\": {\"name\": \"ssalint\", \"version\": \"" SSALINT_VERSION "\"}}";

Session *session_new(void) {
    Session *session = g_new0(Session, 1);
    session->workspace.documents = g_ptr_array_new();
    session->inbox = g_string_new(NULL);
    session->outbox = g_string_new(NULL);
    return session;
}

void hover_request_free(HoverRequest *request) {
    cJSON_Delete(request->id);
    g_free(request->uri);
    g_free(request);
}

void session_free(Session *session) {
    while (session->workspace.documents->len > 0)
        workspace_close(&session->workspace, session->workspace.documents->pdata[0]);
    g_ptr_array_unref(session->workspace.documents);
    g_free(session->workspace.folder);
    g_queue_clear_full(&session->hovers, (GDestroyNotify)hover_request_free);
    g_string_free(session->inbox, true);
    g_string_free(session->outbox, true);
    g_free(session);
}

static void initialize(Session *session, const cJSON *id, const cJSON *parameters) {
    const char *uri = json_text(cJSON_GetArrayItem(json_member(parameters, "workspaceFolders"), 0), "uri");
    g_autofree char *folder = path_of_uri(uri ? uri : json_text(parameters, "rootUri"));
    session->workspace.folder = folder ? path_resolve(folder, NULL) : NULL;
    session->state = SESSION_RUNNING;
    send_result(session->outbox, id, cJSON_Parse(initialize_result));
}

static void shut_down(Session *session, const cJSON *id, const cJSON *parameters) {
    (void)parameters;
    session->state = SESSION_SHUT_DOWN;
    send_result(session->outbox, id, NULL);
}

static const char *uri_of(const cJSON *parameters) {
    return json_text(json_member(parameters, "textDocument"), "uri");
}

static void set_text(Session *session, Document *document, const cJSON *parameters, const char *text) {
    const cJSON *version = json_member(json_member(parameters, "textDocument"), "version");
    if (!document || !text)
        return;
    g_bytes_unref(document->text);
    document->text = g_bytes_new(text, strlen(text));
    document->version = cJSON_IsNumber(version) ? version->valueint : 0;
    session->has_changed = true;
}

static void open_document(Session *session, const cJSON *id, const cJSON *parameters) {
    (void)id;
    const char *uri = uri_of(parameters);
    const char *text = json_text(json_member(parameters, "textDocument"), "text");
    if (uri && text && !path_is_other_language(uri))
        set_text(session, workspace_open(&session->workspace, uri), parameters, text);
}

static void change_document(Session *session, const cJSON *id, const cJSON *parameters) {
    (void)id;
    const cJSON *change = NULL;
    const cJSON *changes = json_member(parameters, "contentChanges");
    cJSON_ArrayForEach(change, changes) {
        if (!json_member(change, "range"))
            set_text(session, workspace_find(&session->workspace, uri_of(parameters)), parameters,
                     json_text(change, "text"));
    }
}

static void close_document(Session *session, const cJSON *id, const cJSON *parameters) {
    (void)id;
    Document *document = workspace_find(&session->workspace, uri_of(parameters));
    if (!document)
        return;
    send_diagnostics(session->outbox, document, cJSON_CreateArray());
    workspace_close(&session->workspace, document);
    session->has_changed = true;
}

/* The configuration, the database and the files that are not open are read afresh for each analysis. */
static void refresh(Session *session, const cJSON *id, const cJSON *parameters) {
    (void)id;
    (void)parameters;
    session->has_changed = true;
}

static void queue_hover(Session *session, const cJSON *id, const cJSON *parameters) {
    const cJSON *position = json_member(parameters, "position");
    HoverRequest *request = g_new(HoverRequest, 1);
    *request = (HoverRequest){cJSON_Duplicate(id, false), g_strdup(uri_of(parameters)),
                              json_coordinate(position, "line"), json_coordinate(position, "character")};
    g_queue_push_tail(&session->hovers, request);
}

static void offer_actions(Session *session, const cJSON *id, const cJSON *parameters) {
    const Document *document = workspace_find(&session->workspace, uri_of(parameters));
    const cJSON *diagnostics = json_member(json_member(parameters, "context"), "diagnostics");
    send_result(session->outbox, id, document ? quick_fixes(document, diagnostics) : cJSON_CreateArray());
}

static const struct {
    const char *name;
    bool is_request;
    Handler *handle;
} methods[] = {
    {"initialize", true, initialize},
    {"shutdown", true, shut_down},
    {"textDocument/hover", true, queue_hover},
    {"textDocument/codeAction", true, offer_actions},
    {"textDocument/didOpen", false, open_document},
    {"textDocument/didChange", false, change_document},
    {"textDocument/didClose", false, close_document},
    {"textDocument/didSave", false, refresh},
    {"workspace/didChangeWatchedFiles", false, refresh},
};

static Handler *find_handler(const char *method, bool is_request) {
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++)
        if (g_str_equal(methods[i].name, method) && methods[i].is_request == is_request)
            return methods[i].handle;
    return NULL;
}

static void dispatch(Session *session, const char *method, const cJSON *id, const cJSON *parameters) {
    Handler *handle = find_handler(method, id);
    bool is_timely = session->state == (handle == initialize ? SESSION_NEW : SESSION_RUNNING);
    if (g_str_equal(method, "exit"))
        session->has_exited = true;
    else if (handle && is_timely)
        handle(session, id, parameters);
    else if (id && session->state == SESSION_NEW)
        send_error(session->outbox, id, RPC_NOT_INITIALIZED, "the first request must be 'initialize'");
    else if (id && !is_timely)
        send_error(session->outbox, id, RPC_INVALID_REQUEST, "the request comes too late");
    else if (id)
        send_error(session->outbox, id, RPC_METHOD_NOT_FOUND, "ssalint has no such method");
}

static void handle_message(Session *session, const GString *body) {
    cJSON *message = cJSON_ParseWithLength(body->str, body->len + 1);
    const cJSON *id = json_member(message, "id");
    const char *method = json_text(message, "method");
    bool has_good_id = cJSON_IsNumber(id) || cJSON_IsString(id);
    if (!message)
        send_error(session->outbox, NULL, RPC_PARSE_ERROR, "the message is not valid JSON");
    else if (method && (has_good_id || !id))
        dispatch(session, method, id, json_member(message, "params"));
    else if (!json_member(message, "result") && !json_member(message, "error"))
        send_error(session->outbox, has_good_id ? id : NULL, RPC_INVALID_REQUEST,
                   "the message is no request");
    cJSON_Delete(message);
}

void session_receive(Session *session, const char *bytes, size_t size) {
    g_string_append_len(session->inbox, bytes, (gssize)size);
    while (!session->has_exited) {
        g_autoptr(GString) body = framing_take(session->inbox);
        if (!body)
            return;
        handle_message(session, body);
    }
}
