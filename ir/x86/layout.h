/* The order of the blocks in the text. */
#pragma once

#include "ir/x86/machine.h"

/* Makes edges skip the blocks that allocation left empty. Returns the blocks that are still reached, the
 * entry first, each followed where possible by its likeliest successor. */
X86BlockList x86_lay_out(const X86Function *function);
