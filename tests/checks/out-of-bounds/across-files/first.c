#include "shared.h"

/* Capacity stored in heap vector. */
struct vec *vec_with_sentinel(size_t n, int sentinel) {
    struct vec *v = vec_new(n);
    if (!v)
        return NULL;
    vec_set(v, v->count, sentinel); // expect: out-of-bounds
    return v;
}

struct vec *vec_with_sentinel_mended(size_t n, int sentinel) {
    struct vec *v = vec_new(n);
    if (!v)
        return NULL;
    vec_set(v, v->count - 1, sentinel);
    return v;
}

/* Hex encoder overruns caller. */
void print_digest(const unsigned char digest[16]) {
    char text[32];
    hex_encode(text, digest, 16); // expect: out-of-bounds
    puts(text);
}

void print_digest_mended(const unsigned char digest[16]) {
    char text[33];
    hex_encode(text, digest, 16);
    puts(text);
}

/* Small buffer to loop in other file. */
void fill_hundred(int64_t *data);

void choose_buffer(void) {
    int64_t storage[50];
    int64_t *data = storage;
    fill_hundred(data); // expect: out-of-bounds
    printf("%d\n", (int)data[0]);
}

void choose_buffer_mended(void) {
    int64_t storage[100];
    int64_t *data = storage;
    fill_hundred(data);
    printf("%d\n", (int)data[0]);
}
