/* Where each virtual register is live.
 * Instruction n of the function reads at point 2n and writes at 2n + 1. */
#pragma once

#include "ir/x86/machine.h"

/* The points [start, end). One that begins at a write is never joined with one that ends there. */
typedef struct {
    uint32_t start, end;
} X86Segment;

typedef VECTOR(X86Segment) X86Lifetime;

typedef struct {
    X86Instruction *instruction;
    double frequency;
} X86Step;

typedef struct {
    VECTOR(X86Step) steps;  /* Every instruction, in order. */
    X86Lifetime *lifetimes; /* By register; the segments are disjoint. */
} X86Liveness;

/* Takes time in proportion to the blocks in which registers are live. */
X86Liveness x86_find_liveness(const X86Function *function);

/* Gives the two ends of a copy one name wherever their lifetimes are disjoint, the most frequent copies
 * first. Rewrites the instructions and the lifetimes. */
void x86_coalesce(const X86Function *function, X86Liveness *liveness);
