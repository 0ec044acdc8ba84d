#include "shared.h"

/* Try alloc mistaken for xalloc. */
static size_t requests;

void *mem_try(size_t size) {
    requests++;
    return calloc(1, size ? size : 1);
}

void *mem_must(size_t size) {
    void *p = mem_try(size);
    if (!p)
        abort();
    return p;
}

static size_t requests_mended;

void *mem_try_mended(size_t size) {
    requests_mended++;
    return calloc(1, size ? size : 1);
}

void *mem_must_mended(size_t size) {
    void *p = mem_try_mended(size);
    if (!p)
        abort();
    return p;
}

/* Fopen closed in other file. */
void finish_stream(FILE *stream) {
    fputc('\n', stream);
    fclose(stream);
}
