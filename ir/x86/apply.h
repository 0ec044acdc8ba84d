/* Rewrites a function to rely on its facts, so that a wrong fact changes what the program does. */
#pragma once

#include "ir/facts/claims.h"

/* Replaces each operand by its constant or its leader, and cuts the dead edges. With `checks_facts` the
 * function also tests each claim as it runs. The analysis is stale afterwards. */
void x86_apply_facts(const IrAnalysis *analysis, bool checks_facts);

/* Adds the checks for all claims but those of dead edges. Changes no edge. */
void x86_add_fact_checks(const IrAnalysis *analysis, const IrClaims *claims);

/* Appends a check that fails to the block `trap`, which stands for the dead edge from `from` to `to`. */
void x86_add_dead_edge_check(IrFunc *func, IrBlockId trap, IrBlockId from, IrBlockId to);

/* "FILE:LINE:COLUMN" */
const char *x86_place_text(Arena *arena, const IrModule *module, IrSpan span);
