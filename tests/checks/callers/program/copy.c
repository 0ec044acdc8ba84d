/* In a program, the calls in its files are all that an external function gets. */
#include <stdlib.h>

int copy(int size, int is_checked) {
    char *buffer = malloc(size);
    if (is_checked && size > 64)
        return -1;
    free(buffer);
    return 0;
}
