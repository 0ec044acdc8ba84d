/* Reads .ssalint.yaml. Each key has a row in a table, and each error has a line. */
#include "analyzer/project/config.h"

#include "analyzer/project/files.h"
#include "analyzer/project/flags.h"
#include "analyzer/project/paths.h"
#include "analyzer/project/words.h"
#include "reports/sources.h"

#include <string.h>
#include <yaml.h>

/* A right file nests four deep, and libyaml takes quadratic time in the depth. */
enum { MAX_NESTING = 16 };

typedef struct {
    Config *config;
    Scope *scope;
    const char *folder;
    yaml_document_t document;
    unsigned line; /* Of the node being read, from 1. */
    GError **error;
} Reader;

typedef bool NodeReader(Reader *reader, const yaml_node_t *node);
typedef bool TextReader(Reader *reader, const char *text);

typedef struct {
    const char *name;
    NodeReader *read;     /* Or else: */
    TextReader *read_one; /* It takes each string of a list, or the only one. */
} Key;

static const yaml_node_t *visit(Reader *reader, int index) {
    const yaml_node_t *node = yaml_document_get_node(&reader->document, index);
    reader->line = (unsigned)node->start_mark.line + 1;
    return node;
}

static const char *scalar_of(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

/* A key whose entries are all commented out has no value. */
static bool is_null(const yaml_node_t *node) {
    const char *text = scalar_of(node);
    return text && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (!*text || g_str_equal(text, "~") || g_str_equal(text, "null"));
}

static bool read_text_node(Reader *reader, const yaml_node_t *node, TextReader *read) {
    if (!scalar_of(node))
        return fail(reader->error,
                    "expected a string; put quotes around one that has ': ' or starts with a bracket");
    return is_null(node) || read(reader, scalar_of(node));
}

static bool read_texts(Reader *reader, const yaml_node_t *node, TextReader *read) {
    if (node->type != YAML_SEQUENCE_NODE)
        return read_text_node(reader, node, read);
    for (const yaml_node_item_t *item = node->data.sequence.items.start; item < node->data.sequence.items.top;
         item++)
        if (!read_text_node(reader, visit(reader, *item), read))
            return false;
    return true;
}

static bool read_check(Reader *reader, const yaml_node_pair_t *pair) {
    const char *name = scalar_of(visit(reader, pair->key));
    int rule = find_rule(name ? name : "", reader->error);
    if (rule < 0)
        return false;
    if (reader->scope->levels[rule] != SEVERITY_UNSET)
        return fail(reader->error, "'%s' is given twice", name);
    const char *level = scalar_of(visit(reader, pair->value));
    return parse_severity(level ? level : "", &reader->scope->levels[rule], reader->error);
}

static bool read_checks(Reader *reader, const yaml_node_t *node) {
    if (node->type != YAML_MAPPING_NODE)
        return fail(reader->error, "'checks' maps each check to a level, as in 'dead-store: off'");
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top;
         pair++)
        if (!read_check(reader, pair))
            return false;
    return true;
}

/* A flag and its value may be two items of the list, so the items are split first and filtered together. */
static bool add_flag_words(Reader *reader, const char *text) {
    g_auto(GStrv) words = words_split(text, reader->error);
    if (words)
        words_append(reader->scope->flags, (const char *const *)words);
    return words;
}

static bool read_flags(Reader *reader, const yaml_node_t *node) {
    if (!read_texts(reader, node, add_flag_words))
        return false;
    g_autoptr(GPtrArray) words = reader->scope->flags;
    g_ptr_array_add(words, NULL);
    reader->scope->flags = g_ptr_array_new_with_free_func(g_free);
    return flags_filter(reader->scope->flags, (const char *const *)words->pdata, reader->folder,
                        reader->error);
}

static bool add_excluded(Reader *reader, const char *text) {
    patterns_add(reader->config->excluded, text, reader->folder);
    return true;
}

static bool add_scope_path(Reader *reader, const char *text) {
    if (!reader->scope->paths)
        reader->scope->paths = patterns_new();
    patterns_add(reader->scope->paths, text, reader->folder);
    return true;
}

static bool add_model(Reader *reader, const char *text) {
    g_autofree char *mistake = NULL;
    return models_add_text(reader->config->models, text, &mistake) || fail(reader->error, "%s", mistake);
}

static bool add_model_set(Reader *reader, const char *text) {
    return find_name("model set", text, models_set_names(), reader->error) >= 0 &&
           models_add_set(reader->config->models, text);
}

static bool set_fail_on(Reader *reader, const char *text) {
    return parse_severity(text, &reader->config->fail_on, reader->error);
}

static bool set_path(Reader *reader, char **path, const char *text) {
    if (*path)
        return fail(reader->error, "expected one path");
    *path = path_resolve(text, reader->folder);
    return true;
}

static bool set_baseline(Reader *reader, const char *text) {
    return set_path(reader, &reader->config->baseline, text);
}

static bool set_build_folder(Reader *reader, const char *text) {
    return set_path(reader, &reader->config->build_folder, text);
}

static const Key *find_key(Reader *reader, const Key *keys, const char *name) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Key *key = keys; key->name; key++)
        g_ptr_array_add(names, (char *)key->name);
    g_ptr_array_add(names, NULL);
    int index = find_name("key", name ? name : "", (const char *const *)names->pdata, reader->error);
    return index < 0 ? NULL : &keys[index];
}

static bool read_keys(Reader *reader, const yaml_node_t *node, const Key *keys) {
    if (node->type != YAML_MAPPING_NODE)
        return fail(reader->error, "expected keys with values, such as '%s:'", keys[0].name);
    unsigned seen = 0;
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top;
         pair++) {
        const Key *key = find_key(reader, keys, scalar_of(visit(reader, pair->key)));
        if (!key)
            return false;
        if (seen & (1U << (key - keys)))
            return fail(reader->error, "'%s' is given twice", key->name);
        seen |= 1U << (key - keys);
        const yaml_node_t *value = visit(reader, pair->value);
        if (!is_null(value) &&
            !(key->read ? key->read(reader, value) : read_texts(reader, value, key->read_one)))
            return false;
    }
    return true;
}

static bool read_override(Reader *reader, const yaml_node_t *node) {
    static const Key keys[] = {
        {"paths", .read_one = add_scope_path},
        {"checks", .read = read_checks},
        {"flags", .read = read_flags},
        {0},
    };
    unsigned line = reader->line;
    reader->scope = config_add_scope(reader->config);
    if (!read_keys(reader, node, keys))
        return false;
    reader->line = line;
    return reader->scope->paths || fail(reader->error, "an override needs 'paths'");
}

static bool read_overrides(Reader *reader, const yaml_node_t *node) {
    if (node->type != YAML_SEQUENCE_NODE)
        return fail(reader->error, "'overrides' is a list; start each with '- paths:'");
    for (const yaml_node_item_t *item = node->data.sequence.items.start; item < node->data.sequence.items.top;
         item++)
        if (!read_override(reader, visit(reader, *item)))
            return false;
    reader->scope = reader->config->scopes->pdata[0];
    return true;
}

static bool read_document(Reader *reader) {
    static const Key keys[] = {
        {"checks", .read = read_checks},
        {"exclude", .read_one = add_excluded},
        {"flags", .read = read_flags},
        {"overrides", .read = read_overrides},
        {"models", .read_one = add_model},
        {"model-sets", .read_one = add_model_set},
        {"fail-on", .read_one = set_fail_on},
        {"baseline", .read_one = set_baseline},
        {"build-folder", .read_one = set_build_folder},
        {0},
    };
    const yaml_node_t *root = yaml_document_get_root_node(&reader->document) ? visit(reader, 1) : NULL;
    return !root || is_null(root) || read_keys(reader, root, keys);
}

static const char *syntax_hint(const yaml_parser_t *parser, const char *text) {
    if (parser->error == YAML_READER_ERROR)
        return "; save the file as UTF-8";
    if (*g_utf8_offset_to_pointer(text, (long)parser->problem_mark.index) == '\t')
        return "; indent with spaces, not tabs";
    if (strstr(parser->context ? parser->context : parser->problem, "alias"))
        return "; put quotes around a pattern that starts with '*'";
    return "";
}

static bool fail_on_syntax(Reader *reader, const yaml_parser_t *parser, const char *text) {
    reader->line = parser->error == YAML_READER_ERROR ? line_at(text, parser->problem_offset)
                                                      : (unsigned)parser->problem_mark.line + 1;
    return fail(reader->error, "not valid YAML: %s%s", parser->problem, syntax_hint(parser, text));
}

/* Refuses what loading would be slow on, or would pass over in silence. */
static bool check_outline(Reader *reader, yaml_parser_t *parser, const char *text) {
    unsigned depth = 0;
    unsigned documents = 0;
    for (yaml_event_t event; yaml_parser_parse(parser, &event);) {
        yaml_event_type_t type = event.type;
        reader->line = (unsigned)event.start_mark.line + 1;
        yaml_event_delete(&event);
        depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        documents += type == YAML_DOCUMENT_START_EVENT;
        if (depth > MAX_NESTING)
            return fail(reader->error, "nested more than %d deep", MAX_NESTING);
        if (documents > 1)
            return fail(reader->error, "a second document; remove the '---'");
        if (type == YAML_STREAM_END_EVENT)
            return true;
    }
    return fail_on_syntax(reader, parser, text);
}

static bool load(Reader *reader, yaml_parser_t *parser, const char *text) {
    if (!yaml_parser_load(parser, &reader->document))
        return fail_on_syntax(reader, parser, text);
    bool is_read = read_document(reader);
    yaml_document_delete(&reader->document);
    return is_read;
}

static bool with_parser(Reader *reader, const char *text,
                        bool (*use)(Reader *, yaml_parser_t *, const char *)) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    bool is_done = use(reader, &parser, text);
    yaml_parser_delete(&parser);
    return is_done;
}

Config *config_parse(const char *text, const char *path, GError **error) {
    Config *config = g_new0(Config, 1);
    config->scopes = g_ptr_array_new();
    config->excluded = patterns_new();
    config->models = models_new();
    config->fail_on = SEVERITY_NOTE;
    g_autofree char *folder = g_path_get_dirname(path);
    Reader reader = {.config = config, .scope = config_add_scope(config), .folder = folder, .error = error};
    if (with_parser(&reader, text, check_outline) && with_parser(&reader, text, load))
        return config;
    g_prefix_error(error, "%s:%u: ", path, reader.line);
    config_free(config);
    return NULL;
}
