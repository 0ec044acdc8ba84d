/* Makes a function's summary from its flow. */
#pragma once

#include "ir/flow/flow.h"

/* Appends the summary, unless the walk has left out some ways through the function. */
void flow_export(Flow *flow, GString *out);
