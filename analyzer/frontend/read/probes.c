/* Some facts are in neither libclang's tree nor its print. For those, a printed copy of the definition goes
 * at the end of the file, with a constant expression that asks for each, and the file is parsed once more. */
#include "analyzer/frontend/read/internal.h"

typedef struct {
    uint64_t value;
    bool is_asked; /* The parse has been made. */
    bool is_known;
} Answer;

static Answer *answer_for(Reader *reader, const void *key) {
    Answer *answer = g_hash_table_lookup(reader->answers, key);
    if (!answer) {
        answer = ARENA_NEW(reader->lasting, Answer);
        remember(reader->answers, key, answer);
    }
    return answer;
}

static bool take_answer(Reader *reader, const Answer *answer, uint64_t *value) {
    reader->now.is_postponed |= !answer->is_asked;
    *value = answer->value;
    return answer->is_known || !answer->is_asked;
}

bool probe_node(Reader *reader, const Node *node, uint64_t *answer) {
    const Answer *known = answer_for(reader, cursor_key(node->cursor));
    reader->now.wants_probe |= !known->is_asked;
    return take_answer(reader, known, answer);
}

/* A question is a parenthesized expression, known by its offset. */
static void open_question(Reader *reader, const void *key) {
    remember(reader->questions, GSIZE_TO_POINTER(reader->probes->len), answer_for(reader, key));
    g_string_append_c(reader->probes, '(');
}

static void append_text(Reader *reader, Text text) {
    g_string_append_len(reader->probes, text.begin, (gssize)text_length(text));
}

/* Macros have been expanded once, and must not be again. */
static void undefine_names(Reader *reader, Text rest) {
    for (Text token = text_take_token(&rest); token.begin < token.end; token = text_take_token(&rest))
        if (text_is_name(token))
            g_string_append_printf(reader->probes, "\n#undef %.*s", (int)text_length(token), token.begin);
    g_string_append_c(reader->probes, '\n');
}

bool probe_alignment(Reader *reader, CXCursor declaration, Text attribute, uint64_t *answer) {
    const Answer *known = answer_for(reader, cursor_key(declaration));
    if (!known->is_asked) {
        bool is_keyword = !g_str_has_prefix(attribute.begin, "aligned");
        undefine_names(reader, attribute);
        g_string_append_printf(reader->probes, "int ssalint_probe_%zu = ", reader->probes->len);
        open_question(reader, cursor_key(declaration));
        g_string_append(reader->probes,
                        is_keyword ? "__alignof__(struct {" : "__alignof__(struct {__attribute__((");
        append_text(reader, attribute);
        g_string_append(reader->probes, is_keyword ? " char c;}));" : ")) char c;}));");
    }
    return take_answer(reader, known, answer);
}

/* The tokens from `begin` up to `end`, with the blanks after them. */
static Text tokens_text(const Printed *printed, uint32_t begin, uint32_t end) {
    return (Text){printed->items[begin].text.begin, printed->items[end].text.begin};
}

/* The same selection, with each arm replaced by the number of arms after it. */
static void ask_selection(Reader *reader, const Printed *printed, Pairing generic) {
    uint32_t end = printed->items[generic.token + 1].partner;
    uint32_t comma = token_find(printed, generic.token + 2, end, ",");
    open_question(reader, generic.key);
    append_text(reader, tokens_text(printed, generic.token, comma));
    unsigned arms = 0;
    for (uint32_t at = comma; at < end; at = token_find(printed, at + 1, end, ","))
        arms++;
    while (comma < end) {
        uint32_t colon = token_find(printed, comma, end, ":");
        append_text(reader, tokens_text(printed, comma, colon));
        g_string_append_printf(reader->probes, ": %u", --arms);
        comma = token_find(printed, colon, end, ",");
    }
    g_string_append(reader->probes, "))");
}

/* The same sizeof, with 1 for each length that is not a number. */
static void ask_size(Reader *reader, const Printed *printed, Pairing size) {
    uint32_t end = printed->items[size.token + 1].partner;
    uint32_t at = token_find(printed, size.token + 2, end, "[");
    open_question(reader, size.key);
    append_text(reader, tokens_text(printed, size.token, at));
    for (; at < end; at = token_after(printed, at)) {
        if (printed->items[at].partner == at + 2 && g_ascii_isdigit(*printed->items[at + 1].text.begin))
            append_text(reader, tokens_text(printed, at, at + 3));
        else
            g_string_append(reader->probes, "[1]");
    }
    g_string_append(reader->probes, "))");
}

typedef struct {
    const void *key;     /* Of the construct that starts at this token. */
    const char *closing; /* What follows the token. */
} Edit;

static void plan_edits(Reader *reader, Construct construct, Edit *edits) {
    PairingList pairs = pair_constructs(reader, construct);
    for (uint32_t i = 0; i < pairs.count; i++) {
        edits[pairs.items[i].token].key = pairs.items[i].key;
        edits[reader->now.printed.items[pairs.items[i].token + 1].partner].closing =
            construct == CONSTRUCT_GENERIC ? ", 0)" : ")";
    }
}

static uint32_t find_declared_name(const Printed *printed, const char *name) {
    for (uint32_t i = 0; i < printed->count; i++)
        if (token_is(printed, i, name) && !token_is(printed, i - 1, "struct") &&
            !token_is(printed, i - 1, "union") && !token_is(printed, i - 1, "enum"))
            return i;
    return IR_NO_INDEX;
}

/* A sizeof becomes (question, sizeof), and a selection, which may be an lvalue, becomes
 * __builtin_choose_expr(1 | question, selection, 0). Both keep their meaning. */
void probe_definition(Reader *reader) {
    const Printed *printed = print_definition(reader);
    Edit *edits = ARENA_ARRAY(reader->arena, Edit, printed->count);
    plan_edits(reader, CONSTRUCT_GENERIC, edits);
    plan_edits(reader, CONSTRUCT_VARIABLE_SIZE, edits);
    uint32_t name = find_declared_name(printed, reader->now.definition->symbol->name);
    undefine_names(reader, tokens_text(printed, 0, printed->count - 1));
    for (uint32_t i = 0; i + 1 < printed->count; i++) {
        if (edits[i].key) {
            bool is_size = token_is(printed, i, "sizeof");
            g_string_append(reader->probes, is_size ? " (" : " __builtin_choose_expr(1 | ");
            (is_size ? ask_size : ask_selection)(reader, printed, (Pairing){edits[i].key, i});
            g_string_append(reader->probes, ", ");
        }
        if (i == name)
            g_string_append_printf(reader->probes, "ssalint_probe_%zu_", reader->probes->len);
        append_text(reader, tokens_text(printed, i, i + 1));
        if (edits[i].closing)
            g_string_append(reader->probes, edits[i].closing);
    }
    g_string_append(reader->probes, ";\n");
}

typedef struct {
    Reader *reader;
    size_t start; /* Of the probes in the main file. */
} Harvest;

static enum CXChildVisitResult harvest_answer(CXCursor cursor, CXCursor parent, CXClientData data) {
    const Harvest *harvest = data;
    if (cursor.kind != CXCursor_ParenExpr && parent.kind != CXCursor_TranslationUnit)
        return CXChildVisit_Recurse;
    CXSourceLocation location = clang_getCursorLocation(cursor);
    unsigned offset = 0;
    clang_getFileLocation(location, NULL, NULL, NULL, &offset);
    if (offset < harvest->start || !clang_Location_isFromMainFile(location))
        return CXChildVisit_Continue;
    Answer *answer =
        g_hash_table_lookup(harvest->reader->questions, GSIZE_TO_POINTER(offset - harvest->start));
    IrBits value = 0;
    if (answer && evaluate_integer(cursor, &value))
        *answer = (Answer){.value = (uint64_t)value, .is_known = true};
    return CXChildVisit_Recurse;
}

static void mark_asked(void *key, void *answer, void *data) {
    (void)key;
    (void)data;
    ((Answer *)answer)->is_asked = true;
}

void reader_run_probes(Reader *reader) {
    Text source = reader->parse->text;
    g_autoptr(GString) text = g_string_new_len(source.begin, (gssize)text_length(source));
    g_string_append(text, "\n\n");
    Harvest harvest = {reader, text->len};
    g_string_append_len(text, reader->probes->str, (gssize)reader->probes->len);
    enum CXErrorCode error = CXError_Success;
    CXTranslationUnit unit = parse_text(reader->parse, (Text){text->str, text->str + text->len}, &error);
    if (unit)
        clang_visitChildren(clang_getTranslationUnitCursor(unit), harvest_answer, &harvest);
    clang_disposeTranslationUnit(unit);
    g_hash_table_foreach(reader->answers, mark_asked, NULL);
    g_hash_table_remove_all(reader->questions);
    g_string_truncate(reader->probes, 0);
}
