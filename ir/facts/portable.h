/* The facts that a function's own text gives, whatever the target, the build's options and its macros are. */
#pragma once

#include "ir/facts/stages.h"

/* Analyses a copy of the function in which all that can differ between builds is unknown. IDs stay valid. */
const IrFacts *ir_portable_facts(const IrAnalysis *analysis);
