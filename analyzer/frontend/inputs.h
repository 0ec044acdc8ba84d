/* What a result depends on: the files that were read, and the places where a new one would be read instead.
 */
#pragma once

#include "analyzer/frontend/parse.h"

void inputs_list(const Parse *parse, FrontendResult *result);
