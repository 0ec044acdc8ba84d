/* Runs the passes on IR text. Each `hide` in the function @f is a probe, which names its operand and its
 * place. */
#pragma once

#include "ir/facts/facts.h"

#include <criterion/criterion.h>

/* The result has passed the verifier, and lasts until probe_finish. */
const IrAnalysis *probe_analyse(const char *text);
void probe_finish(void);

IrValueId probe_value(unsigned number);
IrBlockId probe_block(unsigned number);
const IrValue *probe_leader(unsigned number);
bool probes_are_equal(unsigned first, unsigned second);

/* What is known at the probe, in words: "" for nothing, "dead" if no run gets there. */
const char *probe_words(unsigned number);

unsigned probe_count_op(IrOp op);
