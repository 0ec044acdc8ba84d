/* Prepares SSA for selection: no copies, no dead code, and a count of each value's uses. */
#pragma once

#include "ir/core/cfg.h"

typedef struct {
    uint32_t count;
    bool needs_register; /* Some use is more than the address of an access, so folding it saves nothing. */
} X86Uses;

/* Makes operands skip copies, and takes the values that no effect depends on out of their blocks. Returns the
 * remaining uses, by value. */
X86Uses *x86_prune(IrFunc *func, const IrCfg *cfg);
