#include "shared.h"

/* Default literal in owned field. */
int account_init(struct account *a, const char *shell) {
    a->uid = 0;
    a->shell = shell ? strdup(shell) : "sh";
    return a->shell ? 0 : -1;
}

void account_fini(struct account *a) {
    free(a->shell);
    a->shell = NULL;
}

int account_init_mended(struct account *a, const char *shell) {
    a->uid = 0;
    a->shell = strdup(shell ? shell : "sh");
    return a->shell ? 0 : -1;
}
