/* Makes a function's summary from its flow. */
#pragma once

#include "ir/flow/flow.h"

/* Appends the summary. */
void flow_export(Flow *flow, GString *out);
