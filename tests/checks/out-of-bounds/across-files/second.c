#include "shared.h"

/* Capacity stored in heap vector. */
struct vec *vec_new(size_t count) {
    struct vec *v = count ? malloc(sizeof *v) : NULL;
    if (!v)
        return NULL;
    v->count = count;
    v->items = calloc(count, sizeof *v->items);
    if (!v->items) {
        free(v);
        return NULL;
    }
    return v;
}

void vec_set(struct vec *v, size_t at, int value) { v->items[at] = value; }

/* Hex encoder overruns caller. */
static const char digits[] = "0123456789abcdef";

void hex_encode(char *out, const unsigned char *in, size_t len) {
    for (size_t i = 0; i < len; i++) {
        out[2 * i] = digits[in[i] >> 4];
        out[2 * i + 1] = digits[in[i] & 15];
    }
    out[2 * len] = '\0';
}

/* Small buffer to loop in other file. */
void fill_hundred(int64_t *data) {
    for (size_t i = 0; i < 100; i++)
        data[i] = 0;
}
