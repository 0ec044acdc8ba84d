/* Each defect is followed by its mended look-alike. */
#include <stdio.h>
#include <string.h>

/* History shifted with memcpy. */
#define DEPTH 8

struct history { unsigned sample[DEPTH]; unsigned filled; };

void history_push(struct history *h, unsigned sample) {
    memcpy(&h->sample[1], &h->sample[0], (DEPTH - 1) * sizeof h->sample[0]); // expect: overlapping-copy
    h->sample[0] = sample;
    if (h->filled < DEPTH)
        h->filled++;
}

void history_push_mended(struct history *h, unsigned sample) {
    memmove(&h->sample[1], &h->sample[0], (DEPTH - 1) * sizeof h->sample[0]);
    h->sample[0] = sample;
    if (h->filled < DEPTH)
        h->filled++;
}

/* Prefix stripped in place. */
static void replace_text(char *dst, const char *src) {
    strcpy(dst, src);
}

void strip_dot_slash(char *path) {
    if (strlen(path) < 4)
        return;
    if (path[0] == '.' && path[1] == '/')
        replace_text(path, path + 2); // expect: overlapping-copy
}

static void replace_text_mended(char *dst, const char *src) {
    memmove(dst, src, strlen(src) + 1);
}

void strip_dot_slash_mended(char *path) {
    if (strlen(path) < 4)
        return;
    if (path[0] == '.' && path[1] == '/')
        replace_text_mended(path, path + 2);
}

/* Doubles shifted through alias. */
static double window[8];

void shift_window(void) {
    double *from = window;
    double *to = &window[2];
    memcpy(to, from, 4 * sizeof(double)); // expect: overlapping-copy
}

static double window_mended[8];

void shift_window_mended(void) {
    double *from = window_mended;
    double *to = &window_mended[2];
    memmove(to, from, 4 * sizeof(double));
}

/* Message formatted onto itself. */
void add_errno(char *message, size_t size, int code) {
    snprintf(message, size, "%s (error %d)", message, code); // expect: overlapping-copy
}

void add_errno_mended(char *message, size_t size, int code) {
    size_t used = strlen(message);
    if (used < size)
        snprintf(message + used, size - used, " (error %d)", code);
}

/* Receive buffer compacted. */
struct inbox { size_t used; unsigned char bytes[64]; };

static void slide(unsigned char *to, const unsigned char *from, size_t n) {
    memcpy(to, from, n);
}

void drop_header(struct inbox *in) {
    if (in->used < 20 || in->used > 64)
        return;
    slide(in->bytes, in->bytes + 4, in->used - 4); // expect: overlapping-copy
    in->used -= 4;
}

static void slide_mended(unsigned char *to, const unsigned char *from, size_t n) {
    memmove(to, from, n);
}

void drop_header_mended(struct inbox *in) {
    if (in->used < 20 || in->used > 64)
        return;
    slide_mended(in->bytes, in->bytes + 4, in->used - 4);
    in->used -= 4;
}
