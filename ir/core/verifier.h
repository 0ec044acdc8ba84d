/* The invariants of the IR, as lowered and in SSA form. What passes is safe for every other part to read. */
#pragma once

#include "ir/core/function.h"

/* Returns NULL, or the first fault as a sentence in the function's arena. */
const char *ir_verify_func(const IrFunc *func);

/* Checks the tables, the symbols and every body. Returns NULL, or the first fault, which the caller frees. */
char *ir_verify_module(const IrModule *module);
