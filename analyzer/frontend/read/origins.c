/* Where code is written, and whether a macro supplies it.
 *
 * libclang locates only a cursor's first token cheaply, and an operator not at all. So places grow from the
 * tokens outward, and an operator is the source's own if the text between its operands shows it. */
#include "analyzer/frontend/read/internal.h"

#include <string.h>

typedef struct {
    uint32_t end;
    bool is_assertion;
} MacroUse;

struct SourceFile {
    AstFile ast; /* First, so that a place leads back here. */
    CXFile file;
    GHashTable *uses; /* MacroUse by offset. */
    const MacroUse *recent_use;
    uint32_t recent_offset;
    bool knows_assertions;
    VECTOR(AstPlace) assertions; /* The definitions of macros that are named like assert. */
};

typedef struct {
    CXFile file;
    unsigned offset;
} Position;

static SourceFile *add_file(Reader *reader, CXFile file) {
    Text text = parse_file_text(reader->parse, file, reader->lasting);
    if (!text.begin)
        return NULL;
    SourceFile *source = ARENA_NEW(reader->lasting, SourceFile);
    source->ast = (AstFile){.index = IR_NO_INDEX, .text = text};
    source->file = file;
    source->uses = g_hash_table_new(NULL, NULL);
    remember(reader->files, file, source);
    return source;
}

static SourceFile *find_file(Reader *reader, CXFile file) {
    if (!reader->recent_file || reader->recent_file->file != file) {
        SourceFile *known = g_hash_table_lookup(reader->files, file);
        reader->recent_file = known || !file ? known : add_file(reader, file);
    }
    return reader->recent_file;
}

/* Enters the file in the module. `location` lies in it, or is null for the main file. */
static void list_file(Reader *reader, SourceFile *source, CXSourceLocation location) {
    IrModule *module = reader->module;
    IrFile entry = {parse_file_path(reader->parse, source->file, module->arena),
                    clang_Location_isInSystemHeader(location) != 0};
    source->ast.index = module->files.count;
    VECTOR_PUSH(module->arena, module->files, entry);
}

SourceFile *read_file(Reader *reader, CXFile file) {
    SourceFile *source = find_file(reader, file);
    list_file(reader, source, clang_getNullLocation());
    return source;
}

void source_file_free(void *file) {
    g_hash_table_unref(((SourceFile *)file)->uses);
}

bool place_is_in_system_header(const Reader *reader, AstPlace place) {
    return !place.file || reader->module->files.items[place.file->index].is_system;
}

static Text text_from(const AstFile *file, uint32_t offset) {
    return (Text){file->text.begin + MIN(offset, text_length(file->text)), file->text.end};
}

static AstPlace token_place(AstFile *file, uint32_t offset) {
    Text rest = text_from(file, offset);
    uint32_t begin = (uint32_t)(rest.begin - file->text.begin);
    text_take_token(&rest);
    return (AstPlace){file, begin, (uint32_t)(rest.begin - file->text.begin)};
}

static const MacroUse *measure_use(Reader *reader, const AstFile *file, uint32_t offset) {
    Text rest = text_from(file, offset);
    Text name = text_take_token(&rest);
    MacroUse *use = ARENA_NEW(reader->lasting, MacroUse);
    bool has_arguments = text_is(text_take_token(&rest), "(");
    if (has_arguments)
        text_skip_group(&rest);
    use->end = (uint32_t)((has_arguments ? rest.begin : name.end) - file->text.begin);
    use->is_assertion = has_arguments && text_mentions(name, "assert");
    return use;
}

/* The use of a macro that starts at the offset. */
static AstOrigin origin_of_use(Reader *reader, SourceFile *source, uint32_t offset) {
    if (!source->recent_use || source->recent_offset != offset) {
        source->recent_offset = offset;
        source->recent_use = g_hash_table_lookup(source->uses, GUINT_TO_POINTER(offset));
        if (!source->recent_use) {
            source->recent_use = measure_use(reader, &source->ast, offset);
            remember(source->uses, GUINT_TO_POINTER(offset), source->recent_use);
        }
    }
    const MacroUse *use = source->recent_use;
    return (AstOrigin){{&source->ast, offset, use->end}, IR_MACRO | (use->is_assertion ? IR_ASSERTION : 0)};
}

static void find_assertion_macros(Reader *reader, SourceFile *source) {
    const char *start = source->ast.text.begin;
    Text rest = source->ast.text;
    for (Text line = text_take_directive(&rest); line.begin; line = text_take_directive(&rest)) {
        if (!text_is(text_take_token(&line), "define") || !text_mentions(text_take_token(&line), "assert"))
            continue;
        AstPlace body = {&source->ast, (uint32_t)(line.begin - start), (uint32_t)(line.end - start)};
        if (line.begin < line.end && *line.begin == '(')
            VECTOR_PUSH(reader->lasting, source->assertions, body);
    }
    source->knows_assertions = true;
}

/* libclang names no macro between the outermost one and the token, but a token's spelling lies in its own. */
static bool is_spelled_in_assertion(Reader *reader, SourceFile *source, uint32_t offset) {
    if (!source->knows_assertions)
        find_assertion_macros(reader, source);
    for (uint32_t i = 0; i < source->assertions.count && source->assertions.items[i].begin <= offset; i++)
        if (offset < source->assertions.items[i].end)
            return true;
    return false;
}

static AstOrigin origin_of_body_token(Reader *reader, SourceFile *source, uint32_t offset,
                                      Position spelling) {
    AstOrigin origin = origin_of_use(reader, source, offset);
    SourceFile *home = find_file(reader, spelling.file);
    /* Without a home, the compiler or the command line defines it. */
    if (home && is_spelled_in_assertion(reader, home, spelling.offset))
        origin.flags |= IR_ASSERTION;
    else if (!home || (is_one_of_choices(reader, &home->ast, spelling.offset) &&
                       macro_may_vary(ast_place_text(origin.place))))
        origin.flags |= IR_CONFIGURED;
    return origin;
}

static AstOrigin origin_of_location(Reader *reader, CXSourceLocation location) {
    Position written;
    Position spelling;
    clang_getFileLocation(location, &written.file, NULL, NULL, &written.offset);
    SourceFile *source = find_file(reader, written.file);
    if (!source)
        return (AstOrigin){0};
    if (source->ast.index == IR_NO_INDEX)
        list_file(reader, source, location);
    clang_getSpellingLocation(location, &spelling.file, NULL, NULL, &spelling.offset);
    if (spelling.file != written.file || spelling.offset != written.offset)
        return origin_of_body_token(reader, source, written.offset, spelling);
    return (AstOrigin){token_place(&source->ast, written.offset), 0};
}

AstOrigin origin_of_token(Reader *reader, CXCursor cursor) {
    return origin_of_location(reader, clang_getCursorLocation(cursor));
}

AstOrigin origin_of_extent(Reader *reader, CXCursor cursor) {
    CXSourceRange range = clang_getCursorExtent(cursor);
    AstOrigin origin = origin_of_location(reader, clang_getRangeStart(range));
    Position end;
    clang_getFileLocation(clang_getRangeEnd(range), &end.file, NULL, NULL, &end.offset);
    if (origin.place.file && ((SourceFile *)origin.place.file)->file == end.file)
        origin.place.end = MAX(origin.place.end, end.offset);
    return origin;
}

static bool is_written_between(AstPlace left, AstPlace right, char symbol) {
    if (!left.file || left.file != right.file)
        return true;
    return left.end < right.begin && memchr(left.file->text.begin + left.end, symbol, right.begin - left.end);
}

AstOrigin origin_of_infix(Reader *reader, const Node *left, AstOrigin right, char symbol) {
    AstOrigin origin = {ast_place_join(left->extent.place, right.place),
                        left->extent.flags & right.flags & IR_ASSERTION};
    if (is_written_between(left->extent.place, right.place, symbol))
        return origin;
    if ((left->extent.flags | right.flags) & IR_MACRO)
        return (AstOrigin){origin.place, origin.flags | IR_MACRO};
    /* Both operands are arguments of a macro, unless the operator has a name, as in <iso646.h>. */
    Position use;
    clang_getExpansionLocation(clang_getCursorLocation(left->next ? left->next->cursor : left->cursor),
                               &use.file, NULL, NULL, &use.offset);
    SourceFile *source = (SourceFile *)origin.place.file;
    return use.file == source->file && use.offset < origin.place.begin
               ? origin_of_use(reader, source, use.offset)
               : origin;
}

AstOrigin origin_through(AstOrigin origin, const char *symbols) {
    if (!origin.place.file || (origin.flags & IR_MACRO))
        return origin;
    Text rest = text_from(origin.place.file, origin.place.end);
    for (; *symbols; symbols++) {
        Text token = text_take_token(&rest);
        if (token.begin == token.end || *token.begin != *symbols)
            return origin;
    }
    origin.place.end = (uint32_t)(rest.begin - origin.place.file->text.begin);
    return origin;
}

const char *read_first_token(Reader *reader, CXCursor cursor) {
    CXSourceLocation location = clang_getCursorLocation(cursor);
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(reader->unit, clang_getRange(location, location), &tokens, &count);
    const char *text =
        count ? take_string(reader->arena, clang_getTokenSpelling(reader->unit, tokens[0])) : "";
    clang_disposeTokens(reader->unit, tokens, count);
    return text;
}
