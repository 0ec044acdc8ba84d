/* Work that can never run. What a constant condition turns off is left to that condition. */
#pragma once

#include "ir/facts/facts.h"

typedef struct {
    IrValueId work;  /* The first call or write of a stretch. */
    IrValueId cause; /* The jump, return, final call, loop test or switch that control does not get past; or
                        none. */
} IrDeadCode;

typedef VECTOR(IrDeadCode) IrDeadCodeList;

IrDeadCodeList ir_find_dead_code(const IrAnalysis *analysis);
