/* libclang's pretty printer shows what its tree leaves out, and free of macros. The n-th construct of a kind
 * in the print belongs to the n-th cursor of that kind. */
#include "analyzer/frontend/read/internal.h"

#include <string.h>

typedef VECTOR(uint32_t) IndexList;

static Printed tokenize(Arena *arena, const char *text) {
    Printed printed = {0};
    IndexList open = {0};
    Text rest = {text, text + strlen(text)};
    Text token;
    do {
        token = text_take_token(&rest);
        uint32_t index = printed.count;
        VECTOR_PUSH(arena, printed, (Token){token, index});
        char first = *token.begin;
        if (first == '(' || first == '[' || first == '{')
            VECTOR_PUSH(arena, open, index);
        else if ((first == ')' || first == ']' || first == '}') && open.count > 0)
            printed.items[open.items[--open.count]].partner = index;
    } while (token.begin < token.end);
    return printed;
}

static Printed print(Reader *reader, CXCursor declaration, CXPrintingPolicy *policy, bool is_terse) {
    if (!*policy) {
        *policy = clang_getCursorPrintingPolicy(declaration);
        clang_PrintingPolicy_setProperty(*policy, CXPrintingPolicy_Indentation, 0);
        clang_PrintingPolicy_setProperty(*policy, CXPrintingPolicy_AnonymousTagLocations, false);
        clang_PrintingPolicy_setProperty(*policy, CXPrintingPolicy_IncludeTagDefinition, !is_terse);
        clang_PrintingPolicy_setProperty(*policy, CXPrintingPolicy_TerseOutput, is_terse);
        clang_PrintingPolicy_setProperty(*policy, CXPrintingPolicy_SuppressInitializers, is_terse);
    }
    return tokenize(reader->arena,
                    take_string(reader->arena, clang_getCursorPrettyPrinted(declaration, *policy)));
}

Printed print_declarator(Reader *reader, CXCursor declaration) {
    return print(reader, declaration, &reader->terse_policy, true);
}

const Printed *print_definition(Reader *reader) {
    if (reader->now.printed.count == 0)
        reader->now.printed = print(reader, reader->now.root->cursor, &reader->whole_policy, false);
    return &reader->now.printed;
}

uint32_t token_find(const Printed *printed, uint32_t index, uint32_t end, const char *word) {
    while (index < end && !token_is(printed, index, word))
        index = token_after(printed, index);
    return MIN(index, end);
}

/* `sizeof(T[n])`. The printer puts a space before an operand that is an expression, and folds constant
 * lengths. */
static bool starts_variable_size(const Printed *printed, uint32_t index) {
    if (!token_is(printed, index, "sizeof") || *printed->items[index].text.end != '(')
        return false;
    uint32_t end = printed->items[index + 1].partner;
    uint32_t at = token_find(printed, index + 2, end, "[");
    if (token_is(printed, at - 1, ")") && token_is(printed, at - 2, "*"))
        return false;
    for (; at < end; at = token_after(printed, at))
        if (printed->items[at].partner != at + 2 || !g_ascii_isdigit(*printed->items[at + 1].text.begin))
            return true;
    return false;
}

static bool starts(const Printed *printed, uint32_t index, Construct construct) {
    switch (construct) {
    case CONSTRUCT_FOR: return token_is(printed, index, "for");
    case CONSTRUCT_GENERIC: return token_is(printed, index, "_Generic");
    case CONSTRUCT_VARIABLE_SIZE: return starts_variable_size(printed, index);
    default:
        return token_is(printed, index, "asm") && *printed->items[index].text.end == ' '; /* Not a label. */
    }
}

static bool is_construct(const Node *node, Construct construct) {
    switch (construct) {
    case CONSTRUCT_FOR: return node->cursor.kind == CXCursor_ForStmt;
    case CONSTRUCT_ASM: return node->cursor.kind == CXCursor_GCCAsmStmt;
    case CONSTRUCT_GENERIC: return node->cursor.kind == CXCursor_GenericSelectionExpr;
    case CONSTRUCT_VARIABLE_SIZE: return node_is_variable_size(node);
    default: return node->next && node_is_expression(node) && node_is_designation(node->parent);
    }
}

/* Lists the indices of the designation that starts at the token, if one does: a bracket for the first in it,
 * and the dots for the end of a range. */
static void list_designators(Arena *arena, const Printed *printed, uint32_t at, IndexList *tokens) {
    uint32_t before = tokens->count;
    while (token_is(printed, at, "[") || token_is(printed, at, ".")) {
        if (token_is(printed, at, ".")) {
            at += 2;
            continue;
        }
        uint32_t close = printed->items[at].partner;
        uint32_t dots = token_find(printed, at + 1, close, ".");
        while (dots < close && !token_is(printed, dots + 1, "."))
            dots = token_find(printed, dots + 1, close, ".");
        VECTOR_PUSH(arena, *tokens, at);
        if (dots < close)
            VECTOR_PUSH(arena, *tokens, dots);
        at = close + 1;
    }
    if (!token_is(printed, at, "="))
        tokens->count = before;
}

static IndexList list_tokens(Reader *reader, Construct construct) {
    const Printed *printed = print_definition(reader);
    IndexList tokens = {0};
    for (uint32_t i = 0; i < printed->count; i++) {
        if (construct != CONSTRUCT_DESIGNATOR && starts(printed, i, construct))
            VECTOR_PUSH(reader->arena, tokens, i);
        if (construct == CONSTRUCT_DESIGNATOR && (token_is(printed, i, "{") || token_is(printed, i, ",")))
            list_designators(reader->arena, printed, i + 1, &tokens);
    }
    return tokens;
}

typedef struct {
    Reader *reader;
    Construct construct;
    GHashTable *seen;
    PairingList pairs;
} Pairer;

/* An atomic operation's memory orders are its second child and, of five or six, its fourth; they print
 * last. */
static bool is_printed_last(const Node *parent, uint32_t position) {
    return position == 1 || (position == 3 && parent->count > 4);
}

static void list_nodes(Pairer *pairer, const Node *node) {
    const void *key = cursor_key(node->cursor);
    if (node->parent && is_construct(node, pairer->construct) && g_hash_table_add(pairer->seen, (void *)key))
        VECTOR_PUSH(pairer->reader->arena, pairer->pairs, (Pairing){.key = key});
    bool is_atomic = node->cursor.kind == CXCursor_UnexposedExpr && node->count > 2 &&
                     names_atomic_operation(read_first_token(pairer->reader, node->cursor));
    for (unsigned round = 0; round <= is_atomic; round++) {
        uint32_t position = 0;
        for (const Node *child = node->first; child; child = child->next, position++)
            if (!is_atomic || is_printed_last(node, position) == round)
                list_nodes(pairer, child);
    }
}

PairingList pair_constructs(Reader *reader, Construct construct) {
    IndexList tokens = list_tokens(reader, construct);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Pairer pairer = {reader, construct, .seen = seen};
    list_nodes(&pairer, reader->now.root);
    if (pairer.pairs.count != tokens.count)
        return (PairingList){0};
    for (uint32_t i = 0; i < tokens.count; i++)
        pairer.pairs.items[i].token = tokens.items[i];
    return pairer.pairs;
}

uint32_t find_construct(Reader *reader, const Node *node, Construct construct) {
    if (!reader->now.is_paired[construct]) {
        PairingList pairs = pair_constructs(reader, construct);
        for (uint32_t i = 0; i < pairs.count; i++)
            remember(reader->locals, pairs.items[i].key, GUINT_TO_POINTER(pairs.items[i].token));
        reader->now.is_paired[construct] = true;
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(reader->locals, cursor_key(node->cursor)));
}
