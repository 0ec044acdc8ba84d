/* Global value numbering. */
#pragma once

#include "ir/ssa/memory.h"

/* Completes the leaders, which `memory` shares. It adds the phis and zeros that forwarded loads need. */
void ir_number_values(IrFunc *func, IrMemory *memory, IrLeaders *leaders);
