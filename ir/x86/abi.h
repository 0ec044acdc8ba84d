/* Where the System V ABI puts arguments and results (its section 3.2.3). */
#pragma once

#include "ir/core/module.h"
#include "ir/x86/machine.h"

enum { X86_GENERAL_ARGUMENTS = 6, X86_VECTOR_ARGUMENTS = 8 };

extern const X86Register x86_general_arguments[X86_GENERAL_ARGUMENTS];

/* The bytes of a value that travel in one register. */
typedef struct {
    X86Register physical;
    uint8_t offset, size; /* 8 bytes, or 16 in an xmm register. */
} X86Part;

typedef struct {
    X86Part parts[2];
    uint32_t part_count;
    bool in_memory;     /* An argument on the stack, or a result behind a hidden pointer. */
    uint32_t x87_count; /* Of a result: the long doubles that are on the x87 stack. */
    uint64_t offset;    /* Among the arguments on the stack. */
    uint64_t size, alignment;
} X86Placement;

/* What the arguments so far have used. */
typedef struct {
    uint32_t general, vector;
    uint64_t stack, alignment;
} X86ArgumentCursor;

X86Placement x86_place_result(const IrPassing *result);

/* The cursor before the first argument. */
X86ArgumentCursor x86_first_argument(const X86Placement *result);
X86Placement x86_place_argument(X86ArgumentCursor *cursor, const IrPassing *argument);

/* The bytes of a scalar in memory, padding included. */
unsigned x86_type_size(IrType type);
