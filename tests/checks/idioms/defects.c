/* Defects in forms that are easy to lose sight of. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int read_all(FILE *file, char **text);

int jump_past_initializer(FILE *file) {
    if (!file)
        goto done;
    char *text = NULL;
    read_all(file, &text);
done:
    free(text); // expect: uninitialized-read
    return 0;
}

struct frame { uint8_t length, data[8]; };

void unpack(struct frame *frame, const uint8_t *raw) {
    unsigned length = raw[0] & 0x0f;
    for (unsigned i = 0; i < length; i++)
        frame->data[i] = raw[1 + i]; // expect: out-of-bounds
}

static double spread(void) {
    return 0.0;
}

double normalise(double value) {
    return value / spread(); // expect: division-by-zero
}

double infinity(void) {
    return 1.0 / spread();
}

struct settings { unsigned verbosity; FILE *trace; };

static void announce(const struct settings *settings) {
    if (settings->verbosity > 1)
        fputs("starting\n", settings->trace);
}

void start_loudly(void) {
    struct settings settings = {.verbosity = 2};
    announce(&settings); // expect: null-dereference
}

void start_quietly(void) {
    struct settings settings = {.verbosity = 0};
    announce(&settings);
}

void replace_block(void) {
    char *block = malloc(8);
    printf("%p\n", (void *)block);
    block = malloc(16); // expect: memory-leak
    free(block);
}

void *take(size_t size) __attribute__((alloc_size(1)));

void overrun_sized_result(void) {
    char *block = take(8);
    block[8] = 0; // expect: out-of-bounds
}

int two_early_returns(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        return -1;
    if (fgetc(file) != 'P')
        return -2; // expect: resource-leak
    if (fgetc(file) != '6')
        return -3; // expect: resource-leak
    return fclose(file);
}
