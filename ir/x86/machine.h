/* Machine code before it is text: x86-64 instructions on virtual registers.
 *
 * Only a pinned instruction names physical registers. That keeps every constraint of the processor and of the
 * ABI inside one instruction, so the allocator sees just "reads these, writes those, destroys those". rax,
 * r11, xmm14 and xmm15 are never allocated; they carry spilled values within one instruction. */
#pragma once

#include "ir/core/arena.h"

#include <stdbool.h>

/* A physical register, or a virtual one from X86_FIRST_VIRTUAL on. */
typedef uint32_t X86Register;

/* clang-format off */
enum {
    X86_NO_REGISTER,
    X86_RAX, X86_RCX, X86_RDX, X86_RBX, X86_RSP, X86_RBP, X86_RSI, X86_RDI,
    X86_R8, X86_R9, X86_R10, X86_R11, X86_R12, X86_R13, X86_R14, X86_R15,
    X86_XMM0, X86_XMM1, X86_XMM2, X86_XMM3, X86_XMM4, X86_XMM5, X86_XMM6, X86_XMM7,
    X86_XMM8, X86_XMM9, X86_XMM10, X86_XMM11, X86_XMM12, X86_XMM13, X86_XMM14, X86_XMM15,
    X86_FIRST_VIRTUAL,
};
/* clang-format on */

typedef uint64_t X86RegisterSet;

#define X86_SET(physical) ((X86RegisterSet)1 << (physical))
#define X86_CALLEE_SAVED (X86_SET(X86_RBX) | X86_SET(X86_RBP) | X86_SET(X86_R12) | X86_SET(X86_R13) | X86_SET(X86_R14) | X86_SET(X86_R15))

/* The size of every operand that lives in an xmm register, whatever part of it matters. */
enum { X86_VECTOR_SIZE = 16 };

typedef enum { X86_ABSENT, X86_REGISTER, X86_IMMEDIATE, X86_MEMORY } X86OperandKind;

/* What a memory operand counts from. The frame's areas get their places after allocation. */
typedef enum {
    X86_AT_BASE,
    X86_AT_SYMBOL, /* Relative to rip, so with no index. */
    X86_AT_LOCALS,
    X86_AT_INCOMING, /* The arguments on the caller's stack. */
    X86_AT_OUTGOING,
    X86_AT_DYNAMIC, /* Just above the outgoing arguments: the latest alloca. */
} X86Area;

/* The bits of a register beyond the size of its value are arbitrary. */
typedef struct {
    X86OperandKind kind : 8;
    X86Area area : 8;
    uint8_t size, scale;
    X86Register base; /* The register itself, or the base of an address. */
    X86Register index;
    X86Register pin; /* In a pinned instruction, the physical register that holds the operand. */
    int64_t number;  /* The immediate or the displacement. */
    const char *symbol;
} X86Operand;

/* Each stands beside its opposite. */
/* clang-format off */
typedef enum {
    X86_EQUAL, X86_UNEQUAL, X86_LESS, X86_GREATER_EQUAL, X86_LESS_EQUAL, X86_GREATER,
    X86_BELOW, X86_ABOVE_EQUAL, X86_BELOW_EQUAL, X86_ABOVE,
} X86Condition;
/* clang-format on */

/* A comparison is part of the instruction that uses it, so the flags are never live between instructions. */
typedef enum {
    X86_UNARY,  /* result = text(input): a load, an address, a conversion. */
    X86_BINARY, /* result = first text second, with two addresses. The second may be absent. */
    X86_STORE,  /* The inputs are the address and the value. */
    X86_COPY,   /* Each input goes to its result, all at once. */
    X86_PINNED, /* The inputs go to their pins, the text runs, and the results come from their pins. */
    X86_TEST,   /* The result is 1 if comparing the inputs meets the condition, else 0. */
    X86_CHECK,  /* Aborts with the message unless it does. */
    X86_BRANCH, /* To successor 0 if it does, else to successor 1. */
    X86_JUMP,
    X86_TABLE,  /* To the successor that the input indexes. */
    X86_RETURN, /* With pinned inputs. */
    X86_TRAP,
} X86Form;

typedef struct {
    X86Form form;
    X86Condition condition;
    bool commutes;
    bool is_pure; /* It can go if nothing uses its results. */
    const char *text, *message;
    X86Operand *results, *inputs;
    uint32_t result_count, input_count;
    X86RegisterSet clobbers;
    VECTOR(X86Register) saved; /* From allocation: values that live on in a register that this destroys. */
} X86Instruction;

typedef struct X86Block X86Block;
typedef VECTOR(X86Block *) X86BlockList;

struct X86Block {
    uint32_t index;   /* In X86Function.blocks. */
    double frequency; /* Estimated runs for each call of the function. */
    VECTOR(X86Instruction) instructions;
    X86BlockList successors;
};

typedef struct {
    bool is_vector;
    X86Register physical; /* From allocation; X86_NO_REGISTER if the value is spilled. */
    int64_t slot;         /* Among the locals, if it is spilled or saved. */
} X86Virtual;

typedef struct {
    Arena *arena;
    X86BlockList blocks;          /* Each definition but a phi's comes before its uses. */
    VECTOR(X86Virtual) registers; /* Indexed by X86Register. */
    uint64_t locals_size, outgoing_size;
    X86RegisterSet used;
    bool moves_stack; /* So the frame hangs from rbp. */
    bool calls, calls_setjmp;
} X86Function;

X86Function *x86_function_new(Arena *arena);

/* Returns a fresh virtual register for values of `size` bytes. */
X86Operand x86_new_register(X86Function *function, unsigned size);

/* Returns fresh memory among the locals. `alignment` is at most 16. */
X86Operand x86_new_slot(X86Function *function, uint64_t size, unsigned alignment);

/* Deletes the pure instructions whose results nothing uses, which are those that selection folded into
 * others. */
void x86_delete_unused(X86Function *function);

static inline uint64_t x86_round_up(uint64_t number, uint64_t alignment) {
    return (number + alignment - 1) / alignment * alignment;
}

static inline bool x86_fits_immediate(int64_t number) {
    return number >= INT32_MIN && number <= INT32_MAX;
}

static inline X86Operand x86_register(X86Register number, unsigned size) {
    return (X86Operand){.kind = X86_REGISTER, .base = number, .size = (uint8_t)size};
}

static inline X86Operand x86_immediate(int64_t number) {
    return (X86Operand){.kind = X86_IMMEDIATE, .number = number, .size = 8};
}

static inline X86Operand x86_memory(X86Area area, int64_t offset) {
    return (X86Operand){.kind = X86_MEMORY, .area = area, .number = offset, .size = 8};
}

static inline X86Operand x86_sized(X86Operand operand, unsigned size) {
    operand.size = (uint8_t)size;
    return operand;
}

static inline X86Operand x86_pinned(X86Operand operand, X86Register pin) {
    operand.pin = pin;
    return operand;
}

static inline X86Operand x86_displaced(X86Operand address, int64_t offset) {
    address.number += offset;
    return address;
}

static inline X86Condition x86_opposite(X86Condition condition) {
    return (X86Condition)(condition ^ 1);
}
