/* The weights by which blocks are laid out and registers are given out. */
#pragma once

#include "ir/core/cfg.h"

/* Estimates how often each block runs for each call of the function. */
double *x86_estimate_frequencies(const IrCfg *cfg);
