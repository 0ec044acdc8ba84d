/* Functions and objects of static storage: linkage, which declaration defines them, and which ones a module
 * keeps. */
#include "analyzer/frontend/read/internal.h"

#include <string.h>

/* What only the whole list of declarations at file scope can tell about a symbol. */
typedef struct {
    CXCursor
        tentative; /* The last declaration of an object that is not extern (C17 6.9.2), or a null cursor. */
    bool forces_external; /* One of an inline function is extern or is not inline (C17 6.7.4). */
} Declarations;

typedef struct {
    Reader *reader;
    VECTOR(CXCursor) cursors;
} Scan;

static const void *canonical_key(CXCursor declaration) {
    return cursor_key(clang_getCanonicalCursor(declaration));
}

static bool is_extern(CXCursor declaration) {
    return clang_Cursor_getStorageClass(declaration) == CX_SC_Extern;
}

static CXCursor find_definition(const Reader *reader, CXCursor declaration) {
    CXCursor definition = clang_getCursorDefinition(declaration);
    if (!clang_Cursor_isNull(definition) || declaration.kind != CXCursor_VarDecl)
        return definition;
    const Declarations *all = g_hash_table_lookup(reader->declarations, canonical_key(declaration));
    if (all)
        return all->tentative;
    return is_extern(declaration) ? definition : declaration;
}

static bool is_inline_only(const Reader *reader, CXCursor definition, const Attributes *attributes) {
    if (!clang_Cursor_isFunctionInlined(definition))
        return false;
    if (attributes->is_gnu_inline || reader->parse->dialect.has_gnu_inline)
        return is_extern(definition);
    const Declarations *all = g_hash_table_lookup(reader->declarations, canonical_key(definition));
    return !is_extern(definition) && !(all && all->forces_external);
}

/* A redeclaration prints without what it inherits, so look at the first, at the one in use and at the
 * definition. */
static Attributes gather_attributes(Reader *reader, CXCursor declaration, CXCursor definition) {
    Attributes attributes = {0};
    CXCursor first = clang_getCanonicalCursor(declaration);
    read_attributes(reader, declaration, &attributes);
    if (cursor_key(first) != cursor_key(declaration))
        read_attributes(reader, first, &attributes);
    if (!clang_Cursor_isNull(definition) && cursor_key(definition) != cursor_key(declaration) &&
        cursor_key(definition) != cursor_key(first))
        read_attributes(reader, definition, &attributes);
    return attributes;
}

static bool returns_twice(const char *name) {
    static const char *const names[] = {"setjmp", "sigsetjmp", "savectx", "vfork", "getcontext", NULL};
    return g_strv_contains(names, name + strspn(name, "_"));
}

static unsigned flags_of(const Reader *reader, const AstSymbol *symbol, CXCursor declaration) {
    unsigned flags = clang_getCursorLinkage(declaration) == CXLinkage_External ? 0 : IR_SYMBOL_INTERNAL;
    flags |= place_is_in_system_header(reader, symbol->place) ? IR_SYMBOL_SYSTEM : 0;
    if (declaration.kind == CXCursor_FunctionDecl)
        return flags | IR_SYMBOL_FUNCTION | (symbol->type->never_returns ? IR_SYMBOL_NO_RETURN : 0) |
               (returns_twice(symbol->name) ? IR_SYMBOL_RETURNS_TWICE : 0);
    return flags | (symbol->type->is_const ? IR_SYMBOL_CONST : 0) |
           (symbol->type->is_volatile ? IR_SYMBOL_VOLATILE : 0) |
           (clang_getCursorTLSKind(declaration) == CXTLS_None ? 0 : IR_SYMBOL_THREAD_LOCAL);
}

static void read_passed_records(Reader *reader, const AstType *function) {
    read_fields(reader, function->element);
    for (uint32_t i = 0; i < function->parameters.count; i++)
        read_fields(reader, function->parameters.items[i]);
}

static void note_omissions(Reader *reader, CXCursor declaration, const AstType *type,
                           const Attributes *attributes) {
    if (attributes->has_section && type->kind != AST_FUNCTION && !is_extern(declaration))
        read_omit(reader, declaration, "the attribute 'section' on data");
    if (attributes->has_priority)
        read_omit(reader, declaration, "the priority of a constructor or destructor");
    if (attributes->has_resolver)
        read_omit(reader, declaration, "the attribute 'ifunc'");
    if (type->has_foreign_convention)
        read_omit(reader, declaration, FOREIGN_CONVENTION);
}

static AstSymbol *new_symbol(Reader *reader, CXCursor declaration, const Attributes *attributes) {
    AstSymbol *symbol = ARENA_NEW(reader->lasting, AstSymbol);
    CXType type = clang_getCursorType(declaration);
    symbol->name = take_string(reader->lasting, clang_getCursorSpelling(declaration));
    symbol->link_name = attributes->label ? attributes->label : symbol->name;
    symbol->type = read_type(reader, type);
    symbol->place = origin_of_token(reader, declaration).place;
    symbol->flags = flags_of(reader, symbol, declaration) | attributes->symbol_flags;
    symbol->attributes = attributes->function;
    symbol->ir_index = IR_NO_INDEX;
    note_omissions(reader, declaration, symbol->type, attributes);
    if (symbol->type->kind == AST_FUNCTION)
        read_passed_records(reader, symbol->type);
    else
        symbol->alignment = (uint32_t)MAX(clang_Type_getAlignOf(type), (long long)symbol->type->alignment);
    return symbol;
}

static void attach_definition(Reader *reader, AstSymbol *symbol, CXCursor definition,
                              const Attributes *attributes) {
    if (!(symbol->flags & IR_SYMBOL_INTERNAL) && is_inline_only(reader, definition, attributes)) {
        /* The C library's inline copy says less than the function's name and model do. */
        if ((symbol->flags & IR_SYMBOL_SYSTEM) && attributes->is_gnu_inline)
            return;
        symbol->flags |= IR_SYMBOL_INLINE_ONLY;
    }
    symbol->has_definition = true;
    remember(reader->definitions, symbol, arena_copy(reader->lasting, &definition, sizeof definition));
}

/* A weak reference to what this file does not define is a weak declaration of that name. */
static void attach_alias(Reader *reader, AstSymbol *symbol, const Attributes *attributes) {
    AstSymbol *target = read_symbol_named(reader, attributes->alias);
    if (attributes->is_weak_reference && !(target && target->has_definition)) {
        symbol->link_name = attributes->alias;
        symbol->flags = (symbol->flags & ~(unsigned)IR_SYMBOL_INTERNAL) | IR_SYMBOL_WEAK;
    } else {
        symbol->alias_of = target;
    }
}

static AstSymbol *add_symbol(Reader *reader, CXCursor declaration) {
    CXCursor definition = find_definition(reader, declaration);
    Attributes attributes = gather_attributes(reader, declaration, definition);
    bool is_defined = !clang_Cursor_isNull(definition) && !attributes.alias;
    if (declaration.kind == CXCursor_FunctionDecl && !is_defined)
        read_access_attributes(reader, clang_getCanonicalCursor(declaration), &attributes.function);
    AstSymbol *symbol = new_symbol(reader, is_defined ? definition : declaration, &attributes);
    if (attributes.is_overloadable && !attributes.label)
        symbol->link_name = take_string(reader->lasting, clang_Cursor_getMangling(declaration));
    if (is_defined)
        attach_definition(reader, symbol, definition, &attributes);
    remember(reader->symbols, canonical_key(declaration), symbol);
    if (attributes.alias)
        attach_alias(reader, symbol, &attributes);
    return symbol;
}

AstSymbol *read_symbol(Reader *reader, CXCursor declaration) {
    AstSymbol *symbol = g_hash_table_lookup(reader->symbols, cursor_key(declaration));
    if (symbol)
        return symbol;
    symbol = g_hash_table_lookup(reader->symbols, canonical_key(declaration));
    if (!symbol)
        symbol = add_symbol(reader, declaration);
    remember(reader->symbols, cursor_key(declaration), symbol);
    return symbol;
}

AstSymbol *read_static_local(Reader *reader, CXCursor declaration) {
    Attributes attributes = {0};
    read_attributes(reader, declaration, &attributes);
    AstSymbol *symbol = new_symbol(reader, declaration, &attributes);
    symbol->is_static_local = true;
    symbol->link_name =
        arena_printf(reader->lasting, "%s.%s", reader->now.definition->symbol->name, symbol->name);
    remember(reader->symbols, cursor_key(declaration), symbol);
    return symbol;
}

AstSymbol *library_symbol(Reader *reader, const char *name, const AstType *type) {
    AstSymbol *symbol = ARENA_NEW(reader->lasting, AstSymbol);
    symbol->name = symbol->link_name = arena_string(reader->lasting, name);
    symbol->type = type;
    symbol->flags = IR_SYMBOL_FUNCTION | IR_SYMBOL_SYSTEM | (type->never_returns ? IR_SYMBOL_NO_RETURN : 0);
    symbol->ir_index = IR_NO_INDEX;
    return symbol;
}

static enum CXChildVisitResult collect_declaration(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Scan *scan = data;
    if (cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_VarDecl)
        VECTOR_PUSH(scan->reader->lasting, scan->cursors, cursor);
    return CXChildVisit_Continue;
}

static Scan scan_file_scope(Reader *reader) {
    Scan scan = {.reader = reader};
    clang_visitChildren(clang_getTranslationUnitCursor(reader->unit), collect_declaration, &scan);
    return scan;
}

AstSymbol *read_symbol_named(Reader *reader, const char *name) {
    if (g_hash_table_size(reader->named) == 0) {
        Scan scan = scan_file_scope(reader);
        for (uint32_t i = 0; i < scan.cursors.count; i++)
            remember(reader->named,
                     take_string(reader->lasting, clang_getCursorSpelling(scan.cursors.items[i])),
                     &scan.cursors.items[i]);
    }
    const CXCursor *declaration = g_hash_table_lookup(reader->named, name);
    return declaration ? read_symbol(reader, *declaration) : NULL;
}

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
    Scan scan = scan_file_scope(reader);
    bool *defines = ARENA_ARRAY(reader->lasting, bool, scan.cursors.count);
    for (uint32_t i = 0; i < scan.cursors.count; i++)
        defines[i] = note_declaration(reader, scan.cursors.items[i]);
    AstSymbolList roots = {0};
    for (uint32_t i = 0; i < scan.cursors.count; i++) {
        CXCursor declaration = scan.cursors.items[i];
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
    Scan scan = scan_file_scope(reader);
    AstPlaceList places = {0};
    for (uint32_t i = 0; i < scan.cursors.count; i++) {
        CXCursor declaration = scan.cursors.items[i];
        if (declaration.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(declaration) &&
            clang_Location_isInSystemHeader(clang_getCursorLocation(declaration)) &&
            !g_hash_table_contains(reader->symbols, canonical_key(declaration))) {
            AstPlace place = origin_of_extent(reader, declaration).place;
            VECTOR_PUSH(reader->lasting, places, place);
        }
    }
    return places;
}
