/* Facts across functions, for the commands that link a program but run no checks. */
#pragma once

#include "ir/facts/stages.h"
#include "ir/link/linker.h"

/* Gives every task its function's effects as its summary. */
void ir_summarize_effects(Program *program);

/* As ir_analyse, for a function of a summarized program. The result keeps no view. */
IrAnalysis *ir_analyse_in_program(const Program *program, IrFunc *func, IrStage last);
