/* Each defect is followed by its mended look-alike. */
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/* Infinite distance plus hop. */
struct route { unsigned dest; unsigned char metric; };

static int best_metric(const struct route *r, size_t n, unsigned dest) {
    int best = INT_MAX;
    for (size_t i = 0; i < n; i++) {
        if (r[i].dest == dest && r[i].metric < best)
            best = r[i].metric;
    }
    return best;
}

int advertised_metric(const struct route *r, size_t n, unsigned dest) {
    int metric = best_metric(r, n, dest);
    return metric + 1; // expect: signed-overflow
}

int advertised_metric_mended(const struct route *r, size_t n, unsigned dest) {
    int metric = best_metric(r, n, dest);
    if (metric == INT_MAX)
        return INT_MAX;
    return metric + 1;
}

/* Timeout in microseconds. */
enum { USEC_PER_SEC = 1000000, DEFAULT_IDLE = 3600 };

static int64_t to_usec(int seconds) {
    return seconds * USEC_PER_SEC;
}

int64_t idle_timeout_usec(int interactive) {
    int seconds = interactive ? 30 : DEFAULT_IDLE;
    return to_usec(seconds); // expect: signed-overflow
}

static int64_t to_usec_mended(int seconds) {
    return (int64_t)seconds * USEC_PER_SEC;
}

int64_t idle_timeout_usec_mended(int interactive) {
    int seconds = interactive ? 30 : DEFAULT_IDLE;
    return to_usec_mended(seconds);
}

/* Factorial of fifteen. */
long factorial_15(void) {
    int product = 1;
    for (int i = 2; i <= 15; i++)
        product *= i; // expect: signed-overflow
    return product;
}

long factorial_15_mended(void) {
    long product = 1;
    for (int i = 2; i <= 15; i++)
        product *= i;
    return product;
}

/* Image bytes from short sides. */
long image_bytes(int width, int height) {
    if (width <= 0 || width > 65535 || height <= 0 || height > 65535)
        return -1;
    return width * height * 4; // expect: signed-overflow
}

long image_bytes_mended(int width, int height) {
    if (width <= 0 || width > 65535 || height <= 0 || height > 65535)
        return -1;
    return (long)width * height * 4;
}

/* Long maximum incremented. */
long next_serial(void) {
    long serial = LONG_MAX;
    long *p = &serial;
    ++*p; // expect: signed-overflow
    return serial;
}

long next_serial_mended(void) {
    long serial = LONG_MAX - 1;
    long *p = &serial;
    ++*p;
    return serial;
}

/* Minimum negated in sink. */
static int magnitude(int v) { return v < 0 ? -v : v; }

int magnitude_demo(void) {
    int (*f)(int) = magnitude;
    return f(INT_MIN); // expect: signed-overflow
}

int magnitude_demo_mended(void) {
    int (*f)(int) = magnitude;
    return f(INT_MIN + 1);
}

/* Minimum over minus one. */
int flip(int invert) {
    int table[2] = { INT_MIN, 5 };
    int sign = invert ? -1 : 1;
    return table[0] / sign; // expect: signed-overflow
}

int flip_mended(int invert) {
    int table[2] = { -INT_MAX, 5 };
    int sign = invert ? -1 : 1;
    return table[0] / sign;
}

/* Rand doubled. */
int doubled(void) {
    int r = rand();
    return r * 2; // expect: signed-overflow
}

int doubled_mended(void) {
    int r = rand();
    if (r > INT_MAX / 2)
        return INT_MAX;
    return r * 2;
}

/* Retention days in milliseconds. */
static int retention_days(int archive) { return archive ? 90 : 7; }

long long retention_ms(int archive) {
    return retention_days(archive) * 24 * 60 * 60 * 1000; // expect: signed-overflow
}

long long retention_ms_mended(int archive) {
    return retention_days(archive) * 24LL * 60 * 60 * 1000;
}

/* Struct member underflows. */
struct account { int64_t balance; int64_t fee; };

int64_t debit(void) {
    struct account a = { INT64_MIN + 1, 2 };
    return a.balance - a.fee; // expect: signed-overflow
}

int64_t debit_mended(void) {
    struct account a = { INT64_MIN + 2, 2 };
    return a.balance - a.fee;
}
