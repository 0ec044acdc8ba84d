/* Frames that move or are left in unusual ways: alloca, variable-length arrays, alignment and longjmp. */
#include <alloca.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static jmp_buf escape;

static long sum(int a, int b, int c, int d, int e, int f, int g, int h, const char *text) {
    return a + b + c + d + e + f + g + h + (long)strlen(text);
}

static long grow(int count, int b, int c, int d, int e, int f, int on_stack) {
    _Alignas(128) char aligned[3] = "ab";
    char *blocks[8];
    long total = (long)((uintptr_t)aligned % 128);
    for (int n = 0; n < count; n++) {
        blocks[n] = memset(alloca((size_t)n * 7 + 2), 0, (size_t)n * 7 + 2);
        blocks[n][0] = (char)('a' + n);
        total += sum(n, b, c, d, e, f, on_stack, n, blocks[n]);
    }
    for (int n = 0; n < count; n++) {
        _Alignas(64) int row[n + 1];
        row[n] = blocks[n][0];
        total += sum(1, 2, 3, 4, 5, 6, row[n], (int)((uintptr_t)row % 64), aligned);
    }
    return total;
}

static void descend(int depth, int code) {
    char pad[depth + 1];
    pad[depth] = (char)code;
    if (depth == 0)
        longjmp(escape, pad[0]);
    descend(depth - 1, code);
}

/* `start` is dead on the first way through, and wanted again after the jump. */
static int retry(int start) {
    volatile int tries = 0;
    if (setjmp(escape) != 0 && tries == 3)
        return start * 100 + tries;
    int walker = start;
    while (walker < 50)
        walker += 1 + tries;
    tries++;
    descend(walker % 7, walker);
    return -1;
}

int main(int argc, char **argv) {
    (void)argv;
    printf("%ld %d\n", grow(7 + argc, 1, 2, 3, 4, 5, 6), retry(argc + 4));
    return 0;
}
