#include "shared.h"

/* Init failure then destructor. */
int table_init(struct table *t, size_t slots) {
    t->stats = calloc(8, sizeof *t->stats);
    if (!t->stats)
        return -1;
    t->slots = calloc(slots, sizeof *t->slots);
    if (!t->slots) {
        free(t->stats);
        return -1;
    }
    return 0;
}

void table_destroy(struct table *t) {
    free(t->slots);
    free(t->stats);
    free(t);
}

int table_init_mended(struct table *t, size_t slots) {
    t->stats = calloc(8, sizeof *t->stats);
    if (!t->stats)
        return -1;
    t->slots = calloc(slots, sizeof *t->slots);
    if (!t->slots) {
        free(t->stats);
        t->stats = NULL;
        return -1;
    }
    return 0;
}

/* Void pointer to sink elsewhere. */
void dispose(void *box) {
    wchar_t **slot = box;
    free(*slot);
}
