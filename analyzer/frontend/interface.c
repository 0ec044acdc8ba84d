/* Reads a function's interface from libclang's types. */
#include "analyzer/frontend/interface.h"

#include "analyzer/frontend/parse.h"

#include <string.h>

enum { OPAQUE_SHAPE, BYTE_SHAPE };

typedef struct {
    Arena *arena;
    Interface *interface;
    const char *function;
    bool is_found;
    GHashTable *shapes_by_type, *global_names;
    VECTOR(CXType) types; /* By shape. A shape is filled in after those before it, so cycles need no care. */
    ShapeMembers fields;  /* Of the record that is being read. */
} Describer;

/* Qualifiers are dropped, so that a `const T *` and a `T *` can share a buffer. */
static uint32_t shape_of(Describer *describer, CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Atomic)
        type = clang_Type_getValueType(type);
    if (!clang_isRestrictQualifiedType(type))
        type = clang_getUnqualifiedType(type);
    void *known = g_hash_table_lookup(describer->shapes_by_type, type.data[0]);
    if (known)
        return GPOINTER_TO_UINT(known);
    g_hash_table_insert(describer->shapes_by_type, type.data[0], GUINT_TO_POINTER(describer->types.count));
    VECTOR_PUSH(describer->arena, describer->types, type);
    return describer->types.count - 1;
}

static enum CXVisitorResult add_field(CXCursor field, CXClientData data) {
    Describer *describer = data;
    bool is_anonymous =
        clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(clang_getCursorType(field)));
    ShapeMember member = {
        .name = is_anonymous ? "" : take_string(describer->arena, clang_getCursorSpelling(field)),
        .shape = shape_of(describer, clang_getCursorType(field)),
        .bit_offset = (uint64_t)clang_Cursor_getOffsetOfField(field),
        .bit_width = (uint32_t)MAX(clang_getFieldDeclBitWidth(field), 0)};
    if (is_anonymous || member.name[0])
        VECTOR_PUSH(describer->arena, describer->fields, member);
    return CXVisit_Continue;
}

static ShapeMembers members_of(Describer *describer, CXType record) {
    describer->fields = (ShapeMembers){0};
    clang_Type_visitFields(record, add_field, describer);
    ShapeMembers members = describer->fields;
    if (clang_getTypeDeclaration(record).kind != CXCursor_UnionDecl)
        return members;
    for (uint32_t n = 1; n < members.count; n++)
        if (clang_Type_getSizeOf(describer->types.items[members.items[n].shape]) >
            clang_Type_getSizeOf(describer->types.items[members.items[0].shape]))
            members.items[0] = members.items[n];
    members.count = MIN(members.count, 1);
    return members;
}

static bool is_function(CXType type) {
    return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
}

static Shape pointer_to(Describer *describer, CXType target) {
    if (!is_function(target))
        return (Shape){SHAPE_POINTER, .size = 8,
                       .element = target.kind == CXType_Void ? BYTE_SHAPE : shape_of(describer, target)};
    enum CXTypeKind result = clang_getResultType(target).kind;
    bool is_in_rax = (result >= CXType_Void && result <= CXType_LongLong) || result == CXType_Pointer ||
                     result == CXType_Enum;
    return (Shape){is_in_rax ? SHAPE_CALLBACK : SHAPE_OPAQUE, .size = 8};
}

static ShapeKind scalar_kind(CXType type) {
    switch (type.kind) {
    case CXType_Bool: return SHAPE_BOOLEAN;
    case CXType_Char_S:
    case CXType_Char_U: return SHAPE_CHARACTER;
    case CXType_Float:
    case CXType_Double:
    case CXType_LongDouble: return SHAPE_FLOATING;
    case CXType_Float16:
    case CXType_Float128: return SHAPE_UNSIGNED;
    case CXType_Enum:
        return scalar_kind(
            clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type))));
    default: break;
    }
    if (type.kind >= CXType_UChar && type.kind <= CXType_UInt128)
        return SHAPE_UNSIGNED;
    return type.kind >= CXType_SChar && type.kind <= CXType_Int128 ? SHAPE_SIGNED : SHAPE_OPAQUE;
}

static Shape read_shape(Describer *describer, CXType type) {
    long long size = type.kind == CXType_Void ? -1 : clang_Type_getSizeOf(type);
    Shape shape = {scalar_kind(type), .size = (uint64_t)MAX(size, 0)};
    if (size < 0) {
        shape.kind = SHAPE_OPAQUE;
    } else if (type.kind == CXType_Pointer) {
        shape = pointer_to(describer, clang_getPointeeType(type));
        shape.is_restricted = clang_isRestrictQualifiedType(type);
    } else if (type.kind == CXType_ConstantArray || type.kind == CXType_Complex) {
        shape.kind = SHAPE_ARRAY;
        shape.element = shape_of(describer, clang_getElementType(type));
        shape.count = type.kind == CXType_Complex ? 2 : (uint64_t)clang_getArraySize(type);
    } else if (type.kind == CXType_Record) {
        shape.kind = SHAPE_RECORD;
        shape.members = members_of(describer, type);
    }
    return shape;
}

/* The function's canonical type has its array and function parameters adjusted to pointers; their cursors do
 * not. */
static void read_function(Describer *describer, CXCursor function) {
    CXType type = clang_getCanonicalType(clang_getCursorType(function));
    describer->is_found = true;
    describer->interface->result = shape_of(describer, clang_getResultType(type));
    for (int n = 0; n < clang_Cursor_getNumArguments(function); n++) {
        CXCursor parameter = clang_Cursor_getArgument(function, (unsigned)n);
        CXType written = clang_getCursorType(parameter);
        CXType adjusted = clang_getArgType(type, (unsigned)n);
        bool is_pointer = adjusted.kind == CXType_Pointer;
        ShapeMember member = {
            .name = take_string(describer->arena, clang_getCursorSpelling(parameter)),
            .shape = shape_of(describer, is_pointer && clang_getCanonicalType(written).kind != CXType_Pointer
                                             ? adjusted
                                             : written),
            .spelling = is_pointer ? NULL : take_string(describer->arena, clang_getTypeSpelling(written))};
        VECTOR_PUSH(describer->arena, describer->interface->parameters, member);
    }
}

static void read_variable(Describer *describer, CXCursor variable) {
    CXType type = clang_getCanonicalType(clang_getCursorType(variable));
    bool is_defined =
        clang_isCursorDefinition(variable) || clang_Cursor_getStorageClass(variable) != CX_SC_Extern;
    if (!is_defined || clang_isConstQualifiedType(type) || clang_Type_getSizeOf(type) <= 0)
        return;
    ShapeMember member = {take_string(describer->arena, clang_getCursorSpelling(variable)),
                          .shape = shape_of(describer, type)};
    if (g_hash_table_add(describer->global_names, (char *)member.name))
        VECTOR_PUSH(describer->arena, describer->interface->globals, member);
}

static enum CXChildVisitResult read_declaration(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Describer *describer = data;
    if (cursor.kind == CXCursor_VarDecl)
        read_variable(describer, cursor);
    else if (cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor) &&
             !describer->is_found &&
             strcmp(take_string(describer->arena, clang_getCursorSpelling(cursor)), describer->function) == 0)
        read_function(describer, cursor);
    return CXChildVisit_Continue;
}

Interface *interface_read(const Parse *parse, Arena *arena) {
    g_autoptr(GHashTable) shapes_by_type = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) global_names = g_hash_table_new(g_str_hash, g_str_equal);
    Interface *interface = ARENA_NEW(arena, Interface);
    Describer describer = {arena, interface, parse->request->described_function,
                           .shapes_by_type = shapes_by_type, .global_names = global_names};
    VECTOR_PUSH(arena, interface->shapes, (Shape){.kind = SHAPE_OPAQUE});
    VECTOR_PUSH(arena, interface->shapes, (Shape){SHAPE_UNSIGNED, .size = 1});
    while (describer.types.count < interface->shapes.count)
        VECTOR_PUSH(arena, describer.types, (CXType){0});
    clang_visitChildren(clang_getTranslationUnitCursor(parse->unit), read_declaration, &describer);
    for (uint32_t n = interface->shapes.count; n < describer.types.count; n++)
        VECTOR_PUSH(arena, interface->shapes, read_shape(&describer, describer.types.items[n]));
    return describer.is_found ? interface : NULL;
}
