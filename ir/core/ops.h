/* The IR's types and opcodes. The printer, parser, verifier, serializer and folder all derive from these
 * tables.
 *
 * Values are scalars. Structs, unions, arrays, complex numbers and vectors live in memory and are handled by
 * address. Integers have no sign; operations do. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The bits of a constant of any type, zero-extended. */
typedef unsigned __int128 IrBits;
typedef __int128 IrSignedBits;

#define IR_TYPES(X) /* name, text, bits (a pointer's come from the target) */ \
    X(VOID, "void", 0) \
    X(BOOL, "bool", 1) /* A comparison's result, never in memory: C's _Bool is an i8. */ \
    X(I8, "i8", 8) X(I16, "i16", 16) X(I32, "i32", 32) X(I64, "i64", 64) X(I128, "i128", 128) \
    X(POINTER, "ptr", 0) \
    X(F16, "f16", 16) X(F32, "f32", 32) X(F64, "f64", 64) X(F80, "f80", 80) X(F128, "f128", 128)

#define IR_TYPE_ENUMERATOR(name, ...) IR_##name,
typedef enum { IR_TYPES(IR_TYPE_ENUMERATOR) IR_TYPE_COUNT } IrType;

extern const char *const ir_type_text[IR_TYPE_COUNT];

typedef enum {
    IR_PURE = 1 << 0, /* The result depends on the operands and the immediate alone. */
    IR_COMMUTES = 1 << 1,
    IR_MAY_TRAP = 1 << 2,
    IR_READS = 1 << 3,
    IR_WRITES = 1 << 4,
    IR_IS_COPY = 1 << 5, /* The result is operand 0; the value exists for what it says about the source. */
    IR_COMPARES = 1 << 6,
    IR_TERMINATES = 1 << 7,
} IrTrait;

/* What IrValue.immediate means. */
typedef enum {
    IR_HAS_NOTHING,
    IR_HAS_BITS,      /* a constant */
    IR_HAS_NUMBER,    /* a size, an alignment or a position */
    IR_HAS_VARIABLE,  /* an index into IrFunc.variables */
    IR_HAS_SYMBOL,    /* an index into IrModule.symbols */
    IR_HAS_FIELD,     /* an index into IrModule.fields */
    IR_HAS_SIGNATURE, /* an index into IrModule.signatures */
    IR_HAS_OP,        /* an IrOp */
    IR_HAS_CASES,     /* an index into IrFunc.switches */
} IrImmediateKind;

/* Types are "result:operands": v void, b bool, i integer (bool too), w integer as wide as a pointer, p
 * pointer, f floating, s integer or pointer, a any; = the result's type, ~ the previous operand's; after one,
 * ? optional and * repeated. */
#define IR_OPS(X) /* name, text, types, immediate, traits */ \
    X(CONSTANT,      "const",      "a:",     BITS,      IR_PURE) \
    X(UNDEFINED,     "undefined",  "a:",     VARIABLE,  0) /* A variable's value before it is set, or a missing result. */ \
    X(PARAMETER,     "parameter",  "a:",     NUMBER,    0) /* For an aggregate, the address of the callee's own copy. */ \
    X(PHI,           "phi",        "a:=*",   VARIABLE,  0) /* One operand for each predecessor, in their order. */ \
    X(ASSIGN,        "assign",     "a:=",    VARIABLE,  IR_PURE | IR_IS_COPY) /* Once a store to a promoted variable. */ \
    X(READ,          "read",       "a:=",    VARIABLE,  IR_PURE | IR_IS_COPY) /* Once a load of one. */ \
    X(HIDE,          "hide",       "a:=",    NOTHING,   0) /* A copy that no analysis sees through. */ \
    /* Addresses */ \
    X(LOCAL,         "local",      "p:",     VARIABLE,  IR_PURE) /* In the entry block, once for each variable. */ \
    X(GLOBAL,        "global",     "p:",     SYMBOL,    IR_PURE) \
    X(FIELD,         "field",      "p:p",    FIELD,     IR_PURE) \
    X(INDEX,         "index",      "p:pw",   NUMBER,    IR_PURE) /* Operand 0 plus operand 1 times the immediate. */ \
    X(DECAY,         "decay",      "p:p",    NUMBER,    IR_PURE | IR_IS_COPY) /* An array of so many bytes; 0 if it may be longer. */ \
    X(CAST,          "cast",       "p:p",    NUMBER,    IR_PURE | IR_IS_COPY) /* To a pointer to a type of so many bytes. */ \
    /* Integers. IR_SIGNED marks the operations whose overflow is undefined. */ \
    X(ADD,           "add",        "i:==",   NOTHING,   IR_PURE | IR_COMMUTES) \
    X(SUB,           "sub",        "i:==",   NOTHING,   IR_PURE) \
    X(MUL,           "mul",        "i:==",   NOTHING,   IR_PURE | IR_COMMUTES) \
    X(SDIV,          "sdiv",       "i:==",   NOTHING,   IR_PURE | IR_MAY_TRAP) \
    X(UDIV,          "udiv",       "i:==",   NOTHING,   IR_PURE | IR_MAY_TRAP) \
    X(SREM,          "srem",       "i:==",   NOTHING,   IR_PURE | IR_MAY_TRAP) \
    X(UREM,          "urem",       "i:==",   NOTHING,   IR_PURE | IR_MAY_TRAP) \
    X(AND,           "and",        "i:==",   NOTHING,   IR_PURE | IR_COMMUTES) \
    X(OR,            "or",         "i:==",   NOTHING,   IR_PURE | IR_COMMUTES) \
    X(XOR,           "xor",        "i:==",   NOTHING,   IR_PURE | IR_COMMUTES) \
    X(SHL,           "shl",        "i:=i",   NOTHING,   IR_PURE) /* A count keeps its own type; IR_FROM_SIGNED is its sign. */ \
    X(LSHR,          "lshr",       "i:=i",   NOTHING,   IR_PURE) \
    X(ASHR,          "ashr",       "i:=i",   NOTHING,   IR_PURE) \
    X(NEG,           "neg",        "i:=",    NOTHING,   IR_PURE) \
    X(NOT,           "not",        "i:=",    NOTHING,   IR_PURE) \
    X(LEADING_ZEROS, "clz",        "i:=",    NOTHING,   IR_PURE) /* The width for zero, as is ctz. */ \
    X(TRAILING_ZEROS,"ctz",        "i:=",    NOTHING,   IR_PURE) \
    X(POPCOUNT,      "popcount",   "i:=",    NOTHING,   IR_PURE) \
    X(BYTE_SWAP,     "bswap",      "i:=",    NOTHING,   IR_PURE) \
    X(EQ,            "eq",         "b:s~",   NOTHING,   IR_PURE | IR_COMPARES | IR_COMMUTES) \
    X(NE,            "ne",         "b:s~",   NOTHING,   IR_PURE | IR_COMPARES | IR_COMMUTES) \
    X(SLT,           "slt",        "b:s~",   NOTHING,   IR_PURE | IR_COMPARES) \
    X(SLE,           "sle",        "b:s~",   NOTHING,   IR_PURE | IR_COMPARES) \
    X(SGT,           "sgt",        "b:s~",   NOTHING,   IR_PURE | IR_COMPARES) \
    X(SGE,           "sge",        "b:s~",   NOTHING,   IR_PURE | IR_COMPARES) \
    X(ULT,           "ult",        "b:s~",   NOTHING,   IR_PURE | IR_COMPARES) \
    X(ULE,           "ule",        "b:s~",   NOTHING,   IR_PURE | IR_COMPARES) \
    X(UGT,           "ugt",        "b:s~",   NOTHING,   IR_PURE | IR_COMPARES) \
    X(UGE,           "uge",        "b:s~",   NOTHING,   IR_PURE | IR_COMPARES) \
    /* Floating point. Only fne is true of a NaN. */ \
    X(FADD,          "fadd",       "f:==",   NOTHING,   IR_PURE) \
    X(FSUB,          "fsub",       "f:==",   NOTHING,   IR_PURE) \
    X(FMUL,          "fmul",       "f:==",   NOTHING,   IR_PURE) \
    X(FDIV,          "fdiv",       "f:==",   NOTHING,   IR_PURE) \
    X(FNEG,          "fneg",       "f:=",    NOTHING,   IR_PURE) \
    X(FEQ,           "feq",        "b:f~",   NOTHING,   IR_PURE | IR_COMPARES | IR_COMMUTES) \
    X(FNE,           "fne",        "b:f~",   NOTHING,   IR_PURE | IR_COMPARES | IR_COMMUTES) \
    X(FLT,           "flt",        "b:f~",   NOTHING,   IR_PURE | IR_COMPARES) \
    X(FLE,           "fle",        "b:f~",   NOTHING,   IR_PURE | IR_COMPARES) \
    X(FGT,           "fgt",        "b:f~",   NOTHING,   IR_PURE | IR_COMPARES) \
    X(FGE,           "fge",        "b:f~",   NOTHING,   IR_PURE | IR_COMPARES) \
    /* Conversions. IR_FROM_SIGNED and IR_SIGNED give the signs of the two C types. */ \
    X(SEXT,          "sext",       "i:i",    NOTHING,   IR_PURE) \
    X(ZEXT,          "zext",       "i:i",    NOTHING,   IR_PURE) \
    X(TRUNC,         "trunc",      "i:i",    NOTHING,   IR_PURE) \
    X(RESIGN,        "resign",     "i:=",    NOTHING,   IR_PURE | IR_IS_COPY) /* Only the C type's sign changes. */ \
    X(TO_FLOAT,      "tofloat",    "f:i",    NOTHING,   IR_PURE) \
    X(FROM_FLOAT,    "fromfloat",  "i:f",    NOTHING,   IR_PURE) \
    X(RESIZE_FLOAT,  "fresize",    "f:f",    NOTHING,   IR_PURE) \
    X(REINTERPRET,   "reinterpret","a:a",    NOTHING,   IR_PURE) /* The same bits: pointer or floating, to or from integer. */ \
    /* Memory */ \
    X(LOAD,          "load",       "a:p",    NOTHING,   IR_READS | IR_MAY_TRAP) \
    X(STORE,         "store",      "v:pa",   NOTHING,   IR_WRITES | IR_MAY_TRAP) \
    X(COPY_BYTES,    "copybytes",  "v:pp",   NUMBER,    IR_READS | IR_WRITES | IR_MAY_TRAP) /* To operand 0. */ \
    X(ZERO_BYTES,    "zerobytes",  "v:p",    NUMBER,    IR_WRITES | IR_MAY_TRAP) \
    X(DECLARE,       "declare",    "v:p",    NOTHING,   IR_WRITES) /* A local comes alive, with undefined contents. */ \
    X(END_SCOPE,     "endscope",   "v:p",    NOTHING,   IR_WRITES) /* A local of an inner block dies. */ \
    X(ALLOCA,        "alloca",     "p:w",    NUMBER,    IR_WRITES) /* The immediate is the alignment. */ \
    X(SAVE_STACK,    "savestack",  "p:",     NOTHING,   IR_WRITES) \
    X(RESTORE_STACK, "restorestack","v:p",   NOTHING,   IR_WRITES) \
    X(ATOMIC_UPDATE, "atomic",     "s:p=",   OP,        IR_READS | IR_WRITES | IR_MAY_TRAP) /* add, sub, and, or, xor, or assign to swap; gives the old value. */ \
    X(COMPARE_SWAP,  "compareswap","s:p==",  NOTHING,   IR_READS | IR_WRITES | IR_MAY_TRAP) /* Expected, desired; gives the old value. */ \
    X(FENCE,         "fence",      "v:",     NOTHING,   IR_READS | IR_WRITES) \
    /* Calls. An aggregate argument is its address; an aggregate result goes to one more, last, operand. */ \
    X(CALL,          "call",       "a:pa*",  SIGNATURE, IR_READS | IR_WRITES | IR_MAY_TRAP) \
    X(VA_START,      "vastart",    "v:p",    NOTHING,   IR_WRITES) \
    X(VA_ARG,        "vaarg",      "a:pp?",  SIGNATURE, IR_READS | IR_WRITES) /* Fetches the signature's result. */ \
    X(OPAQUE,        "opaque",     "a:a*",   NOTHING,   IR_READS | IR_WRITES) /* Acts as an unknown call; its name says what it is. */ \
    /* Terminators */ \
    X(JUMP,          "jump",       "v:",     NOTHING,   IR_TERMINATES) \
    X(BRANCH,        "branch",     "v:b",    NOTHING,   IR_TERMINATES) /* To successor 0 if true, else 1. */ \
    X(SWITCH,        "switch",     "v:i",    CASES,     IR_TERMINATES) /* Successor 0 is the default. */ \
    X(RETURN,        "return",     "v:a?",   NOTHING,   IR_TERMINATES) /* An aggregate is given by address. */ \
    X(UNREACHABLE,   "unreachable","v:",     NOTHING,   IR_TERMINATES)

#define IR_OP_ENUMERATOR(name, ...) IR_##name,
typedef enum { IR_OPS(IR_OP_ENUMERATOR) IR_OP_COUNT } IrOp;

typedef struct {
    const char *text, *types;
    IrImmediateKind immediate;
    unsigned traits;
} IrOpInfo;

extern const IrOpInfo ir_op_info[IR_OP_COUNT];

#define IR_FLAGS(X) /* name, bit, text */ \
    X(SIGNED,      0,  "signed")     /* The C type is signed, and (for arithmetic) may not overflow. */ \
    X(FROM_SIGNED, 1,  "fromsigned") \
    X(IMPLICIT,    2,  "implicit")   /* A conversion with no cast, or a test for zero with no operator. */ \
    X(VOLATILE,    3,  "volatile") \
    X(ATOMIC,      4,  "seqcst") \
    X(MACRO,       5,  "macro")      /* A macro's body supplies the operation; for a constant, the number. */ \
    X(SYNTHETIC,   6,  "synthetic")  /* Not written: a bit-field's masking, a cleanup call, a closing brace's return. */ \
    X(CONFIGURED,  7,  "configured") /* A constant from sizeof or the target; a branch on a constant expression. */ \
    X(ASSERTION,   8,  "assertion")  /* Part of an assertion's condition or of its failure. */ \
    X(INITIALIZER, 9,  "init")       /* A write that is part of a declaration. */ \
    X(UPDATE,      10, "update")     /* Part of ++, -- or a compound assignment. */ \
    X(VALUE_USED,  11, "used")       /* An assignment whose value an enclosing expression uses. */ \
    X(DISCARDED,   12, "discarded")  /* A value that is cast to void. */ \
    X(LOOP_TEST,   13, "looptest")   /* A branch in the condition of a for, while or do. */ \
    X(EMPTY,       14, "empty")      /* An opaque operation that needs no machine instruction. */

#define IR_FLAG_ENUMERATOR(name, bit, ...) IR_##name = 1 << (bit),
typedef enum { IR_FLAGS(IR_FLAG_ENUMERATOR) } IrFlag;

#define IR_FLAG_POSITION(name, ...) IR_POSITION_OF_##name,
enum { IR_FLAGS(IR_FLAG_POSITION) IR_FLAG_COUNT };

extern const char *const ir_flag_text[IR_FLAG_COUNT];

static inline bool ir_op_has(IrOp op, unsigned traits) {
    return (ir_op_info[op].traits & traits) != 0;
}

/* Whether the result points into the object that operand 0 does. */
static inline bool ir_op_derives_address(IrOp op) {
    return op == IR_FIELD || op == IR_INDEX || op == IR_DECAY || op == IR_CAST;
}

static inline bool ir_type_is_integer(IrType type) {
    return type >= IR_BOOL && type <= IR_I128;
}

static inline bool ir_type_is_floating(IrType type) {
    return type >= IR_F16;
}

/* The lowest `bits` bits; there are at most 128. */
static inline IrBits ir_bit_mask(unsigned bits) {
    return bits < 128 ? ((IrBits)1 << bits) - 1 : ~(IrBits)0;
}

/* Reads the lowest `bits` bits as two's complement. */
static inline IrSignedBits ir_sign_extend(IrBits value, unsigned bits) {
    return (IrSignedBits)(value << (128 - bits)) >> (128 - bits);
}

/* Computes a pure integer operation, comparison or integer conversion. `bits` is the width of operand 0; a
 * unary operation ignores `right`. Arithmetic wraps. Returns false for any other operation, and where there
 * is no result: a zero divisor, a quotient that overflows, a shift by the width or more. */
bool ir_fold_integer(IrOp op, unsigned bits, unsigned result_bits, IrBits left, IrBits right, IrBits *result);
