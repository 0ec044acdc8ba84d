/* Each defect is followed by its mended look-alike. */
#include <stddef.h>

/* Unknown format has no width. */
enum { PCM_U8 = 1, PCM_S16, PCM_S24, PCM_F32 };
size_t pcm_sample_bytes(int format);
size_t frames_in(size_t bytes, int format, int stereo);

size_t frames_in_mended(size_t bytes, int format, int stereo);

/* Baud prescaler rounds to zero. */
unsigned clock_ticks_per(unsigned rate);
