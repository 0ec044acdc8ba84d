/* The table of models: the built-in sets, and a project's own. */
#include "ir/flow/models/parser.h"

#include <string.h>

extern const char standard_models[], glib_models[], linux_kernel_models[], openssl_models[];

enum { MAX_PARAMETERS = 64, MAX_RESOURCES = 1000 };

static const char *const set_names[] = {"glib", "linux-kernel", "openssl", NULL};
static const char *const set_texts[] = {glib_models, linux_kernel_models, openssl_models};

static void parse_declaration(Parser *parser) {
    Models *models = parser->models;
    Resource resource = {.name = arena_string(models->arena, parser_name(parser)),
                         .index = models->resources.count + 1};
    parser_expect(parser, ":");
    if (parser_accept(parser, "handle"))
        resource.kind = RESOURCE_IS_HANDLE;
    else if (parser_accept(parser, "descriptor"))
        resource.kind = RESOURCE_IS_DESCRIPTOR;
    else if (!parser_accept(parser, "memory"))
        parser_fail(parser, "a resource is 'memory', a 'handle' or a 'descriptor'");
    resource.description = arena_string(models->arena, parser_quoted(parser));
    parser_end(parser);
    if (models->resources.count >= MAX_RESOURCES)
        parser_fail(parser, "there are more than %d resources", MAX_RESOURCES);
    if (!parser->error)
        VECTOR_PUSH(models->arena, models->resources, arena_copy(models->arena, &resource, sizeof resource));
}

static void parse_parameters(Parser *parser) {
    parser_expect(parser, "(");
    if (parser_accept(parser, ")"))
        return;
    do {
        if (parser_accept(parser, "..."))
            break;
        Binding binding = {.name = parser_name(parser)};
        binding.value = value_node(
            parser, (SummaryNode){TERM_INPUT, .bits = VALUE_BITS, .value = parser->bindings.count});
        VECTOR_PUSH(parser->builder.arena, parser->bindings, binding);
    } while (parser->bindings.count < MAX_PARAMETERS && parser_accept(parser, ","));
    parser->builder.header.parameter_count = parser->bindings.count;
    parser_expect(parser, ")");
}

static void parse_model(Parser *parser, bool is_standard) {
    Models *models = parser->models;
    VECTOR(const char *) names = {0};
    do
        VECTOR_PUSH(parser->builder.arena, names, parser_name(parser));
    while (parser_accept(parser, ","));
    parser->identity = g_str_hash(names.items[0]);
    parse_parameters(parser);
    parser_expect(parser, ":");
    Model model = {.is_standard = is_standard, .never_returns = parse_clauses(parser)};
    parser_end(parser);
    if (parser->error)
        return;

    g_autoptr(GString) bytes = g_string_new(NULL);
    summary_write(&parser->builder, bytes);
    model.summary = arena_copy(models->arena, bytes->str, bytes->len);
    Model *stored = arena_copy(models->arena, &model, sizeof model);
    for (uint32_t n = 0; n < names.count; n++)
        g_hash_table_insert(models->functions, (char *)arena_string(models->arena, names.items[n]), stored);
}

/* Returns a message for a mistake, or NULL. */
static char *add_statement(Models *models, Arena *scratch, const char *statement, bool is_standard) {
    Parser parser = {
        .models = models, .at = statement, .builder = {.arena = scratch, .header.is_model = true}};
    if (parser_accept(&parser, "resource"))
        parse_declaration(&parser);
    else if (*parser.at)
        parse_model(&parser, is_standard);
    return parser.error;
}

/* A statement goes on over the indented lines after it, and `#` starts a comment. */
static char *add_statements(Models *models, const char *text, bool is_standard) {
    Arena *scratch = arena_new();
    g_autoptr(GString) statement = g_string_new(NULL);
    char *error = NULL;
    while (*text && !error) {
        g_string_append_len(statement, text, (gssize)strcspn(text, "#\n"));
        g_string_append_c(statement, ' ');
        text += strcspn(text, "\n");
        text += *text != '\0';
        if (*text == ' ' || *text == '\t')
            continue;
        error = add_statement(models, scratch, statement->str, is_standard);
        g_string_truncate(statement, 0);
    }
    arena_free(scratch);
    return error;
}

static void add_built_in(Models *models, const char *text, bool is_standard) {
    const char *error = add_statements(models, text, is_standard);
    if (error)
        g_error("in the built-in models: %s", error);
}

Models *models_new(void) {
    Models *models = g_new0(Models, 1);
    models->arena = arena_new();
    models->functions = g_hash_table_new(g_str_hash, g_str_equal);
    models->identity = g_string_new(NULL);
    add_built_in(models, standard_models, true);
    return models;
}

void models_free(Models *models) {
    g_hash_table_unref(models->functions);
    g_string_free(models->identity, true);
    arena_free(models->arena);
    g_free(models);
}

const char *const *models_set_names(void) {
    return set_names;
}

bool models_add_set(Models *models, const char *name) {
    for (size_t n = 0; set_names[n]; n++)
        if (strcmp(set_names[n], name) == 0) {
            add_built_in(models, set_texts[n], false);
            g_string_append_printf(models->identity, "set %s\n", name);
            return true;
        }
    return false;
}

bool models_add_text(Models *models, const char *text, char **error) {
    g_string_append_printf(models->identity, "text %zu %s\n", strlen(text), text);
    *error = add_statements(models, text, false);
    return !*error;
}

static const Model *find_by_name(const Models *models, const char *name) {
    static const char prefix[] = "__builtin_";
    return g_hash_table_lookup(models->functions,
                               g_str_has_prefix(name, prefix) ? name + strlen(prefix) : name);
}

/* A project may define a standard name, or declare it as something else: Git has its own `error`. */
static bool is_the_standard_one(const Model *model, const LinkedSymbol *function) {
    const IrSignature *signature = &function->module->signatures.items[function->symbol->signature];
    if (function->symbol->flags & IR_SYMBOL_SYSTEM)
        return true;
    bool is_unprototyped = signature->is_variadic && signature->fixed_count == 0;
    return !function->is_defined &&
           (is_unprototyped || signature->fixed_count == model->summary->parameter_count);
}

const Summary *models_find(const Models *models, const LinkedSymbol *function) {
    const Model *model = find_by_name(models, function->symbol->name);
    model = model ? model : find_by_name(models, function->symbol->link_name);
    return model && (!model->is_standard || is_the_standard_one(model, function)) ? model->summary : NULL;
}

const Resource *models_resource(const Models *models, uint32_t index) {
    return index > 0 && index <= models->resources.count ? models->resources.items[index - 1] : NULL;
}

bool models_never_returns(const Models *models, const char *link_name) {
    const Model *model = find_by_name(models, link_name);
    return model && model->never_returns;
}

const char *models_identity(const Models *models) {
    return models->identity->str;
}
