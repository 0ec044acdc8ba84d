/* What the files of instruction selection share. */
#pragma once

#include "ir/x86/abi.h"
#include "ir/x86/prune.h"
#include "ir/x86/select.h"

/* A scalar in virtual registers, or in immediates of any size. A bool is exactly 0 or 1. An i128 is a pair of
 * general registers, and so are the bits of a long double, which visits the x87 stack only to be computed
 * with. */
typedef struct {
    IrType type;
    X86Operand low, high;
} X86Value;

/* A condition, as the comparison that decides it. */
typedef struct {
    const char *text;
    X86Operand left, right;
    X86Condition condition;
} X86Test;

typedef struct {
    X86Value value;
    uint32_t epoch; /* Of a load: X86Selector.epoch when it was made. */
    bool is_zero_extended;
} X86Selected;

typedef struct {
    IrBlockId to;
    uint32_t operand; /* Of its phis. */
} X86PhiEdge;

typedef struct {
    X86Block *first;
    VECTOR(X86PhiEdge) phi_edges; /* The edges that leave it. */
    uint32_t phi_operand;         /* For the edge that enters it from the current block. */
} X86BlockState;

typedef struct {
    const IrFunc *func;
    const IrSignature *signature;
    Arena *arena;
    X86Symbols *symbols;
    X86Function *function;
    const X86Uses *uses;
    const double *frequencies;
    X86Selected *selected; /* By value. */
    X86BlockState *blocks;
    X86Operand *variables; /* Their slots, made on demand. */
    X86Value *parameters;  /* An aggregate's `low` is its memory. */
    X86Operand result_address, register_save_area;
    X86ArgumentCursor named_arguments;
    IrBlockId ir_block;
    X86Block *block;
    uint32_t epoch; /* Changes with each block and each write to memory. */
} X86Selector;

#define X86_LIST(...) (const X86Operand[]){__VA_ARGS__}, sizeof((X86Operand[]){__VA_ARGS__}) / sizeof(X86Operand)
#define X86_NONE NULL, 0

/* builder.c: instructions. Each function takes immediates anywhere, and puts them in registers where it
 * must. */
X86Block *x86_new_block(X86Selector *s, double frequency);
void x86_start_block(X86Selector *s, X86Block *block);
X86Instruction *x86_add(X86Selector *s, X86Form form, const char *text, const X86Operand *results,
                        uint32_t result_count, const X86Operand *inputs, uint32_t input_count);
X86Operand x86_in_register(X86Selector *s, X86Operand operand);
X86Operand x86_unary(X86Selector *s, const char *text, unsigned size, X86Operand input);
X86Operand x86_binary(X86Selector *s, const char *text, unsigned size, X86Operand first, X86Operand second);
X86Operand x86_commuting(X86Selector *s, const char *text, unsigned size, X86Operand first,
                         X86Operand second);
void x86_add_store(X86Selector *s, const char *text, X86Operand address, X86Operand value);
/* Destroys the pins of its operands and `clobbers`. */
void x86_add_pinned(X86Selector *s, const char *text, X86RegisterSet clobbers, const X86Operand *results,
                    uint32_t result_count, const X86Operand *inputs, uint32_t input_count);
X86Operand x86_new_pinned(X86Selector *s, X86Register pin);
X86Test x86_compare(X86Selector *s, unsigned size, X86Operand left, X86Condition condition, X86Operand right);
X86Test x86_test_nonzero(X86Selector *s, X86Operand boolean);
X86Operand x86_test_result(X86Selector *s, X86Test test);
void x86_add_check(X86Selector *s, X86Test test, const char *message);
void x86_branch(X86Selector *s, X86Test test, X86Block *if_true, X86Block *if_false);
void x86_jump(X86Selector *s, X86Block *target);

/* select_operands.c: IR values as operands. */
X86Value x86_new_value(X86Selector *s, IrType type);
X86Value x86_constant(X86Selector *s, IrType type, IrBits bits);
X86Value x86_value(X86Selector *s, IrValueId id);
X86Value x86_operand_value(X86Selector *s, IrValueId id, uint32_t n);
/* A value of one register, or the memory of the load that gives it if that can be folded in. */
X86Operand x86_source(X86Selector *s, IrValueId id);
X86Operand x86_address(X86Selector *s, IrValueId pointer);
X86Operand x86_address_sum(X86Selector *s, IrValueId field_or_index);
X86Operand x86_pointed_to(X86Selector *s, X86Operand pointer);
X86Operand x86_pointer_to(X86Selector *s, X86Operand address);

/* select_integer.c, select_wide.c and select_float.c: arithmetic. */
X86Value x86_select_integer(X86Selector *s, IrValueId id);
X86Value x86_resize_integer(X86Selector *s, X86Value value, IrType type, bool is_signed);
X86Value x86_wide_arithmetic(X86Selector *s, IrOp op, X86Value left, X86Value right);
X86Test x86_compare_wide(X86Selector *s, X86Value left, X86Condition condition, X86Value right);
X86Value x86_select_float(X86Selector *s, IrValueId id);
X86Test x86_compare_floats(X86Selector *s, IrOp comparison, X86Value left, X86Value right);
X86Value x86_reinterpret(X86Selector *s, X86Value value, IrType type);
void x86_push_x87(X86Selector *s, X86Value value);
X86Value x86_pop_x87(X86Selector *s);

/* select_condition.c */
X86Test x86_select_test(X86Selector *s, IrValueId condition);
X86Test x86_compare_integers(X86Selector *s, IrOp comparison, X86Value left, X86Value right);

/* select_memory.c and select_atomic.c */
X86Value x86_load(X86Selector *s, IrType type, X86Operand address);
void x86_store(X86Selector *s, X86Operand address, X86Value value);
/* Fills with zeros if `from` is absent. */
void x86_copy_bytes(X86Selector *s, X86Operand to, X86Operand from, uint64_t size);
X86Operand x86_save_stack(X86Selector *s);
void x86_restore_stack(X86Selector *s, X86Operand saved);
X86Value x86_select_memory(X86Selector *s, IrValueId id);
X86Value x86_select_atomic(X86Selector *s, IrValueId id);

/* select_call.c and select_variadic.c */
void x86_select_entry(X86Selector *s);
void x86_select_return(X86Selector *s, IrValueId id);
X86Value x86_select_call(X86Selector *s, IrValueId id);
/* Calls one of libgcc's routines, which cc links into every program. `second` may be void. */
X86Value x86_call_helper(X86Selector *s, const char *name, IrType result, X86Value first, X86Value second);
X86Value x86_select_variadic(X86Selector *s, IrValueId id);
X86Operand x86_save_argument_registers(X86Selector *s, const X86Operand *pinned, uint32_t count);

/* out_of_ssa.c and select_switch.c */
void x86_find_phi_edges(X86Selector *s, const IrCfg *cfg);
void x86_enter_ir_block(X86Selector *s, IrBlockId block);
void x86_leave_for(X86Selector *s, IrBlockId to);
/* Returns where to branch for the edge. Once the branch is made, x86_finish_edge fills that block if it is
 * new. */
X86Block *x86_begin_edge(X86Selector *s, IrBlockId to);
void x86_finish_edge(X86Selector *s, X86Block *edge, IrBlockId to);
bool x86_is_never_reached(const X86Selector *s, IrBlockId block);
void x86_select_switch(X86Selector *s, IrValueId id);

static inline bool x86_is_pair(IrType type) {
    return type == IR_I128 || type == IR_F80;
}

static inline X86Value x86_scalar(IrType type, X86Operand operand) {
    return (X86Value){.type = type, .low = operand};
}

/* The size at which the integer is computed: narrow ones use 32-bit instructions. */
static inline unsigned x86_working_size(IrType type) {
    return x86_type_size(type) > 4 ? 8 : 4;
}
