/* Each defect is followed by its mended look-alike. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Bucket chosen before sizing. */
struct shards { unsigned count, seed; };

static void shards_init(struct shards *s, unsigned seed) {
    memset(s, 0, sizeof *s);
    s->seed = seed;
}

static unsigned shard_of(const struct shards *s, unsigned key) {
    return (key ^ s->seed) % s->count;
}

unsigned route_key(unsigned key, unsigned workers) {
    struct shards s;
    shards_init(&s, 0x9e37);
    if (workers > 1)
        s.count = workers;
    return shard_of(&s, key); // expect: division-by-zero
}

static void shards_init_mended(struct shards *s, unsigned seed) {
    memset(s, 0, sizeof *s);
    s->seed = seed;
    s->count = 1;
}

unsigned route_key_mended(unsigned key, unsigned workers) {
    struct shards s;
    shards_init_mended(&s, 0x9e37);
    if (workers > 1)
        s.count = workers;
    return shard_of(&s, key);
}

/* Mean of no valid samples. */
struct sample { unsigned value; int valid; };

unsigned long mean_value(const struct sample *s, size_t n) {
    unsigned long total = 0, used = 0;
    for (size_t i = 0; i < n; i++) {
        if (!s[i].valid)
            continue;
        total += s[i].value;
        used++;
    }
    return total / used; // expect: division-by-zero
}

unsigned long mean_value_mended(const struct sample *s, size_t n) {
    unsigned long total = 0, used = 0;
    for (size_t i = 0; i < n; i++) {
        if (!s[i].valid)
            continue;
        total += s[i].value;
        used++;
    }
    return used ? total / used : 0;
}

/* Element of divisor matrix. */
long share(long amount) {
    long parts[2][3] = { { 1, 2, 3 }, { 4, 0, 6 } };
    return amount / parts[1][1]; // expect: division-by-zero
}

long share_mended(long amount) {
    long parts[2][3] = { { 1, 2, 3 }, { 4, 0, 6 } };
    return amount / parts[1][2];
}

/* Global struct member zeroed. */
static struct { unsigned short ticks; unsigned char scale; } clock_state;

static void clock_reset(void) {
    clock_state.ticks = 0;
    clock_state.scale = 2;
}

unsigned long long average_rate(unsigned long long events) {
    clock_reset();
    return events * clock_state.scale / clock_state.ticks; // expect: division-by-zero
}

static void clock_reset_mended(void) {
    clock_state.ticks = 1;
    clock_state.scale = 2;
}

unsigned long long average_rate_mended(unsigned long long events) {
    clock_reset_mended();
    return events * clock_state.scale / clock_state.ticks;
}

/* Heap cell from calloc. */
int split_evenly(int total) {
    int *people = calloc(1, sizeof *people);
    if (!people)
        return 0;
    int each = total / *people; // expect: division-by-zero
    free(people);
    return each;
}

int split_evenly_mended(int total) {
    int *people = calloc(1, sizeof *people);
    if (!people)
        return 0;
    *people = 4;
    int each = total / *people;
    free(people);
    return each;
}

/* Interpolation between equal points. */
int interpolate(int x0, int x1, int x) {
    if (x0 < 0 || x1 > 1000 || x < x0 || x > x1)
        return -1;
    return (x - x0) * 255 / (x1 - x0); // expect: division-by-zero
}

int interpolate_mended(int x0, int x1, int x) {
    if (x0 < 0 || x1 > 1000 || x < x0 || x > x1)
        return -1;
    if (x1 == x0)
        return 0;
    return (x - x0) * 255 / (x1 - x0);
}

/* Loop counter crosses zero. */
int harmonic(void) {
    int sum = 0;
    for (signed char k = -3; k <= 3; k++) {
        sum += 600 / k; // expect: division-by-zero
    }
    return sum;
}

int harmonic_mended(void) {
    int sum = 0;
    for (signed char k = -3; k <= 3; k++) {
        if (k == 0)
            continue;
        sum += 600 / k;
    }
    return sum;
}

/* Progress of empty download. */
void show_progress(unsigned long done, unsigned long total) {
    if (total == 0) {
        puts("size unknown");
    }
    printf("%lu%%\n", done * 100 / total); // expect: division-by-zero
}

void show_progress_mended(unsigned long done, unsigned long total) {
    if (total == 0) {
        puts("size unknown");
        return;
    }
    printf("%lu%%\n", done * 100 / total);
}

/* Rand as modulus. */
unsigned jitter(unsigned base) {
    unsigned span = (unsigned)rand() % 10;
    return base % span; // expect: division-by-zero
}

unsigned jitter_mended(unsigned base) {
    unsigned span = (unsigned)rand() % 10 + 1;
    return base % span;
}
