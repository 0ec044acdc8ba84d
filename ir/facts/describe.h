/* Puts facts into words for people. */
#pragma once

#include "ir/facts/facts.h"

typedef struct {
    const char *text; /* In the function's arena; NULL if the position has no value. */
    IrSpan span;
} IrDescription;

/* Describes the smallest expression or declaration at a position, as in `n: 1..63` or
 * `p: not null, 64 bytes from malloc at line 12`. The column counts bytes from 1. It needs IR_STAGE_FACTS. */
IrDescription ir_describe_position(const IrAnalysis *analysis, uint32_t file, uint32_t line, uint32_t column);
