/* A module is one translation unit: its target, its symbols, and the tables that its functions share. */
#pragma once

#include "ir/core/arena.h"
#include "ir/core/ops.h"

typedef struct IrFunc IrFunc;

/* Lines and byte columns count from 1, and the end is one past the last byte; line 0 means nowhere. Code from
 * a macro's body has the span of the macro's use. `file` indexes IrModule.files. */
typedef struct {
    uint32_t file, line, column, end_line, end_column;
} IrSpan;

typedef struct {
    const char *path; /* Absolute. */
    bool is_system;
} IrFile;

typedef struct {
    const char *triple;
    uint8_t pointer_bits, int_bits, long_bits, wide_char_bits;
    bool is_big_endian;
} IrTarget;

typedef struct {
    /* Names the struct or union alike in every module: its tag, else its typedef or place. */
    const char *record;
    const char *name;                   /* Empty for an anonymous member. */
    uint64_t offset, size, record_size; /* In bytes; for a bit-field, those of the unit that is loaded. */
    bool in_union, is_bit_field;
} IrField;

typedef struct {
    uint32_t offset;
    IrType type;
} IrPiece;

/* How an argument or a result travels. */
typedef struct {
    IrType type; /* IR_POINTER for an aggregate. */
    bool is_signed, points_to_const, is_aggregate, is_complex;
    uint64_t size; /* Of an aggregate, or of what a pointer points to (0 if unknown). */
    uint32_t alignment;
    const IrPiece *pieces; /* The scalars of an aggregate of at most 32 bytes, for the ABI. */
    uint32_t piece_count;
} IrPassing;

/* A call's signature lists all of its arguments; those from `fixed_count` on match the ellipsis. */
typedef struct {
    IrPassing result;
    const IrPassing *parameters;
    uint32_t parameter_count, fixed_count;
    bool is_variadic; /* Also a call without a prototype. */
} IrSignature;

enum { IR_NO_INDEX = UINT32_MAX };

/* A part of a global's initializer: bytes, or else an address. Parts are sorted and disjoint; the rest is
 * zero. */
typedef struct {
    uint64_t offset, size;
    const uint8_t *bytes;
    uint32_t symbol;
    int64_t addend;
    uint32_t field; /* The innermost field that holds the address, or IR_NO_INDEX. */
} IrDatum;

typedef enum {
    IR_SYMBOL_FUNCTION = 1 << 0,
    IR_SYMBOL_DEFINED = 1 << 1,
    IR_SYMBOL_INTERNAL = 1 << 2,
    IR_SYMBOL_WEAK = 1 << 3,
    IR_SYMBOL_INLINE_ONLY = 1 << 4, /* An inline definition that provides no external one (C17 6.7.4). */
    IR_SYMBOL_CONST = 1 << 5,
    IR_SYMBOL_VOLATILE = 1 << 6,
    IR_SYMBOL_STRING = 1 << 7, /* A string literal. */
    IR_SYMBOL_THREAD_LOCAL = 1 << 8,
    IR_SYMBOL_SYSTEM = 1 << 9, /* Declared in a system header. */
    IR_SYMBOL_NO_RETURN = 1 << 10,
    IR_SYMBOL_RETURNS_TWICE = 1 << 11,
    IR_SYMBOL_CONSTRUCTOR = 1 << 12,
    IR_SYMBOL_DESTRUCTOR = 1 << 13,
    IR_SYMBOL_MALLOC = 1 << 14,
    IR_SYMBOL_RETURNS_NONNULL = 1 << 15,
    IR_SYMBOL_PURE = 1 << 16,        /* The attribute pure or const. */
    IR_SYMBOL_SKIPPED = 1 << 17,     /* Defined here, but not lowered: it has errors, or was not asked for. */
    IR_SYMBOL_CONDITIONAL = 1 << 18, /* The definition holds an #if, or is one of the alternatives of one. */
} IrSymbolFlag;

/* Attributes count arguments from 1, as in the source; 0 is none. */
typedef struct {
    uint8_t pointer, size;
    bool reads, writes;
} IrAccessAttribute;

typedef struct {
    uint64_t nonnull; /* Bit n is the argument at index n. */
    uint8_t alloc_size[2], printf_format, scanf_format;
    VECTOR(IrAccessAttribute) accesses;
} IrAttributes;

typedef struct {
    const char *name;      /* As the source spells it. */
    const char *link_name; /* Unique in the module; it differs for asm labels, static locals and literals. */
    unsigned flags;
    IrSpan span;
    uint32_t alias_of; /* A symbol, or IR_NO_INDEX. */

    uint64_t size; /* Data: 0 if unknown. */
    uint32_t alignment;
    VECTOR(IrDatum) data;

    uint32_t signature; /* Functions. */
    IrAttributes attributes;
    const uint8_t *body; /* Encoded, which keeps a whole program small; see ir_module_open. */
    size_t body_size;
} IrSymbol;

typedef struct {
    Arena *arena;
    IrTarget target;
    VECTOR(IrFile) files; /* The first is the main file. */
    VECTOR(IrField) fields;
    VECTOR(IrSignature) signatures;
    VECTOR(IrSymbol) symbols;
} IrModule;

IrModule *ir_module_new(void);
void ir_module_free(IrModule *module);

/* Stores a copy of `func` as the body of its symbol. */
void ir_module_define(IrModule *module, const IrFunc *func);

/* Returns a private copy, in `arena`, of the function that `symbol` defines. Threads may share the module.
 * Only a module that fails the verifier can give NULL. */
IrFunc *ir_module_open(const IrModule *module, uint32_t symbol, Arena *arena);

unsigned ir_type_bits(const IrModule *module, IrType type);

/* The bytes that a load or a store of the type touches. */
unsigned ir_type_size(const IrModule *module, IrType type);

/* Whether its initializer has the address of a symbol in it. */
bool ir_symbol_holds_address(const IrSymbol *symbol);
