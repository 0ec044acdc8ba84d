/* The list of all checks, in the order of the manual. */
#pragma once

#include "reports/finding.h"

typedef struct Check Check;

unsigned registry_count(void);
const Check *registry_check(unsigned index);
const Rule *registry_rule(unsigned index);

/* Returns the index of the check, or -1. */
int registry_find(const char *id);
