#include "shared.h"

/* Journal close omits index. */
int journal_open(struct journal *j, const char *data, const char *index) {
    j->data_fd = open(data, O_RDONLY);
    if (j->data_fd < 0)
        return -1;
    j->index_fd = open(index, O_RDONLY);
    if (j->index_fd < 0) {
        close(j->data_fd);
        return -1;
    }
    return 0;
}

void journal_close(struct journal *j) {
    close(j->data_fd);
}

void journal_close_mended(struct journal *j) {
    close(j->data_fd);
    close(j->index_fd);
}
