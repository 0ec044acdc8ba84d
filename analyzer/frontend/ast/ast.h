/* A typed syntax tree in which nothing is hidden: conversions are explicit, designators and selections are
 * resolved, and every jump names its label. The reader builds it, one definition at a time, and lowering
 * consumes it.
 *
 * There is no node for a load or for parentheses: an lvalue is loaded wherever its value is asked for. */
#pragma once

#include "analyzer/frontend/ast/source.h"
#include "analyzer/frontend/ast/type.h"
#include "ir/core/function.h"

typedef struct AstExpr AstExpr;
typedef struct AstStmt AstStmt;
typedef struct AstInit AstInit;
typedef struct AstScope AstScope;
typedef struct AstSymbol AstSymbol;

typedef VECTOR(AstExpr *) AstExprList;

typedef struct {
    AstStmt *first, *last;
} AstStmtList;

/* A function, or an object of static storage. It lives as long as the translation unit. */
struct AstSymbol {
    const char *name, *link_name;
    const AstType *type;
    AstPlace place;
    unsigned flags; /* IrSymbolFlag, but for DEFINED and SKIPPED. */
    uint32_t alignment;
    IrAttributes attributes;
    AstSymbol *alias_of;
    bool has_definition; /* At file scope; a static local is defined by its statement. */
    bool is_static_local;
    uint32_t ir_index; /* In IrModule.symbols; IR_NO_INDEX until lowering uses the symbol. */
};

/* An object of automatic storage. */
typedef struct {
    const char *name; /* NULL for a compound literal. */
    const AstType *type;
    AstOrigin origin;
    unsigned flags; /* IrVariableFlag */
    uint32_t alignment;
    uint32_t serial; /* The number of variables that the function declares before it. */
    bool is_addressed;
    AstSymbol *cleanup;
    IrValueId slot, saved_stack; /* Set by lowering. */
} AstVariable;

struct AstScope {
    AstScope *parent;
    uint32_t depth;
    uint32_t bypass_begin, bypass_end; /* Serials of the declarations that a jump may pass over. */
    AstPlace end;
    VECTOR(AstVariable *) live; /* Set by lowering: those declared so far that need work on the way out. */
};

/* Where a jump lands: a named label, a case, or the target of break or continue. */
typedef struct {
    AstScope *scope;
    uint32_t serial; /* That of the next variable. */
    uint32_t number; /* What its address is, from 1; 0 if that is never taken. */
    IrBlockId block; /* Set by lowering, as is the next. */
    bool is_target;
} AstLabel;

typedef enum {
    /* Lvalues */
    AST_LOCAL,       /* variable */
    AST_GLOBAL,      /* symbol */
    AST_STRING,      /* string */
    AST_LITERAL,     /* literal: a compound literal */
    AST_DEREFERENCE, /* *left, and so every subscript */
    AST_MEMBER,      /* left.field */
    AST_ELEMENT,     /* Element `right` of the vector or complex number `left`. */
    /* Values */
    AST_CONSTANT,      /* bits and name, of an integer or a pointer */
    AST_REAL,          /* real */
    AST_ADDRESS,       /* &left */
    AST_LABEL_ADDRESS, /* label */
    AST_CONVERT,       /* left, to the node's type */
    AST_UNARY,         /* op left */
    AST_BINARY,        /* left op right */
    AST_LOGICAL_NOT,
    AST_LOGICAL_AND,
    AST_LOGICAL_OR,
    AST_COMMA,
    AST_CONDITIONAL, /* condition ? left : right; `left` is NULL for GNU's a ?: b */
    AST_ASSIGN,
    AST_UPDATE,       /* left op= right, computed in the type `computation`; also ++ and -- */
    AST_MAKE_COMPLEX, /* left + right * I */
    AST_CALL,         /* callee and arguments */
    AST_BUILTIN,      /* builtin and arguments; one that lowering does not know is opaque */
    AST_VA_ARG,       /* The next argument from the list that `left` points to. */
    AST_STATEMENTS,   /* block and result: a statement expression */
    AST_BIND,         /* Evaluates `left` as the length of the array type `computation`. */
    AST_SIZE,         /* Evaluates `left`, if any, and gives the size of the variable type `computation`. */
} AstExprKind;

struct AstExpr {
    AstExprKind kind : 8;
    IrOp op : 8; /* The signed form; see ast_operation. */
    bool is_postfix;
    bool is_constant; /* An integer constant expression (C17 6.6), whether folded or not. */
    const AstType *type;
    AstOrigin origin;
    union {
        struct {
            AstExpr *left, *right;
            union {
                AstExpr *condition;
                AstField *field;
                const AstType *computation;
            };
        };
        struct {
            IrBits bits;
            const char *name;
        };
        long double real;
        AstVariable *variable;
        AstSymbol *symbol;
        AstLabel *label;
        struct {
            const uint8_t *bytes; /* In the target's byte order, with the terminator. */
            uint64_t size;
        } string;
        struct {
            AstVariable *variable; /* NULL for static storage. */
            AstInit *init;
        } literal;
        struct {
            union {
                AstExpr *callee;
                const char *builtin;
            };
            AstExprList arguments;
        };
        struct {
            AstStmt *block;
            AstExpr *result;
        };
    };
};

/* An initializer with every brace in place (C17 6.7.9). The object takes `value`, or else zero, and then its
 * parts take theirs. */
struct AstInit {
    uint64_t index; /* Of this element, or the position of this field, in the enclosing object. */
    AstExpr *value;
    VECTOR(AstInit) parts; /* By ascending index. */
    uint32_t table;        /* Used by the reader while parts come out of order. */
    bool is_partial;       /* Of a whole initializer: #embed or a copied constant supplies unknown values. */
};

typedef struct {
    IrBits low, high;
    AstLabel *label;
} AstCase;

typedef struct {
    VECTOR(AstCase) cases; /* Those of one label are adjacent. */
    AstLabel *default_label;
    bool covers_enum;
} AstCases;

typedef struct {
    AstExpr *value;
    bool is_read, is_written, in_memory;
    char named_register;  /* The constraint's letter if it allows one x86 register only, or 0. */
    uint32_t tied_output; /* The output whose register this input shares, or IR_NO_INDEX. */
} AstAsmOperand;

typedef struct {
    VECTOR(AstAsmOperand) operands; /* Outputs come first. */
    VECTOR(AstLabel *) labels;
    bool is_empty;
} AstAsm;

typedef enum {
    AST_EVALUATE, /* value */
    AST_DECLARE,  /* variable and init */
    AST_DEFINE,   /* symbol and init: a static local */
    AST_BLOCK,    /* scope and body */
    AST_IF,       /* value, body and otherwise */
    AST_WHILE,    /* value (may be NULL), body, step, label (for break) and repeat (for continue) */
    AST_DO,       /* as AST_WHILE */
    AST_SWITCH,   /* value, cases, body and label (for break) */
    AST_LABEL,    /* label */
    AST_GOTO,     /* label; also break and continue */
    AST_COMPUTED_GOTO,
    AST_RETURN,
    AST_ASM,
} AstStmtKind;

struct AstStmt {
    AstStmtKind kind;
    AstOrigin origin;
    AstStmt *next;
    AstExpr *value;
    AstStmtList body;
    AstLabel *label;
    union {
        AstStmtList otherwise;
        AstScope *scope;
        AstCases *cases;
        AstAsm *assembly;
        struct {
            AstExpr *step;
            AstLabel *repeat;
        };
        struct {
            union {
                AstVariable *variable;
                AstSymbol *symbol;
            };
            AstInit *init;
        };
    };
};

/* What the source gives for a symbol: a function's parameters and body, or an object's initializer. */
typedef struct {
    AstSymbol *symbol;
    AstPlace place;
    VECTOR(AstVariable *) parameters;
    AstStmt *body;
    VECTOR(AstLabel *) addressed_labels; /* By number. */
    bool has_cleanups;
    AstInit *init;
    bool is_conditional; /* See IR_SYMBOL_CONDITIONAL. */
} AstDefinition;

static inline bool ast_is_lvalue(const AstExpr *expr) {
    return expr->kind <= AST_ELEMENT;
}
