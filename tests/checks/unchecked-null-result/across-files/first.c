#include "shared.h"

/* Try alloc mistaken for xalloc. */
struct blob { size_t len; unsigned char data[]; };

struct blob *blob_new(size_t len) {
    if (len > SIZE_MAX - sizeof(struct blob))
        return NULL;
    struct blob *b = mem_try(sizeof *b + len);
    b->len = len; // expect: unchecked-null-result
    return b;
}

struct blob *blob_empty(void) {
    struct blob *b = mem_must(sizeof *b);
    b->len = 0;
    return b;
}

struct blob *blob_new_mended(size_t len) {
    if (len > SIZE_MAX - sizeof(struct blob))
        return NULL;
    struct blob *b = mem_try_mended(sizeof *b + len);
    if (!b)
        return NULL;
    b->len = len;
    return b;
}

struct blob *blob_empty_mended(void) {
    struct blob *b = mem_must_mended(sizeof *b);
    b->len = 0;
    return b;
}

/* Fopen closed in other file. */
void finish_stream(FILE *stream);

void touch_marker(const char *path) {
    FILE *stream = fopen(path, "a");
        finish_stream(stream); // expect: unchecked-null-result
}

void touch_marker_mended(const char *path) {
    FILE *stream = fopen(path, "a");
    if (stream)
        finish_stream(stream);
}
