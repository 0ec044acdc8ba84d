/* Puts facts into words for people. */
#pragma once

#include "ir/facts/facts.h"

/* What a range says of a value, such as `1..63`, `>= 0, a multiple of 4` or `not null`; NULL if it says
 * nothing. The text is in the function's arena, and reads the bits with the sign of the value's C type. */
const char *ir_describe_range(const IrFunc *func, IrValueId value, const IrRange *range);

/* The sign of a comparison in C, such as `<=`. */
const char *ir_comparison_sign(IrOp comparison);

typedef struct {
    const char *text; /* In the function's arena; NULL if the position has no value. */
    IrSpan span;
} IrDescription;

/* Describes the smallest expression or declaration at a position, as in `n: 1..63` or
 * `p: not null, 64 bytes from malloc at line 12`. The column counts bytes from 1. It needs IR_STAGE_FACTS. */
IrDescription ir_describe_position(const IrAnalysis *analysis, uint32_t file, uint32_t line, uint32_t column);
