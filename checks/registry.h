/* The list of all checks, in the order of the manual. */
#pragma once

#include "reports/finding.h"

unsigned registry_count(void);
const Rule *registry_rule(unsigned index);

/* Returns the index of the check, or -1. */
int registry_find(const char *id);
