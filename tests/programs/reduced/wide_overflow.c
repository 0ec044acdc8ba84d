/* Arithmetic that reports overflow, where an operand or the result has 128 bits. */
#include <stdio.h>

typedef __int128 i128;
typedef unsigned __int128 u128;

#define ONE ((u128)1)
static const u128 values[] = {0, 1, 2, 3, -ONE, -ONE - 1, ONE << 63, -(ONE << 63), ONE << 64, -(ONE << 64),
                              (ONE << 64) - 1, (ONE << 64) + 1, ONE << 126, ONE << 127, (ONE << 127) - 1, -ONE / 3};

#define TRY(operation, A, B, R)                                                   \
    do {                                                                          \
        R result;                                                                 \
        int overflows = __builtin_##operation##_overflow((A)a, (B)b, &result);    \
        printf("%d%02x", overflows, (unsigned)((u128)result % 251));              \
    } while (0)
#define OPERATIONS(A, B, R) TRY(add, A, B, R); TRY(sub, A, B, R); TRY(mul, A, B, R)
#define RESULTS(A, B) OPERATIONS(A, B, i128); OPERATIONS(A, B, u128); OPERATIONS(A, B, long); OPERATIONS(A, B, unsigned)

static void try_all(u128 a, u128 b) {
    RESULTS(i128, i128);
    RESULTS(i128, u128);
    RESULTS(u128, i128);
    RESULTS(u128, u128);
    RESULTS(long, unsigned long);
    putchar('\n');
}

int main(void) {
    for (int n = 0; n < 256; n++)
        try_all(values[n / 16], values[n % 16]);
    return 0;
}
