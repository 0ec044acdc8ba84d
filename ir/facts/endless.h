/* Loops that test for an end that cannot come. */
#pragma once

#include "ir/facts/facts.h"

typedef enum {
    IR_LOOP_MAY_END,
    IR_LOOP_TEST_FIXED,     /* No value that the loop can compute ends it. */
    IR_LOOP_TEST_INVARIANT, /* Nothing that the test reads changes. */
    IR_LOOP_COUNTS_AWAY,    /* `culprit` is a signed counter that moves away from its bound. */
    IR_LOOP_STALLS,         /* `culprit` is a jump that starts the next iteration with nothing changed. */
} IrEndlessness;

typedef struct {
    IrEndlessness kind;
    IrValueId branch; /* The first exit test. */
    IrValueId culprit;
} IrEndlessLoop;

/* A loop with no exit test at all is meant to be endless, and gives IR_LOOP_MAY_END. */
IrEndlessLoop ir_judge_loop(const IrAnalysis *analysis, const IrLoop *loop);
