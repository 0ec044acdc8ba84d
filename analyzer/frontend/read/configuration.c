/* Marks what other builds may have otherwise. The tree shows nothing of what the preprocessor dropped, so
 * this reads the text. */
#include "analyzer/frontend/read/internal.h"

#include <string.h>

typedef struct {
    uint32_t begin;
    bool offers_choice;
    unsigned directive_count; /* Directly inside. */
    bool may_give_default;    /* So far it is an #ifndef with nothing but a #define that has a body. */
} Group;

static bool starts_with(Text text, const char *prefix) {
    return text_length(text) >= strlen(prefix) && memcmp(text.begin, prefix, strlen(prefix)) == 0;
}

/* Keeps the list sorted and disjoint: a group replaces those inside it. */
static void add_choice(Reader *reader, AstFile *file, uint32_t begin, uint32_t end) {
    while (file->choices.count > 0 && file->choices.items[file->choices.count - 1].begin >= begin)
        file->choices.count--;
    VECTOR_PUSH(reader->lasting, file->choices, (AstStretch){begin, end});
}

static void extend_group(Group *group, Text keyword, Text rest) {
    text_take_token(&rest);
    group->offers_choice |= starts_with(keyword, "el");
    group->may_give_default &= group->directive_count++ == 0 && text_is(keyword, "define") &&
                               text_length(text_take_token(&rest)) > 0;
}

/* An include guard's name has a body at times, but then it is not all that the group holds. */
static bool ends_right_after(Text rest, const char *previous_end) {
    Text between = {previous_end, rest.begin};
    return text_is(text_take_token(&between), "#");
}

static void find_choices(Reader *reader, AstFile *file) {
    VECTOR(Group) open = {0};
    Text rest = file->text;
    const char *previous_end = rest.begin;
    for (Text line; (line = text_take_directive(&rest)).begin; previous_end = line.end) {
        uint32_t offset = (uint32_t)(line.begin - file->text.begin);
        Text keyword = text_take_token(&line);
        if (open.count > 0 && text_is(keyword, "endif")) {
            Group group = open.items[--open.count];
            if (group.offers_choice || (group.may_give_default && ends_right_after(line, previous_end)))
                add_choice(reader, file, group.begin, offset);
        } else if (open.count > 0) {
            extend_group(&open.items[open.count - 1], keyword, line);
        }
        if (starts_with(keyword, "if"))
            VECTOR_PUSH(reader->lasting, open, (Group){.begin = offset, .may_give_default = true});
    }
    file->knows_choices = true;
}

bool is_one_of_choices(Reader *reader, AstFile *file, uint32_t offset) {
    if (!file->knows_choices)
        find_choices(reader, file);
    uint32_t low = 0;
    uint32_t high = file->choices.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (file->choices.items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < file->choices.count && file->choices.items[low].begin <= offset;
}

bool macro_may_vary(Text use) {
    static const char *const fixed[] = {"NULL", "true", "false", "TRUE", "FALSE"};
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        if (text_is(use, fixed[i]))
            return false;
    return true;
}

void note_mention(Reader *reader, AstPlace place) {
    AstPlace whole = reader->now.definition->place;
    if (place.file != whole.file || place.begin < whole.begin || place.begin >= whole.end)
        return;
    if (!reader->now.is_mention)
        reader->now.is_mention = ARENA_ARRAY(reader->arena, bool, whole.end - whole.begin);
    reader->now.is_mention[place.begin - whole.begin] = true;
}

/* After these, a name is no variable or is not evaluated. */
static bool introduces_other_name(Text token) {
    if (text_length(token) == 1)
        return *token.begin == '.';
    return text_is(token, "struct") || text_is(token, "union") || text_is(token, "enum");
}

static void skip_unevaluated(Text *rest) {
    Text token;
    do
        token = text_take_token(rest);
    while (text_is(token, "*"));
    if (text_is(token, "("))
        text_skip_group(rest);
}

typedef struct {
    Text text;
    unsigned open_groups, open_parentheses;
    bool has_groups;
    GHashTable *names; /* Those that other builds may use otherwise. */
} Scan;

static void scan_directive(Scan *scan, Text keyword) {
    scan->open_groups += starts_with(keyword, "if");
    scan->open_groups -= scan->open_groups > 0 && text_is(keyword, "endif");
    scan->has_groups |= scan->open_groups > 0;
}

static void scan_name(Scan *scan, const Reader *reader, Text name, Text *rest) {
    bool is_mention = reader->now.is_mention && reader->now.is_mention[name.begin - scan->text.begin];
    if (text_is(name, "sizeof"))
        skip_unevaluated(rest);
    else if (scan->open_groups > 0 || (!is_mention && scan->open_parentheses > 0))
        g_hash_table_add(scan->names, g_strndup(name.begin, text_length(name)));
}

static void scan_text(Scan *scan, const Reader *reader) {
    Text rest = scan->text;
    Text previous = {0};
    for (Text token; token = text_take_token(&rest), token.begin < token.end; previous = token) {
        bool is_member = token.begin - scan->text.begin >= 2 && previous.begin && *previous.begin == '>' &&
                         previous.begin[-1] == '-';
        if (*token.begin == '#')
            scan_directive(scan, text_take_token(&rest));
        else if (*token.begin == '(')
            scan->open_parentheses++;
        else if (*token.begin == ')')
            scan->open_parentheses -= scan->open_parentheses > 0;
        else if (text_is_name_byte(*token.begin) && !g_ascii_isdigit(*token.begin) && !is_member &&
                 !introduces_other_name(previous))
            scan_name(scan, reader, token, &rest);
    }
}

void mark_configured_parts(Reader *reader) {
    AstDefinition *definition = reader->now.definition;
    if (!definition->place.file)
        return;
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Scan scan = {.text = ast_place_text(definition->place), .names = names};
    scan_text(&scan, reader);
    definition->is_conditional =
        scan.has_groups || is_one_of_choices(reader, definition->place.file, definition->place.begin);
    for (uint32_t i = 0; i < reader->now.variables.count; i++)
        if (g_hash_table_contains(names, reader->now.variables.items[i]->name))
            reader->now.variables.items[i]->flags |= IR_VARIABLE_CONFIGURED;
}
