/* The text is not preprocessed, so these are estimates. What they miss meets the reader's or the worker's
 * limits. */
#include "analyzer/frontend/excess.h"

#include "analyzer/frontend/input_limits.h"

#include <glib.h>
#include <string.h>

enum { MAX_MACRO_DEPTH = 256 };

typedef struct {
    uint32_t operators, statements;
} Depth;

typedef struct {
    Text body;
    uint32_t size; /* In tokens, up to just past the limit; 0 until it is asked for. */
} Macro;

typedef struct {
    Arena *arena;
    Depth depth;
    VECTOR(Depth) brackets; /* The depth at each open one. */
    GHashTable *macros;     /* By name. */
} Scan;

static Macro *find_macro(const Scan *scan, Text name) {
    if (!text_is_name(name))
        return NULL;
    g_autofree char *key = g_strndup(name.begin, text_length(name));
    return g_hash_table_lookup(scan->macros, key);
}

static uint32_t expanded_size(const Scan *scan, Text token, unsigned depth) {
    Macro *macro = depth < MAX_MACRO_DEPTH ? find_macro(scan, token) : NULL;
    if (!macro || macro->size)
        return macro ? macro->size : 1;
    uint32_t size = macro->size = 1; /* Within its own expansion, it stays as it is. */
    for (Text rest = macro->body;
         size <= LIMIT_MACRO_TOKENS && (token = text_take_token(&rest)).begin < rest.end;)
        size += expanded_size(scan, token, depth + 1);
    return macro->size = MIN(size, LIMIT_MACRO_TOKENS + 1);
}

static void note_directive(Scan *scan, Text line) {
    if (!text_is(text_take_token(&line), "define"))
        return;
    Text name = text_take_token(&line);
    Macro *macro = ARENA_NEW(scan->arena, Macro);
    macro->body = line;
    g_hash_table_insert(scan->macros, g_strndup(name.begin, text_length(name)), macro);
}

/* The next token outside directives, which go to `note` if that is not NULL. */
static Text take_code_token(Text *rest, Scan *note) {
    for (;;) {
        Text token = text_take_token(rest);
        if (token.begin == token.end || *token.begin != '#')
            return token;
        rest->begin = token.begin;
        Text line = text_take_directive(rest);
        if (note)
            note_directive(note, line);
    }
}

static bool is_else_next(Text rest) {
    return text_is(text_take_token(&rest), "else");
}

/* A comma ends an operand, and a semicolon or a closing brace a statement, unless `else` goes on with it. */
static void end_item(Scan *scan, char separator, Text rest) {
    Depth outer = scan->brackets.count ? scan->brackets.items[scan->brackets.count - 1] : (Depth){0};
    scan->depth.operators = outer.operators;
    if (separator != ',' && scan->depth.statements != outer.statements && !is_else_next(rest))
        scan->depth.statements = outer.statements;
}

static bool starts_statement(Text token) {
    static const char *const keywords[] = {"if", "while", "for", "do", "switch"};
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (*token.begin == *keywords[i] && text_is(token, keywords[i]))
            return true;
    return false;
}

static void count_token(Scan *scan, Text token, bool follows_name, Text rest) {
    char first = *token.begin;
    if (text_is_name_byte(first) || text_length(token) > 1) {
        scan->depth.statements += starts_statement(token);
        scan->depth.operators += first == 's' && text_is(token, "sizeof");
    } else if (first == '(' || first == '[' || first == '{') {
        bool is_operator = first == '[' || (first == '(' && !follows_name);
        scan->depth.operators += is_operator ? 2 : 0; /* With the closing one. */
        VECTOR_PUSH(scan->arena, scan->brackets, scan->depth);
    } else if (first == ')' || first == ']' || first == '}') {
        scan->depth = scan->brackets.count ? scan->brackets.items[--scan->brackets.count] : (Depth){0};
    } else {
        scan->depth.operators += first != ':';
    }
    if (first == ',' || first == ';' || first == '}')
        end_item(scan, first, rest);
}

static Excess find_deep_statement(Scan *scan, Text rest) {
    bool follows_name = false;
    for (Text token; (token = take_code_token(&rest, scan)).begin < rest.end;) {
        count_token(scan, token, follows_name, rest);
        follows_name = text_is_name_byte(*token.begin);
        if (scan->depth.operators > LIMIT_OPERATOR_CHARACTERS)
            return (Excess){
                arena_printf(scan->arena,
                             "an expression's operators take more than the limit of %d characters",
                             LIMIT_OPERATOR_CHARACTERS),
                token.begin};
        if (scan->depth.statements > LIMIT_TREE_DEPTH)
            return (Excess){
                arena_printf(scan->arena, "statements nest deeper than the limit of %d", LIMIT_TREE_DEPTH),
                token.begin};
    }
    return (Excess){0};
}

static gboolean is_oversized(void *name, void *macro, void *scan) {
    (void)macro;
    return expanded_size(scan, (Text){name, (char *)name + strlen(name)}, 0) > LIMIT_MACRO_TOKENS;
}

static Excess find_oversized_macro(Scan *scan, Text rest) {
    if (!g_hash_table_find(scan->macros, is_oversized, scan))
        return (Excess){0};
    for (Text token; (token = take_code_token(&rest, NULL)).begin < rest.end;)
        if (expanded_size(scan, token, 0) > LIMIT_MACRO_TOKENS)
            return (Excess){arena_printf(scan->arena, "'%.*s' expands to more than the limit of %d tokens",
                                         (int)text_length(token), token.begin, LIMIT_MACRO_TOKENS),
                            token.begin};
    return (Excess){0};
}

Excess find_excess(Text text, Arena *arena) {
    g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Scan scan = {.arena = arena, .macros = macros};
    Excess excess = find_deep_statement(&scan, text);
    return excess.message ? excess : find_oversized_macro(&scan, text);
}
