/* More live values than registers: across calls, divisions and shifts, in addresses, and in phis that rotate. */
#include <stdio.h>

#define EACH(X) X(0, 1) X(1, 2) X(2, 3) X(3, 4) X(4, 5) X(5, 6) X(6, 7) X(7, 8) X(8, 9) X(9, 10) X(10, 11) \
    X(11, 12) X(12, 13) X(13, 14) X(14, 15) X(15, 16) X(16, 17) X(17, 18) X(18, 19)

static unsigned long cells[64];

static unsigned long touch(unsigned long value) {
    return cells[value % 64] += value;
}

#define DECLARE(n, next) unsigned long a##n = seed + n, *p##n = cells + (seed + n) % 32; double d##n = seed * .5 + n; \
    long double e##n = seed - n;
#define MIX(n, next) a##n += a##next / (a##n % 13 + 1) + (a##next << (a##n & 31)); p##n[a##next & 31] ^= a##n; \
    d##n = d##n * .5 + d##next; if (a##n % 5 == 0) a##n ^= touch(a##next);
#define ROTATE(n, next) a##n = a##next, p##n = p##next, d##n = d##next, e##n = e##next;
#define SHOW(n, next) printf("%lx %lx %a %Lg\n", a##n, *p##n, d##n, e##n);

static void run(unsigned seed, int rounds) {
    EACH(DECLARE) DECLARE(19, 0)
    for (int round = 0; round < rounds; round++) {
        if (round % 3 == 0) {
            EACH(MIX)
        }
        unsigned long a = a0, *p = p0;
        double d = d0;
        long double e = e0;
        EACH(ROTATE)
        a19 = a, p19 = p, d19 = d, e19 = e;
    }
    EACH(SHOW)
}

int main(int argc, char **argv) {
    (void)argv;
    run((unsigned)argc, 50);
    run((unsigned)argc * 77, 0);
    return 0;
}
