/* The result of one function's analysis, as bytes. Paths under `root` are relative. */
#pragma once

#include "checks/analysis.h"
#include "ir/core/bytes.h"

void result_write(const AnalysisResult *result, const char *root, GString *out);

/* Returns NULL unless the rest of the bytes are one result. */
AnalysisResult *result_read(ByteReader *in, const char *root);
