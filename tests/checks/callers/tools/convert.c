#include <stdlib.h>

void require(const void *pointer) {
    if (!pointer)
        abort();
}

int main(void) {
    require("convert");
}
