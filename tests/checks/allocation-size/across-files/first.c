#include "shared.h"

/* Count passed as bytes. */
#define TAPS 10

int32_t *box_filter(int32_t weight) {
    int32_t *taps = xmalloc(TAPS); // expect: allocation-size
    for (int i = 0; i < TAPS; i++)
        taps[i] = weight;
    return taps;
}

int32_t *box_filter_mended(int32_t weight) {
    int32_t *taps = xmalloc(TAPS * sizeof *taps);
    for (int i = 0; i < TAPS; i++)
        taps[i] = weight;
    return taps;
}
