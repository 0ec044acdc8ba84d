/* Of several definitions, a file that has no `main` gets the one that is not beside a `main`. */
#include <stdlib.h>

void require(const void *pointer) {
    if (!pointer)
        exit(1);
}
