#include "shared.h"

/* Init failure then destructor. */
struct table *table_create(size_t slots) {
    struct table *t = calloc(1, sizeof *t);
    if (!t)
        return NULL;
    if (table_init(t, slots) != 0) {
        table_destroy(t); // expect: double-free
        return NULL;
    }
    return t;
}

struct table *table_create_mended(size_t slots) {
    struct table *t = calloc(1, sizeof *t);
    if (!t)
        return NULL;
    if (table_init_mended(t, slots) != 0) {
        table_destroy(t);
        return NULL;
    }
    return t;
}

/* Void pointer to sink elsewhere. */
void dispose(void *box);

void hand_over(void) {
    wchar_t *text = malloc(20 * sizeof *text);
    free(text);
    dispose(&text); // expect: double-free
}

void hand_over_mended(void) {
    wchar_t *text = malloc(20 * sizeof *text);
    dispose(&text);
}
