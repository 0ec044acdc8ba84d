/* Makes the module of a parsed file. */
#pragma once

#include "analyzer/frontend/parse.h"

/* Sets the result's module, and appends its errors and the functions that they cost. Returns whether the
 * module could do without going through its headers' declarations. */
bool translate_unit(const Parse *parse, FrontendResult *result);
