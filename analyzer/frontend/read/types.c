/* Types, each read once. */
#include "analyzer/frontend/read/internal.h"

#include <stdlib.h>
#include <string.h>

void read_basic_types(Reader *reader) {
    Arena *arena = reader->lasting;
    const Dialect *dialect = &reader->parse->dialect;
    AstType *void_type = ARENA_NEW(arena, AstType);
    void_type->alignment = 1;
    const AstType *size_type = ast_integer_type(arena, dialect->target.pointer_bits / 8, false);
    AstType pointer = *size_type;
    pointer.kind = AST_POINTER;
    pointer.scalar = IR_POINTER;
    AstType real = {.kind = AST_FLOATING,
                    .scalar = dialect->double_size == 8 ? IR_F64 : IR_F32,
                    .is_complete = true,
                    .size = dialect->double_size,
                    .alignment = dialect->double_size};
    reader->basic = (AstBasicTypes){
        .void_type = void_type,
        .int_type = ast_integer_type(arena, dialect->target.int_bits / 8, true),
        .size_type = size_type,
        .double_type = arena_copy(arena, &real, sizeof real),
        .pointer_type = ast_pointer_type(arena, &pointer, void_type),
    };
}

const AstType *adjusted_type(Reader *reader, const AstType *type) {
    if (type->kind != AST_ARRAY && type->kind != AST_FUNCTION)
        return type;
    return ast_pointer_type(reader->lasting, reader->basic.pointer_type,
                            type->kind == AST_ARRAY ? type->element : type);
}

static void describe_integer(AstType *type, bool is_signed) {
    type->kind = AST_INTEGER;
    type->scalar = ast_integer_scalar(type->size);
    type->bits = (uint32_t)type->size * 8;
    type->is_signed = is_signed;
}

static void describe_floating(const Reader *reader, AstType *type, enum CXTypeKind kind) {
    const char *triple = reader->parse->dialect.target.triple;
    bool is_x86 =
        g_str_has_prefix(triple, "x86_64") || (triple[0] == 'i' && g_str_has_prefix(triple + 2, "86"));
    type->kind = AST_FLOATING;
    if (type->size > 8)
        type->scalar = kind == CXType_LongDouble && is_x86 ? IR_F80 : IR_F128;
    else if (type->size == 8)
        type->scalar = IR_F64;
    else
        type->scalar = type->size == 4 ? IR_F32 : IR_F16;
}

/* The qualifiers of an array are those of its elements (C17 6.7.3), but clang keeps them on the outside. */
static const AstType *qualified(Reader *reader, const AstType *type, const AstType *like) {
    if ((type->is_const || !like->is_const) && (type->is_volatile || !like->is_volatile))
        return type;
    AstType *copy = arena_copy(reader->lasting, type, sizeof *type);
    copy->is_const |= like->is_const;
    copy->is_volatile |= like->is_volatile;
    if (copy->kind == AST_ARRAY)
        copy->element = qualified(reader, copy->element, like);
    return copy;
}

static void describe_sequence(Reader *reader, AstType *type, CXType source, AstTypeKind kind) {
    long long length = kind == AST_COMPLEX ? 2 : clang_getNumElements(source);
    type->kind = kind;
    type->element = read_type(reader, clang_getElementType(source));
    type->length = length > 0 ? (uint64_t)length : 0;
    type->bound = source.kind == CXType_VariableArray ? source.data[0] : NULL;
    type->is_variable = type->bound || type->element->is_variable;
    type->is_complete = source.kind != CXType_IncompleteArray;
    type->alignment = MAX(type->alignment, type->element->alignment);
}

/* GNU's noreturn is part of the function's type, and only its spelling shows that. */
static bool is_marked_noreturn(CXType function, const AstType *result) {
    if (result->kind == AST_POINTER && result->element->never_returns)
        return false;
    CXString spelling = clang_getTypeSpelling(function);
    bool is_marked = g_str_has_suffix(clang_getCString(spelling), "__attribute__((noreturn))");
    clang_disposeString(spelling);
    return is_marked;
}

static void describe_function(Reader *reader, AstType *type, CXType source) {
    *type =
        (AstType){.kind = AST_FUNCTION, .alignment = 1, .has_prototype = source.kind == CXType_FunctionProto};
    type->element = read_type(reader, clang_getResultType(source));
    type->is_variadic = type->has_prototype && clang_isFunctionTypeVariadic(source);
    type->has_foreign_convention = clang_getFunctionTypeCallingConv(source) != CXCallingConv_C;
    type->never_returns = is_marked_noreturn(source, type->element);
    for (int i = 0, count = clang_getNumArgTypes(source); i < count; i++) {
        const AstType *parameter = read_type(reader, clang_getArgType(source, (unsigned)i));
        VECTOR_PUSH(reader->lasting, type->parameters, parameter);
    }
}

/* libclang has no kind for _BitInt. */
static void describe_unexposed(Reader *reader, AstType *type, CXType source) {
    const char *spelling = take_string(reader->arena, clang_getTypeSpelling(source));
    const char *width = strchr(spelling, '(');
    type->kind = AST_VECTOR;
    if (width && strstr(spelling, "_BitInt(") && type->size <= sizeof(IrBits)) {
        describe_integer(type, !g_str_has_prefix(spelling, "unsigned"));
        type->bits = (uint32_t)strtoul(width + 1, NULL, 10);
    }
}

static void describe_like(Reader *reader, AstType *type, CXType other) {
    AstType own = *type;
    *type = *read_type(reader, other);
    if (ast_is_aggregate(type))
        type->size = own.size;
    type->alignment = own.alignment;
}

/* One that is only declared has no integer type yet. */
static void describe_enum(Reader *reader, AstType *type, CXType source) {
    if (type->is_complete)
        describe_like(reader, type, clang_getEnumDeclIntegerType(clang_getTypeDeclaration(source)));
    if (type->kind == AST_VOID)
        *type = *reader->basic.int_type;
    type->is_enum = true;
}

static void describe(Reader *reader, AstType *type, CXType source) {
    switch (source.kind) {
    case CXType_Void: *type = *reader->basic.void_type; break;
    case CXType_Bool:
        describe_integer(type, false);
        type->kind = AST_BOOL;
        break;
    case CXType_Char_U ... CXType_UInt128: describe_integer(type, false); break;
    case CXType_Char_S ... CXType_Int128: describe_integer(type, true); break;
    case CXType_Float ... CXType_LongDouble:
    case CXType_Float128 ... CXType_Float16:
    case CXType_BFloat16:
    case CXType_Ibm128: describe_floating(reader, type, source.kind); break;
    case CXType_NullPtr:
    case CXType_BlockPointer: *type = *reader->basic.pointer_type; break;
    case CXType_Pointer:
        *type = *reader->basic.pointer_type;
        type->element = read_type(reader, clang_getPointeeType(source));
        break;
    case CXType_Enum: describe_enum(reader, type, source); break;
    case CXType_Atomic:
        describe_like(reader, type, clang_Type_getValueType(source));
        type->is_atomic = true;
        break;
    case CXType_Record:
        type->kind = AST_RECORD;
        type->record = read_record(reader, source);
        type->record->size = type->size;
        break;
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray: describe_sequence(reader, type, source, AST_ARRAY); break;
    case CXType_Complex: describe_sequence(reader, type, source, AST_COMPLEX); break;
    case CXType_Vector:
    case CXType_ExtVector: describe_sequence(reader, type, source, AST_VECTOR); break;
    case CXType_FunctionProto:
    case CXType_FunctionNoProto: describe_function(reader, type, source); break;
    default: describe_unexposed(reader, type, source); break;
    }
}

/* libclang crashes when asked for the size of clang's placeholder types, such as that of a builtin's name. */
static bool has_layout(Reader *reader, CXType type) {
    if (type.kind != CXType_Unexposed)
        return type.kind != CXType_Overload && type.kind != CXType_Dependent;
    return *take_string(reader->arena, clang_getTypeSpelling(type)) != '<';
}

static const AstType *read_canonical(Reader *reader, CXType source) {
    CXType plain = clang_getUnqualifiedType(source);
    if (!clang_equalTypes(plain, source)) {
        AstType like = {.is_const = clang_isConstQualifiedType(source),
                        .is_volatile = clang_isVolatileQualifiedType(source)};
        return qualified(reader, read_type(reader, plain), &like);
    }
    AstType *type = ARENA_NEW(reader->lasting, AstType);
    long long size = has_layout(reader, source) ? clang_Type_getSizeOf(source) : -1;
    type->is_complete = size >= 0;
    type->size = size > 0 ? (uint64_t)size : 0;
    type->alignment = size >= 0 ? (uint32_t)MAX(clang_Type_getAlignOf(source), 1) : 1;
    describe(reader, type, source);
    return type;
}

const AstType *read_type(Reader *reader, CXType type) {
    if (type.kind == CXType_Invalid)
        return reader->basic.void_type;
    const AstType *known = g_hash_table_lookup(reader->types, type.data[0]);
    if (!known) {
        CXType canonical = clang_getCanonicalType(type);
        known =
            clang_equalTypes(canonical, type) ? read_canonical(reader, type) : read_type(reader, canonical);
        remember(reader->types, type.data[0], known);
    }
    return known;
}

static bool is_variably_modified(const AstType *type) {
    while (type && !type->bound)
        type = type->element;
    return type != NULL;
}

/* The children give the written lengths, constant ones too, innermost first. A typedef's are already
 * bound. */
void read_bounds(Reader *reader, const Node *node, const Node *stop, const AstType *type,
                 AstExprList *bindings) {
    if (!is_variably_modified(type))
        return;
    VECTOR(Node *) lengths = {0};
    for (Node *child = node->first; child != stop; child = child->next)
        if (node_is_expression(child))
            VECTOR_PUSH(reader->arena, lengths, child);
    for (; type && lengths.count > 0; type = type->element) {
        if (type->kind != AST_ARRAY || !type->is_complete)
            continue;
        Node *length = lengths.items[--lengths.count];
        if (!type->bound || !g_hash_table_add(reader->locals, (void *)type->bound))
            continue;
        AstExpr *value = read_expression(reader, length);
        AstExpr *binding =
            ast_operator(reader->arena, AST_BIND, reader->basic.void_type, value->origin, value, NULL);
        binding->computation = type;
        if (ast_is_integer(value->type))
            VECTOR_PUSH(reader->arena, *bindings, binding);
    }
}
