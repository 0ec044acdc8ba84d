/* Register allocation. */
#pragma once

#include "ir/x86/machine.h"

/* Coalesces copies, then gives each virtual register a physical one or a slot, and tells each instruction
 * what to save around it. */
void x86_allocate(X86Function *function);
