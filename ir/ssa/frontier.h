/* Iterated dominance frontiers, which tell where phis go. */
#pragma once

#include "ir/ssa/shape.h"

typedef struct IrFrontiers IrFrontiers;

IrFrontiers *ir_frontiers_new(const IrShape *shape);

/* The iterated frontier of some reachable blocks, as far as it lies strictly below `scope` in the dominator
 * tree. The list lasts until the next call. */
IrBlockList ir_iterated_frontier(IrFrontiers *frontiers, const IrBlockList *blocks, IrBlockId scope);
