/* Constructs that the front end finds in libclang's print of a function, in awkward places. */
#include <stdatomic.h>
#include <stdio.h>

static int one(void) { return 1; }
static int two(void) { return 2; }

#define KIND(x) _Generic((x), int: one, default: two)()
#define WHILE_BELOW(i, n) for (; i < n;)
#define LARGER(x, y) ({ __label__ done; int r = x; if (r > y) goto done; r = y; done: r; })

static int local_types(void) {
    struct point { int x; long y; } point = {1, 2};
    enum { FIRST, SECOND } which = SECOND;
    typedef struct { float real; } Box;
    Box box = {1};
    struct { int a; } left = {1}, right = {2};
    return KIND(point.x) + 3 * KIND(point.y) + 9 * KIND(FIRST) + 27 * KIND(box.real) + which + left.a + right.a;
}

static int local_labels(int n) {
    return LARGER(n, 2) + LARGER(3, n) + KIND(n);
}

static int loops_in_types(int n) {
    int i = 0;
    char bytes[({ int k = 0; WHILE_BELOW(k, n) k++; k + 1; })];
    __typeof__(({ int k = 0; WHILE_BELOW(k, n) k++; k; })) first = 1, second = 2;
    WHILE_BELOW(i, 3) i++;
    return (int)sizeof bytes + first + second + i;
}

static int loops_in_atomic_operands(int n) {
    atomic_int sum = 0;
    int i = 0;
    atomic_fetch_add_explicit(&sum, ({ WHILE_BELOW(i, n) i++; i; }), ({ int k; for (k = 5;;) break; k; }));
    return sum + i;
}

int main(void) {
    printf("%d %d %d %d\n", local_types(), local_labels(4), loops_in_types(3), loops_in_atomic_operands(3));
    return 0;
}
