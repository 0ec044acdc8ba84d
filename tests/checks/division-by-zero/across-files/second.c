#include "shared.h"

/* Unknown format has no width. */
size_t pcm_sample_bytes(int format) {
    switch (format) {
    case PCM_U8: return 1;
    case PCM_S16: return 2;
    case PCM_S24: return 3;
    case PCM_F32: return 4;
    }
    return 0;
}

/* Baud prescaler rounds to zero. */
unsigned clock_ticks_per(unsigned rate) { return 16000000u / rate; }
