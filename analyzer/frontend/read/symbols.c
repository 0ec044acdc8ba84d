/* Functions and objects of static storage: their linkage, and which declaration defines them. */
#include "analyzer/frontend/read/internal.h"

#include <string.h>

typedef struct {
    Reader *reader;
    CursorList cursors;
} Scan;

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

static bool returns_twice(const char *name) {
    static const char *const names[] = {"setjmp", "sigsetjmp", "savectx", "vfork", "getcontext", NULL};
    return g_strv_contains(names, name + strspn(name, "_"));
}

static unsigned flags_of(const Reader *reader, const AstSymbol *symbol, CXCursor declaration) {
    unsigned flags = clang_getCursorLinkage(declaration) == CXLinkage_External ? 0 : IR_SYMBOL_INTERNAL;
    /* A program that defines what a system header declares, such as `close`, keeps to its contract. */
    CXSourceLocation first = clang_getCursorLocation(clang_getCanonicalCursor(declaration));
    if (place_is_in_system_header(reader, symbol->place) || clang_Location_isInSystemHeader(first))
        flags |= IR_SYMBOL_SYSTEM;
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

CursorList scan_file_scope(Reader *reader) {
    Scan scan = {.reader = reader};
    clang_visitChildren(clang_getTranslationUnitCursor(reader->unit), collect_declaration, &scan);
    return scan.cursors;
}

AstSymbol *read_symbol_named(Reader *reader, const char *name) {
    if (g_hash_table_size(reader->named) == 0) {
        CursorList cursors = scan_file_scope(reader);
        for (uint32_t i = 0; i < cursors.count; i++)
            remember(reader->named, take_string(reader->lasting, clang_getCursorSpelling(cursors.items[i])),
                     &cursors.items[i]);
    }
    const CXCursor *declaration = g_hash_table_lookup(reader->named, name);
    return declaration ? read_symbol(reader, *declaration) : NULL;
}
