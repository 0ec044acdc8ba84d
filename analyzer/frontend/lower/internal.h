/* What the files of lowering share. */
#pragma once

#include "analyzer/frontend/ast/build.h"
#include "analyzer/frontend/lower/lower.h"

#include <glib.h>

struct Lowerer {
    Arena *arena;
    IrModule *module;
    const AstBasicTypes *basic;
    bool wraps;
    GHashTable *link_names, *strings, *signatures; /* Each gives an index plus one. */
    VECTOR(AstSymbol *) pending;
    uint32_t next_pending;
};

/* Looks into one of the Lowerer's tables. IR_NO_INDEX if the key is not there. */
static inline uint32_t find_index(GHashTable *table, const void *key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, key)) - 1;
}

/* What new values take their span and flags from. */
typedef struct {
    AstOrigin origin;
    AstPlace written; /* Of the innermost construct that is more than an implicit conversion. */
} Context;

typedef struct {
    IrBlockId from;
    const AstLabel *to;
} Edge;

/* The state of lowering one function. */
typedef struct {
    Lowerer *unit;
    const AstBasicTypes *basic;
    Arena *arena;
    const AstDefinition *definition;
    IrFunc *func;
    IrBlockId block; /* IR_NO_BLOCK after a terminator. */
    Context context;
    AstPlace span_place; /* The place that `span` was last found for. */
    IrSpan span;
    AstScope *scope;
    VECTOR(Edge) edges;  /* Added last, so that blocks are numbered in source order. */
    GHashTable *lengths; /* The slot of each variable length, by its bound. */
    AstLabel dispatch;   /* Where all computed gotos go. */
    IrValueId dispatch_slot;
    bool has_failed;
} Builder;

/* What an lvalue designates. */
typedef struct {
    IrValueId address;
    const AstType *type;
    const AstField *bit_field;
} Object;

/* A scalar, or the address of an aggregate. */
typedef struct {
    IrValueId id;
    const AstType *type;
} Operand;

/* builder.c: values, blocks and slots */

/* Returns the context to put back afterwards. */
Context enter(Builder *builder, AstOrigin origin);

/* Adds flags to all new values, until the context is put back or another is entered. */
Context add_flags(Builder *builder, unsigned flags);

IrValueId emit_value(Builder *builder, IrValue shape, const IrValueId *operands, uint32_t count);

/* An operation with up to two operands; pass IR_NO_VALUE for those that it lacks. */
IrValueId emit(Builder *builder, IrOp op, IrType type, unsigned flags, IrValueId first, IrValueId second);
IrValueId emit_with(Builder *builder, IrOp op, IrType type, IrBits immediate, IrValueId first,
                    IrValueId second);
IrValueId emit_constant(Builder *builder, IrType type, IrBits bits);
IrValueId emit_real(Builder *builder, IrType type, long double real);
IrValueId emit_index(Builder *builder, IrValueId base, uint64_t index, uint64_t stride);

/* Acts as an unknown call. An aggregate result goes to a new temporary, whose address is returned. */
IrValueId emit_opaque(Builder *builder, const char *name, const AstType *type, IrValueList operands);

static inline IrType type_of(const Builder *builder, IrValueId id) {
    return ir_value(builder->func, id)->type;
}

static inline unsigned sign_flag(const AstType *type) {
    return type->is_signed ? IR_SIGNED : 0;
}

static inline bool is_reached(const Builder *builder) {
    return builder->block.index != IR_NO_INDEX;
}

AstLabel *new_label(Builder *builder);

/* Goes on at the label. If nothing leads there so far, what follows is unreachable. */
void place_label(Builder *builder, AstLabel *label);

/* The same for a label that a later jump may lead to. */
void place_header(Builder *builder, AstLabel *label);

/* Ends the block. Edges to its successors follow, in order. */
IrBlockId emit_terminator(Builder *builder, IrValue shape, IrValueId operand);
void add_successor(Builder *builder, IrBlockId from, AstLabel *to);
void emit_jump(Builder *builder, AstLabel *to);
void emit_branch(Builder *builder, IrValueId condition, unsigned flags, AstLabel *yes, AstLabel *no);

IrValueId add_slot(Builder *builder, IrVariable variable);
Object new_temporary(Builder *builder, const AstType *type);

/* tables.c: the module's symbols and fields */

uint32_t string_symbol(Lowerer *unit, const AstExpr *string);

/* An object of static storage that has no name. */
uint32_t anonymous_symbol(Lowerer *unit, const AstType *type, AstPlace place);

/* The bytes of its record that an access to a bit-field loads. */
typedef struct {
    uint64_t offset, size;
    unsigned shift; /* Of the field's lowest bit in them, read as one integer. */
} BitFieldUnit;

BitFieldUnit bit_field_unit(const Lowerer *unit, const AstField *field);
uint32_t field_index(Lowerer *unit, AstField *field);

/* signatures.c */

/* The signature of a call of a `function` with arguments of these types. */
uint32_t signature_index(Lowerer *unit, const AstType *function, const AstType *result,
                         const AstType *const *arguments, uint32_t count);

/* objects.c: lvalues */

Object lower_object(Builder *builder, const AstExpr *expr);
Object member_of(Builder *builder, IrValueId record, AstField *field);
Object element_of(Builder *builder, Object sequence, uint64_t index);

/* An aggregate's value is its address. */
IrValueId load(Builder *builder, Object object);

/* Returns the store or the copy. */
IrValueId store(Builder *builder, Object object, IrValueId value);

/* What reading the object gives right after `value` is stored. */
IrValueId stored_value(Builder *builder, Object object, IrValueId value);

IrValueId size_of(Builder *builder, const AstType *type);
void bind_length(Builder *builder, const AstType *array, Operand length);

/* arithmetic.c: conversions and operators on values */

/* Extends or truncates, as lowering's own step. */
IrValueId resize(Builder *builder, IrValueId value, bool is_signed, IrType type);

/* Reduces an integer to its lowest `width` bits, and extends them again. */
IrValueId narrow(Builder *builder, IrValueId value, unsigned width, bool is_signed);

/* Compares a scalar or a complex number with zero, by IR_EQ or IR_NE. */
IrValueId compare_with_zero(Builder *builder, IrOp op, Operand value);
IrValueId from_bool(Builder *builder, IrValueId truth, const AstType *type);
IrValueId convert(Builder *builder, Operand value, const AstType *type);
IrValueId unary(Builder *builder, IrOp op, Operand value);

/* A comparison gives a bool. */
IrValueId binary(Builder *builder, IrOp op, const AstType *type, Operand left, Operand right);

/* complex.c */

IrValueId make_complex(Builder *builder, const AstType *type, IrValueId real, IrValueId imaginary);

/* Part 0 is the real one. The value may be real. */
Operand complex_part(Builder *builder, Operand value, unsigned index);
IrValueId complex_convert(Builder *builder, Operand value, const AstType *type);
IrValueId complex_unary(Builder *builder, IrOp op, Operand value);
IrValueId complex_binary(Builder *builder, IrOp op, const AstType *type, Operand left, Operand right);

/* expressions.c */

/* IR_NO_VALUE for void. */
IrValueId lower_value(Builder *builder, const AstExpr *expr);
void lower_effects(Builder *builder, const AstExpr *expr);

static inline Operand lower_operand(Builder *builder, const AstExpr *expr) {
    return (Operand){lower_value(builder, expr), expr->type};
}

/* The name of the enumerator or the macro that the constant is written as, or NULL. */
const char *constant_name(const Builder *builder, const AstExpr *constant);

/* conditions.c */

/* Jumps to `yes` or `no`. The branches get `flags`. */
void lower_condition(Builder *builder, const AstExpr *expr, unsigned flags, AstLabel *yes, AstLabel *no);

/* The value of !, && or ||. */
IrValueId lower_logical(Builder *builder, const AstExpr *expr, bool is_used);
IrValueId lower_conditional(Builder *builder, const AstExpr *expr, bool is_used);

/* `condition ? first : second`, of scalars that are already computed. */
IrValueId emit_choice(Builder *builder, const AstType *type, IrValueId condition, IrValueId first,
                      IrValueId second);

/* calls.c */

IrValueId lower_call(Builder *builder, const AstExpr *call);
IrValueId call_symbol(Builder *builder, AstSymbol *symbol, const Operand *arguments, uint32_t count);

/* Calls a function of the C library or of the compiler's run-time library. */
IrValueId call_library(Builder *builder, const char *name, const AstType *result, const Operand *arguments,
                       uint32_t count);
IrValueId lower_va_arg(Builder *builder, const AstExpr *expr);

/* Vectors travel in registers that the IR has no type for. */
void note_passed_type(Builder *builder, const AstType *type);

/* builtins.c and its parts */

typedef struct {
    Builder *builder;
    const char *name; /* Without its family's prefix. */
    const AstType *type;
    const Operand *arguments;
    uint32_t count;
} BuiltinCall;

IrValueId lower_builtin(Builder *builder, const AstExpr *expr);

/* Each returns false if the builtin is none of its family's, or has no model for these types. */
bool lower_integer_builtin(const BuiltinCall *call, IrValueId *result);
bool lower_floating_builtin(const BuiltinCall *call, IrValueId *result);
bool lower_gnu_atomic(const BuiltinCall *call, IrValueId *result);
bool lower_standard_atomic(const BuiltinCall *call, IrValueId *result);
bool lower_sync_builtin(const BuiltinCall *call, IrValueId *result);

/* Whether `name` is `stem` followed by nothing, or by one of the space-separated suffixes. */
bool has_stem(const char *name, const char *stem, const char *suffixes);

/* Computes an object's new value from its old one. */
typedef IrValueId Updater(Builder *builder, IrValueId old, const void *data);

/* Updates a scalar in one atomic step, by comparing and swapping. Returns the old value. */
IrValueId update_atomically(Builder *builder, Object object, Updater *updater, const void *data,
                            IrValueId *updated);

/* initializers.c */

void initialize(Builder *builder, Object object, const AstInit *init);

/* evaluation.c */

/* An integer or an address has `number`, extended to 128 bits; a floating or complex number has `parts`. */
typedef struct {
    IrBits number;
    uint32_t symbol; /* What `number` is an offset into, or IR_NO_INDEX. */
    long double parts[2];
} Constant;

/* Sets `has_failed` if the expression is a constant that has no model. */
Constant evaluate_constant(Lowerer *unit, const AstExpr *expr, bool *has_failed);

/* Rounds toward zero. What no integer can hold gives 0. */
IrBits integer_part(long double real);

/* data.c */

/* Gives the symbol its contents. Returns false if they are a constant that has no model. */
bool define_data(Lowerer *unit, uint32_t symbol, const AstType *type, const AstInit *init);

/* scopes.c */

void add_variable(Builder *builder, AstVariable *variable);
void declare(Builder *builder, AstVariable *variable, const AstInit *init);

/* Ends the lifetimes that a jump from here to the label ends. */
void leave_for(Builder *builder, const AstLabel *label);

/* Ends the innermost scope at its closing brace. */
void close_scope(Builder *builder);

/* Runs the cleanups of all scopes, before a return. */
void run_cleanups(Builder *builder);

/* statements.c */

void lower_statements(Builder *builder, AstStmtList list);

/* Without a default label, other values lead to `fallback`. */
void emit_switch(Builder *builder, IrValueId value, unsigned flags, const AstCases *cases,
                 AstLabel *fallback);
void lower_dispatch(Builder *builder);

/* What the function returns where the source gives no value. */
IrValueId missing_result(Builder *builder);

/* assembly.c */

void lower_assembly(Builder *builder, const AstAsm *assembly);
