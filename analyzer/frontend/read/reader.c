/* The reader's life cycle, and the way of one definition through it. */
#include "analyzer/frontend/read/internal.h"

static GHashTable *new_table(void) {
    return g_hash_table_new(NULL, NULL);
}

Reader *reader_new(Arena *arena, const Parse *parse, IrModule *module, bool lacks_header) {
    Reader *reader = ARENA_NEW(arena, Reader);
    *reader = (Reader){
        .lasting = arena,
        .arena = arena,
        .parse = parse,
        .unit = parse->unit,
        .module = module,
        .lacks_header = lacks_header,
        .files = g_hash_table_new_full(NULL, NULL, NULL, source_file_free),
        .types = new_table(),
        .fields = new_table(),
        .enumerators = new_table(),
        .symbols = new_table(),
        .named = g_hash_table_new(g_str_hash, g_str_equal),
        .definitions = new_table(),
        .declarations = new_table(),
        .locals = new_table(),
        .answers = new_table(),
        .questions = new_table(),
        .probes = g_string_new(NULL),
    };
    reader->main_file = read_file(reader, clang_getFile(parse->unit, parse->path));
    read_basic_types(reader);
    return reader;
}

void reader_free(Reader *reader) {
    GHashTable *tables[] = {reader->files,   reader->types,   reader->fields,      reader->enumerators,
                            reader->symbols, reader->named,   reader->definitions, reader->declarations,
                            reader->locals,  reader->answers, reader->questions};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_string_free(reader->probes, true);
    clang_PrintingPolicy_dispose(reader->whole_policy);
    clang_PrintingPolicy_dispose(reader->terse_policy);
}

const AstBasicTypes *reader_basic_types(const Reader *reader) {
    return &reader->basic;
}

bool reader_saw_implicit_declaration(const Reader *reader) {
    return reader->saw_implicit_declaration;
}

ReadFailureList reader_omissions(const Reader *reader) {
    return reader->omissions;
}

void read_omit(Reader *reader, CXCursor cursor, const char *what) {
    if (reader->parse->request->mode != FRONTEND_COMPILE)
        return;
    const char *message = arena_printf(reader->lasting, "the back end does not support %s", what);
    VECTOR_PUSH(reader->lasting, reader->omissions,
                (ReadFailure){FRONTEND_UNSUPPORTED, message, origin_of_token(reader, cursor).place});
}

bool reader_saw_header_definition(const Reader *reader) {
    return reader->saw_header_definition;
}

AstExpr *read_fail(Reader *reader, FrontendCause cause, CXCursor cursor, const char *message) {
    if (!reader->now.failure.message)
        reader->now.failure = (ReadFailure){cause, message, origin_of_token(reader, cursor).place};
    return ast_constant(reader->arena, reader->basic.int_type, 0, (AstOrigin){0});
}

AstExpr *read_fail_invalid(Reader *reader, CXCursor cursor) {
    return read_fail(reader, FRONTEND_COMPILE_ERROR, cursor, "this depends on a declaration that has errors");
}

static CXCursor definition_cursor(const Reader *reader, const AstSymbol *symbol) {
    return *(const CXCursor *)g_hash_table_lookup(reader->definitions, symbol);
}

AstPlace reader_definition_place(Reader *reader, const AstSymbol *symbol) {
    return origin_of_extent(reader, definition_cursor(reader, symbol)).place;
}

static void read_root(Reader *reader, CXCursor cursor) {
    if (clang_isInvalidDeclaration(cursor)) {
        read_fail_invalid(reader, cursor);
        return;
    }
    reader->now.root = read_nodes(reader, cursor);
    if (reader->now.failure.message)
        return;
    if (cursor.kind == CXCursor_FunctionDecl)
        read_function(reader, reader->now.root);
    else
        read_object(reader, reader->now.root);
    if (reader->now.wants_probe)
        probe_definition(reader);
}

ReadOutcome reader_read(Reader *reader, AstSymbol *symbol, Arena *arena, AstDefinition *definition,
                        ReadFailure *failure) {
    *definition = (AstDefinition){.symbol = symbol, .place = reader_definition_place(reader, symbol)};
    reader->now = (Reading){.definition = definition};
    reader->arena = arena;
    read_root(reader, definition_cursor(reader, symbol));
    reader->arena = reader->lasting;
    g_hash_table_remove_all(reader->locals);
    *failure = reader->now.failure;
    if (reader->now.is_postponed)
        return READ_POSTPONED;
    return failure->message ? READ_FAILED : READ_DONE;
}
