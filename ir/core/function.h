/* A function: values in basic blocks. Its arena owns everything. IDs survive growth; pointers do not.
 * Analyses keep their results in arrays indexed by ID. */
#pragma once

#include "ir/core/module.h"

/* Structs, so that one kind of ID cannot pass for another. Value 0 is no value; block 0 is the entry. */
typedef struct {
    uint32_t index;
} IrValueId;

typedef struct {
    uint32_t index;
} IrBlockId;

#define IR_NO_VALUE ((IrValueId){0})
#define IR_NO_BLOCK ((IrBlockId){IR_NO_INDEX})

typedef VECTOR(IrValueId) IrValueList;
typedef VECTOR(IrBlockId) IrBlockList;

typedef struct {
    IrBits immediate;
    /* How the source names a constant (EOF, RED), or what an opaque operation is; else NULL. */
    const char *name;
    IrSpan span; /* The whole expression or statement. */
    IrBlockId block;
    uint32_t first_operand, operand_count; /* A slice of IrFunc.operands. */
    IrOp op : 8;
    IrType type : 8;
    unsigned flags : 16;
} IrValue;

/* Phis come first and one terminator last. Two blocks have at most one edge in each direction, and none
 * enters the entry. Blocks that nothing reaches stay in the function, so that they can be reported. */
typedef struct {
    IrValueList values;
    IrBlockList predecessors, successors;
} IrBlock;

typedef enum {
    IR_VARIABLE_PARAMETER = 1 << 0,
    IR_VARIABLE_SIGNED = 1 << 1,
    IR_VARIABLE_CONST = 1 << 2,
    IR_VARIABLE_VOLATILE = 1 << 3,
    IR_VARIABLE_MAYBE_UNUSED = 1 << 4,
    IR_VARIABLE_FROM_MACRO = 1 << 5,
    IR_VARIABLE_ENUM = 1 << 6,
    IR_VARIABLE_CONFIGURED = 1 << 7, /* Text under #if, or an argument that a macro drops, names it. */
} IrVariableFlag;

/* The front end gives each variable a slot with loads and stores, and makes no phis; promotion does. */
typedef struct {
    const char *name; /* NULL for a temporary. */
    IrType type;      /* IR_VOID for an aggregate. */
    unsigned flags;
    uint64_t size;
    uint32_t alignment;
    IrSpan span;
} IrVariable;

/* An inclusive range, in the order that the switch's IR_SIGNED flag gives, and an index into its
 * successors. */
typedef struct {
    IrBits low, high;
    uint32_t successor;
} IrCase;

/* A label's address is a small number, so a computed goto is a synthetic switch too. */
typedef struct {
    VECTOR(IrCase) cases;
    bool has_default, covers_enum;
} IrSwitch;

struct IrFunc {
    Arena *arena;
    const IrModule *module;
    uint32_t symbol;
    IrSpan span; /* The whole definition. */
    VECTOR(IrValue) values;
    IrValueList operands;
    VECTOR(IrBlock) blocks;
    VECTOR(IrVariable) variables; /* The parameters come first. A value of no variable has IR_NO_INDEX. */
    VECTOR(IrSwitch) switches;
};

/* Returns a function with an empty entry block. */
IrFunc *ir_func_new(Arena *arena, const IrModule *module, uint32_t symbol);
IrBlockId ir_add_block(IrFunc *func);
void ir_add_edge(IrFunc *func, IrBlockId from, IrBlockId to);

/* Makes a value like `shape` that belongs to `block` but is not yet in its list. */
IrValueId ir_add_value(IrFunc *func, IrBlockId block, IrValue shape, const IrValueId *operands,
                       uint32_t count);

/* As ir_add_value, and puts the value at the end of the block. */
IrValueId ir_append(IrFunc *func, IrBlockId block, IrValue shape, const IrValueId *operands, uint32_t count);

static inline IrValue *ir_value(const IrFunc *func, IrValueId id) {
    return &func->values.items[id.index];
}

static inline IrBlock *ir_block(const IrFunc *func, IrBlockId id) {
    return &func->blocks.items[id.index];
}

static inline IrValueId ir_operand(const IrFunc *func, IrValueId id, uint32_t n) {
    return func->operands.items[ir_value(func, id)->first_operand + n];
}

static inline IrValueId ir_terminator(const IrFunc *func, IrBlockId id) {
    const IrValueList *values = &ir_block(func, id)->values;
    return values->items[values->count - 1];
}

static inline const IrSignature *ir_func_signature(const IrFunc *func) {
    return &func->module->signatures.items[func->module->symbols.items[func->symbol].signature];
}

/* The first value that is not a copy, on the way back from `value`. */
IrValueId ir_skip_copies(const IrFunc *func, IrValueId value);

/* The symbol that a call names, or IR_NO_INDEX for a call through a pointer. */
uint32_t ir_direct_callee(const IrFunc *func, IrValueId call);

/* The symbol that an address points into, or IR_NO_INDEX. It looks through no variable. */
uint32_t ir_symbol_behind(const IrFunc *func, IrValueId address);
