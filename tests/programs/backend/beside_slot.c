/* An address that counts back from the end of an array differs only by its index from the slot of the first
 * spilled value, which lies just behind the array. */
#include <stdio.h>

static long step(long value) {
    return value * 3 % 101;
}

static long run(long base, long back) {
    long cells[2] = {step(base), step(back)};
    const long *end = cells + 2;
    long sum = base + end[back];
    long a = 1, b = 2, c = 3, d = 4, e = 5, f = 6;
    while (step(a + b + c + d + e + f) > 20)
        a += b, b += c, c += d, d += e, e += f, f += a;
    return sum;
}

int main(int argc, char **argv) {
    (void)argv;
    printf("%ld\n", run(argc * 1000, -argc));
    return 0;
}
