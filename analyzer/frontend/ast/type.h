/* C's types (C17 6.2.5), without typedefs and with the target's layout. They live as long as the translation
 * unit. */
#pragma once

#include "ir/core/module.h"

typedef struct AstType AstType;
typedef struct AstRecord AstRecord;

typedef enum {
    AST_VOID,
    AST_BOOL,
    AST_INTEGER, /* Enumerations too. */
    AST_FLOATING,
    AST_POINTER,
    AST_FUNCTION,
    /* The aggregates, which the IR handles by address. */
    AST_ARRAY,
    AST_RECORD,
    AST_COMPLEX,
    AST_VECTOR, /* Also any other type whose operations have no model. */
} AstTypeKind;

typedef struct {
    const char *name; /* Empty for an anonymous member and for padding. */
    const AstType *type;
    const AstRecord *record;
    uint32_t position;
    uint64_t bit_offset;
    uint32_t bit_width;
    bool is_bit_field;
    uint32_t ir_index; /* In IrModule.fields; IR_NO_INDEX until lowering uses the field. */
} AstField;

struct AstRecord {
    const char *name;
    uint64_t size;
    bool is_union, has_fields; /* Fields are read only for the records that need them. */
    VECTOR(AstField) fields;
};

struct AstType {
    AstTypeKind kind;
    IrType scalar; /* IR_VOID for all but scalars. */
    bool is_signed, is_const, is_volatile, is_atomic, is_enum;
    bool is_complete;
    bool is_variable; /* Its size is known only at run time. */
    uint32_t bits;    /* The width of an integer or a pointer; less than its size for a _BitInt. */
    uint32_t alignment;
    uint64_t size;          /* 0 if incomplete or variable. */
    const AstType *element; /* What a pointer points to, what a sequence holds, or what a function returns. */
    uint64_t length;        /* The number of elements. */
    const void *bound;      /* Identifies the length of a variable-length array; NULL for any other type. */
    AstRecord *record;
    VECTOR(const AstType *) parameters;
    bool has_prototype, is_variadic, has_foreign_convention, never_returns;
};

/* The types that the source need not name for lowering to use them. */
typedef struct {
    const AstType *void_type, *int_type, *size_type, *double_type, *pointer_type;
} AstBasicTypes;

static inline bool ast_is_integer(const AstType *type) {
    return type->kind == AST_BOOL || type->kind == AST_INTEGER;
}

static inline bool ast_is_scalar(const AstType *type) {
    return type->scalar != IR_VOID;
}

static inline bool ast_is_aggregate(const AstType *type) {
    return type->kind >= AST_ARRAY;
}

/* The narrowest integer type of the IR with at least so many bytes, which are at most 16. */
IrType ast_integer_scalar(uint64_t size);

const AstType *ast_integer_type(Arena *arena, uint64_t size, bool is_signed);

/* `like` is any pointer type. */
const AstType *ast_pointer_type(Arena *arena, const AstType *like, const AstType *target);

/* Whether the field is an array that the object's allocation may extend: it is last, and has at most one
 * element. */
bool ast_is_flexible(const AstField *field);

/* The integer promotions (C17 6.3.1.1). `field` is the member that holds the value, or NULL. */
const AstType *ast_promoted(const AstBasicTypes *basic, const AstType *type, const AstField *field);

/* The variant for operands of `type` of an operation that is named by its signed form. */
IrOp ast_operation(IrOp op, const AstType *type);
