/* The names that users type: checks and levels, with a hint for one that is mistyped. */
#pragma once

#include "reports/finding.h"

/* A level that a setting leaves as it was. */
#define SEVERITY_UNSET ((Severity)(SEVERITY_ERROR + 1))

/* A set of checks is a 64-bit mask. */
enum { MAX_RULES = 64 };

/* The checks of the registry, followed by the rule about suppression comments. */
unsigned rules_count(void);
const Rule *rules_at(unsigned index);

/* Each returns the index of `name`, or -1 with an error that offers the nearest right name. */
int find_rule(const char *name, GError **error);
int find_name(const char *what, const char *name, const char *const *names, GError **error);

bool parse_severity(const char *name, Severity *severity, GError **error);
