#include "shared.h"

/* Unknown format has no width. */
size_t frames_in(size_t bytes, int format, int stereo) {
    size_t frame = pcm_sample_bytes(format) * (stereo ? 2 : 1);
    return bytes / frame; // expect: division-by-zero
}

size_t frames_in_mended(size_t bytes, int format, int stereo) {
    size_t frame = pcm_sample_bytes(format) * (stereo ? 2 : 1);
    if (frame == 0)
        return 0;
    return bytes / frame;
}

/* Baud prescaler rounds to zero. */
unsigned uart_divider(int fast) {
    unsigned baud = fast ? 115200 : 300;
    return clock_ticks_per(baud / 1000); // expect: division-by-zero
}

unsigned uart_divider_mended(int fast) {
    unsigned baud = fast ? 115200 : 300;
    return clock_ticks_per(baud);
}
