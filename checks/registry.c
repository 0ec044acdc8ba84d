#include "checks/registry.h"

#include "checks/check.h"

#include <string.h>

#define CHECKS(X) \
    X(constant_condition) \
    X(unreachable_code) \
    X(infinite_loop) \
    X(dead_store) \
    /* End of the list. */

#define DECLARE_CHECK(name) extern const Check check_##name;
CHECKS(DECLARE_CHECK)

#define LIST_CHECK(name) &check_##name,
static const Check *const checks[] = {CHECKS(LIST_CHECK) NULL};

unsigned registry_count(void) {
    return G_N_ELEMENTS(checks) - 1;
}

const Check *registry_check(unsigned index) {
    return checks[index];
}

const Rule *registry_rule(unsigned index) {
    return &checks[index]->rule;
}

int registry_find(const char *id) {
    for (unsigned index = 0; checks[index]; index++)
        if (strcmp(checks[index]->rule.id, id) == 0)
            return (int)index;
    return -1;
}
