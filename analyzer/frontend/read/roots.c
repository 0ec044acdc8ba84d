/* Goes through the declarations at file scope, and picks the definitions that a module keeps even if nothing
 * in it uses them. */
#include "analyzer/frontend/read/internal.h"

static Declarations *declarations_of(Reader *reader, CXCursor declaration) {
    Declarations *all = g_hash_table_lookup(reader->declarations, canonical_key(declaration));
    if (!all) {
        all = ARENA_NEW(reader->lasting, Declarations);
        all->tentative = clang_getNullCursor();
        remember(reader->declarations, canonical_key(declaration), all);
    }
    return all;
}

static bool says_inline(Reader *reader, CXCursor function) {
    Printed printed = print_declarator(reader, function);
    return token_find(&printed, 0, printed.count, "inline") < printed.count;
}

static bool makes_external(Reader *reader, CXCursor function) {
    return is_extern(function) || !says_inline(reader, function);
}

/* Notes what the declaration adds, and returns whether it may define its symbol. The first declaration may
 * lie in a preamble, which is not scanned. */
static bool note_declaration(Reader *reader, CXCursor declaration) {
    if (declaration.kind == CXCursor_VarDecl) {
        if (!is_extern(declaration))
            declarations_of(reader, declaration)->tentative = declaration;
        return !is_extern(declaration) || clang_isCursorDefinition(declaration);
    }
    CXCursor definition = clang_getCursorDefinition(declaration);
    if (clang_Cursor_isNull(definition))
        return false;
    if (clang_Cursor_isFunctionInlined(definition) &&
        clang_getCursorLinkage(definition) == CXLinkage_External &&
        (makes_external(reader, declaration) ||
         makes_external(reader, clang_getCanonicalCursor(declaration))))
        declarations_of(reader, declaration)->forces_external = true;
    return cursor_key(definition) == cursor_key(declaration);
}

/* The main file, and any .c file that it includes. */
static bool is_in_source_file(Reader *reader, CXCursor declaration) {
    const AstFile *file = origin_of_token(reader, declaration).place.file;
    return file &&
           (file->index == 0 || g_str_has_suffix(reader->module->files.items[file->index].path, ".c"));
}

static bool is_root(Reader *reader, CXCursor declaration) {
    bool is_function = declaration.kind == CXCursor_FunctionDecl;
    bool is_inline = is_function && clang_Cursor_isFunctionInlined(declaration);
    bool is_external = clang_getCursorLinkage(declaration) == CXLinkage_External;
    if (is_external && !is_inline)
        return true;
    if (clang_Location_isInSystemHeader(clang_getCursorLocation(declaration)))
        return false;
    if (is_function && is_in_source_file(reader, declaration))
        return true;
    if (is_external)
        return !(read_symbol(reader, declaration)->flags & IR_SYMBOL_INLINE_ONLY);
    Attributes attributes = {0};
    if (!is_inline)
        attributes = gather_attributes(reader, declaration, declaration);
    return attributes.is_used || (attributes.symbol_flags & (IR_SYMBOL_CONSTRUCTOR | IR_SYMBOL_DESTRUCTOR));
}

/* An alias has neither a body nor an initializer, so clang does not call it a definition. */
static bool is_alias(Reader *reader, CXCursor declaration) {
    if (!clang_Cursor_hasAttrs(declaration) ||
        clang_Location_isInSystemHeader(clang_getCursorLocation(declaration)) ||
        !is_in_source_file(reader, declaration))
        return false;
    Attributes attributes = {0};
    read_attributes(reader, declaration, &attributes);
    return (attributes.alias && !attributes.is_weak_reference) || attributes.has_resolver;
}

/* libclang has no kind for it. */
static enum CXChildVisitResult note_assembly(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    if (cursor.kind == CXCursor_UnexposedDecl) {
        Printed printed = print_declarator(data, cursor);
        if (token_is(&printed, 0, "__asm"))
            read_omit(data, cursor, "assembly at file scope");
    }
    return CXChildVisit_Continue;
}

static bool is_in_header(Reader *reader, CXCursor declaration) {
    const AstFile *file = origin_of_token(reader, declaration).place.file;
    return !file || file->index != 0;
}

static bool may_become_root(CXCursor definition) {
    return clang_getCursorLinkage(definition) == CXLinkage_External &&
           !clang_Location_isInSystemHeader(clang_getCursorLocation(definition));
}

AstSymbolList reader_find_roots(Reader *reader) {
    if (reader->parse->request->mode == FRONTEND_COMPILE)
        clang_visitChildren(clang_getTranslationUnitCursor(reader->unit), note_assembly, reader);
    CursorList cursors = scan_file_scope(reader);
    bool *defines = ARENA_ARRAY(reader->lasting, bool, cursors.count);
    for (uint32_t i = 0; i < cursors.count; i++)
        defines[i] = note_declaration(reader, cursors.items[i]);
    AstSymbolList roots = {0};
    for (uint32_t i = 0; i < cursors.count; i++) {
        CXCursor declaration = cursors.items[i];
        bool is_kept = defines[i] ? is_root(reader, declaration) : is_alias(reader, declaration);
        if (is_kept || (defines[i] && may_become_root(declaration)))
            reader->saw_header_definition |= is_in_header(reader, declaration);
        if (is_kept) {
            AstSymbol *symbol = read_symbol(reader, declaration);
            VECTOR_PUSH(reader->lasting, roots, symbol);
        }
    }
    return roots;
}

AstPlaceList reader_find_unused_functions(Reader *reader) {
    CursorList cursors = scan_file_scope(reader);
    AstPlaceList places = {0};
    for (uint32_t i = 0; i < cursors.count; i++) {
        CXCursor declaration = cursors.items[i];
        if (declaration.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(declaration) &&
            clang_Location_isInSystemHeader(clang_getCursorLocation(declaration)) &&
            !g_hash_table_contains(reader->symbols, canonical_key(declaration))) {
            AstPlace place = origin_of_extent(reader, declaration).place;
            VECTOR_PUSH(reader->lasting, places, place);
        }
    }
    return places;
}
