/* A library has callers besides those in its files. */
#include <stdlib.h>

int copy(int size, int is_checked) {
    char *buffer = malloc(size);
    if (is_checked && size > 64)
        return -1; // expect: memory-leak
    free(buffer);
    return 0;
}
