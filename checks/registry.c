/* The list of checks, in the order of the manual. */
#include "checks/registry.h"

#include "checks/check.h"

#include <string.h>

#define CHECKS(X) \
    X(null_dereference) \
    X(unchecked_null_result) \
    X(null_check_after_dereference) \
    X(use_after_free) \
    X(double_free) \
    X(invalid_free) \
    X(memory_leak) \
    X(resource_leak) \
    X(invalid_handle) \
    X(dangling_stack_address) \
    X(uninitialized_read) \
    X(missing_return) \
    X(out_of_bounds) \
    X(unterminated_string) \
    X(allocation_size) \
    X(overlapping_copy) \
    X(write_to_constant) \
    X(division_by_zero) \
    X(signed_overflow) \
    X(lossy_conversion) \
    X(invalid_shift) \
    X(lock_misuse) \
    X(constant_condition) \
    X(unreachable_code) \
    X(infinite_loop) \
    X(dead_store) \
    /* End of the list. */

#define DECLARE_CHECK(name) extern const Check check_##name;
CHECKS(DECLARE_CHECK)

#define LIST_CHECK(name) &check_##name,
static const Check *const checks[] = {CHECKS(LIST_CHECK) NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(checks) - 1 <= 64); /* A set of checks is one word. */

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
