/* Conditions that can only go one way, for a reason that lies in the function's own text. */
#pragma once

#include "ir/facts/facts.h"
#include "ir/facts/source.h"

typedef struct {
    IrValueId test;    /* A comparison, or what a switch selects on. */
    IrValueId branch;  /* The branch or switch; none if the comparison's value is used as a number. */
    IrValueId subject; /* What is tested, without conversions. */
    IrValueId cause; /* The earlier branch or assignment that decides it; none if types and arithmetic do. */
    bool truth;
} IrFixedCondition;

typedef VECTOR(IrFixedCondition) IrFixedConditions;

/* In the order of IrCfg.order. It leaves out what macros and assertions test, and what is deliberate. */
IrFixedConditions ir_find_fixed_conditions(const IrAnalysis *analysis);

/* Whether people write such a test on purpose, knowing that it cannot fail. */
bool ir_condition_is_deliberate(const IrAnalysis *analysis, const IrUsage *usages,
                                const IrFixedCondition *condition);
