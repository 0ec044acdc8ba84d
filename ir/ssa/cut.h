/* Makes calls that never return show in the control flow. */
#pragma once

#include "ir/link/program.h"

/* Ends a block with a synthetic IR_UNREACHABLE after each call that never returns. The rest of the block
 * becomes a new one that nothing reaches. `view` may be NULL. */
void ir_cut_after_final_calls(IrFunc *func, ProgramView *view);
