/* The table of passes that takes a lowered function to SSA, memory SSA and facts. */
#pragma once

#include "ir/ssa/memory.h"

typedef struct IrFacts IrFacts; /* ir/facts/facts.h */

typedef enum { IR_STAGE_LOWERED, IR_STAGE_SSA, IR_STAGE_MEMORY, IR_STAGE_FACTS, IR_STAGE_COUNT } IrStage;

/* A function and what its passes have found, all in the function's arena. A later stage's fields are NULL. */
typedef struct {
    IrFunc *func;
    ProgramView *view; /* May be NULL; then only attributes tell what a callee does. */
    IrStage stage;

    /* IR_STAGE_SSA. No edge changes after it. */
    const IrCfg *cfg;
    const IrShape *shape;
    const bool *is_promoted; /* By variable. */

    /* IR_STAGE_MEMORY. It adds synthetic phis of no variable, which stand for forwarded loads. */
    const IrAliases *aliases;
    IrMemory *memory;
    IrLeaders *leaders;

    /* IR_STAGE_FACTS */
    const IrFacts *facts;
} IrAnalysis;

/* Takes `func`, a private copy as lowered, through all passes up to and including those of `last`. */
IrAnalysis *ir_analyse(IrFunc *func, ProgramView *view, IrStage last);

/* Runs the passes after IR_STAGE_SSA again, on a changed copy of the function that has the same edges. */
IrAnalysis *ir_analyse_variant(const IrAnalysis *original, IrFunc *variant);

const char *ir_stage_name(IrStage stage);

/* What the function's callers may assume. It needs IR_STAGE_FACTS. */
IrEffects ir_function_effects(const IrAnalysis *analysis);
