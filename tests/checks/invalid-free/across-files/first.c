#include "shared.h"

/* Default literal in owned field. */
int shell_is_restricted(const char *requested) {
    struct account a;
    if (account_init(&a, requested) != 0)
        return -1;
    int restricted = a.shell[0] == 'r';
    account_fini(&a); // expect: invalid-free
    return restricted;
}

int shell_is_restricted_mended(const char *requested) {
    struct account a;
    if (account_init_mended(&a, requested) != 0)
        return -1;
    int restricted = a.shell[0] == 'r';
    account_fini(&a);
    return restricted;
}
