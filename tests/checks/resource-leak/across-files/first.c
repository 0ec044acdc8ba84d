#include "shared.h"

/* Journal close omits index. */
int journal_exists(const char *data, const char *index) {
    struct journal j;
    if (journal_open(&j, data, index) < 0)
        return 0;
    journal_close(&j);
    return 1; // expect: resource-leak
}

int journal_exists_mended(const char *data, const char *index) {
    struct journal j;
    if (journal_open(&j, data, index) < 0)
        return 0;
    journal_close_mended(&j);
    return 1;
}
