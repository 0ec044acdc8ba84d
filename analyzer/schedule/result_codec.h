/* The result of one function's analysis, as bytes. Places are kept as spots, so they move with the code. */
#pragma once

#include "checks/analysis.h"
#include "ir/link/linker.h"

void result_write(const AnalysisResult *result, const ProgramView *view, GString *out);

/* Returns NULL unless the rest of the bytes are one result. */
AnalysisResult *result_read(ByteReader *in, ProgramView *view);
