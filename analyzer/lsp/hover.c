/* Parses the document, analyses the function around the cursor, and asks the facts. */
#include "analyzer/lsp/hover.h"

#include "analyzer/lsp/protocol.h"
#include "analyzer/project/lint.h"
#include "ir/facts/describe.h"
#include "ir/flow/summary/summary.h"
#include "ir/flow/terms/term.h"

/* Returns the last function of the main file that starts at or before the position, or IR_NO_INDEX. */
static uint32_t function_at(const IrModule *module, uint32_t line, uint32_t column) {
    uint32_t best = IR_NO_INDEX;
    Place cursor = {"", .line = line, .column = column};
    Place latest = {.path = ""};
    for (uint32_t i = 0; i < module->symbols.count; i++) {
        const IrSymbol *symbol = &module->symbols.items[i];
        Place start = {"", .line = symbol->span.line, .column = symbol->span.column};
        if (symbol->body && symbol->span.file == 0 && place_compare(start, cursor) <= 0 &&
            place_compare(start, latest) > 0) {
            best = i;
            latest = start;
        }
    }
    return best;
}

/* Returns the number, from 1, of the argument that the node is, or 0. */
static uint8_t argument_number(const Summary *model, SummaryIndex index) {
    const SummaryNode *node = summary_node(model, index);
    return node->kind == TERM_INPUT ? (uint8_t)(node->value + 1) : 0;
}

/* Sets `alloc_size` if the model makes an object whose size is an argument, or the product of two. */
static void note_size(const Summary *model, IrAttributes *attributes) {
    for (unsigned i = 1; i <= model->node_count; i++) {
        const SummaryNode *object = summary_node(model, i);
        if (object->kind != TERM_OBJECT || object->op != OBJECT_FRESH || !object->operands[0])
            continue;
        const SummaryNode *size = summary_node(model, object->operands[0]);
        bool is_product =
            size->kind == TERM_APPLY && size->op == IR_MUL && argument_number(model, size->operands[1]);
        attributes->alloc_size[0] =
            argument_number(model, is_product ? size->operands[0] : object->operands[0]);
        attributes->alloc_size[1] = is_product ? argument_number(model, size->operands[1]) : 0;
    }
}

/* Facts know of allocators only by their attributes, and glibc hides the sizes from Clang. */
static void note_modelled_sizes(IrModule *module, const Models *models) {
    for (uint32_t i = 0; i < module->symbols.count; i++) {
        IrSymbol *symbol = &module->symbols.items[i];
        if (symbol->body || !(symbol->flags & IR_SYMBOL_MALLOC))
            continue;
        const Summary *model = models_find(models, &(LinkedSymbol){.module = module, .symbol = symbol});
        if (model)
            note_size(model, &symbol->attributes);
    }
}

static cJSON *hover_new(Sources *sources, const char *path, IrDescription description) {
    IrSpan span = description.span;
    Place place = {path, span.line, span.column, span.end_line, span.end_column};
    cJSON *hover = cJSON_CreateObject();
    cJSON *contents = cJSON_AddObjectToObject(hover, "contents");
    cJSON_AddStringToObject(contents, "kind", "plaintext");
    json_add_text(contents, "value", description.text);
    cJSON_AddItemToObject(hover, "range", json_range(sources_utf16_place(sources, place)));
    return hover;
}

static cJSON *describe(const FrontendResult *parsed, const Document *document, const HoverRequest *request) {
    Sources *sources = sources_new();
    sources_set(sources, document->path, document->text);
    uint32_t column = sources_byte_column(sources, document->path, request->line, request->column);
    uint32_t symbol = function_at(parsed->module, request->line, column);
    IrDescription description = {0};
    if (symbol != IR_NO_INDEX) {
        IrFunc *func = ir_module_open(parsed->module, symbol, parsed->arena);
        description = ir_describe_position(ir_analyse(func, NULL, IR_STAGE_FACTS), 0, request->line, column);
    }
    cJSON *hover = description.text ? hover_new(sources, document->path, description) : NULL;
    sources_free(sources);
    return hover;
}

cJSON *hover_describe(const Workspace *workspace, const HoverRequest *request) {
    const Document *document = workspace_find(workspace, request->uri);
    g_autofree char *root = document ? workspace_root(workspace, document) : NULL;
    g_autoptr(Project) project = root ? workspace_project(workspace, root, NULL) : NULL;
    if (!project)
        return NULL;
    size_t size = 0;
    const char *text = g_bytes_get_data(document->text, &size);
    scans_set_text(project->scans, document->path, text, size);
    g_autoptr(Unit) unit = project_first_unit(project, document->path);
    g_autoptr(GHashTable) texts = workspace_texts(workspace);
    g_autoptr(GArray) buffers = lint_buffers(texts);
    Frontend *frontend = frontend_new();
    FrontendResult *parsed = unit_translate(unit, frontend, FRONTEND_LINT, buffers);
    if (parsed->module)
        note_modelled_sizes(parsed->module, project->config->models);
    cJSON *hover = parsed->module ? describe(parsed, document, request) : NULL;
    frontend_result_free(parsed);
    frontend_free(frontend);
    return hover;
}
