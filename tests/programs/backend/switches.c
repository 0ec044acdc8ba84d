/* Jump tables, searches and chains, at the edges of each type, and a threaded interpreter. */
#include <limits.h>
#include <stdio.h>

#define CASE(value) case value: return __COUNTER__;

static int dense(int n) {
    switch (n) { CASE(-3) CASE(-2) CASE(0) CASE(1) CASE(3 ... 6) CASE(9) }
    return -1;
}

static int clustered(long n) {
    switch (n) {
        CASE(LONG_MIN) CASE(-1000) CASE(-999) CASE(-998) CASE(-996) CASE(5) CASE(1L << 32) CASE(LONG_MAX - 4)
        CASE(LONG_MAX - 3) CASE(LONG_MAX - 1) CASE(LONG_MAX) CASE(100 ... 100000)
    }
    return -1;
}

static int high(unsigned n) {
    switch (n) { CASE(0x7ffffffe) CASE(0x7fffffff) CASE(0x80000000) CASE(0x80000001) CASE(0x80000003) }
    return -1;
}

static int wide(__int128 n) {
    switch (n) { CASE(-2) CASE(-1) CASE(0) CASE(1) CASE(2) CASE((__int128)1 << 64) CASE(-((__int128)1 << 90)) CASE(9) }
    return -1;
}

static long interpret(const unsigned char *code) {
    static const void *const handlers[] = {&&stop, &&add, &&swap, &&twice, &&repeat};
    long a = 1, b = 2, rounds = 5;
    const unsigned char *next = code;
    goto *handlers[*next++];
add:
    a += b;
    goto *handlers[*next++];
swap: {
    long old = a;
    a = b, b = old;
    goto *handlers[*next++];
}
twice:
    b *= 2;
    goto *handlers[*next++];
repeat:
    if (--rounds > 0)
        next = code;
    goto *handlers[*next++];
stop:
    return a * 1000 + b;
}

/* Two ways into one loop. */
static int tangled(int n) {
    int total = 0;
    switch (n % 3) {
    case 0: do { total += 1;
    case 2:      total *= 2;
    case 1:      total += n;
            } while ((n -= 3) > 0);
    }
    return total;
}

int main(void) {
    static const long centres[] = {0, -998, 100, 100000, 1L << 31, 1L << 32, LONG_MAX - 2};
    for (unsigned i = 0; i < sizeof centres / sizeof *centres; i++) {
        for (unsigned long offset = -10; offset != 11; offset++) {
            long n = (long)((unsigned long)centres[i] + offset);
            printf("%d %d %d %d %d\n", dense((int)n), clustered(n), high((unsigned)n), wide(n), wide((__int128)n * (1L << 32)));
        }
    }
    printf("%ld %d %d %d\n", interpret((const unsigned char[]){1, 2, 3, 1, 4, 0}), tangled(9), tangled(10), tangled(11));
    return 0;
}
