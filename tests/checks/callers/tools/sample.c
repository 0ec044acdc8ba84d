#include <stdlib.h>

void require(const void *pointer);

int *new_sample(void) {
    int *sample = malloc(sizeof *sample);
    require(sample);
    *sample = 0;
    return sample;
}
