#include "shared.h"

/* Count passed as bytes. */
void *xmalloc(size_t size) {
    void *p = malloc(size);
    if (!p) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return p;
}
