/* Static data with relocations, and each kind of linkage. */
#include <stdio.h>
#include <stdlib.h>

struct node { const char *name; const struct node *next; int (*act)(const char *); int *cell; };

static int cells[10] = {[3] = 3, [9] = 9};
static const struct node last = {"la\"st\\\n" + 1, NULL, puts, &cells[9]};
const struct node first = {"first", &last, atoi, cells + 3};
static long as_number = (long)&cells[1];
char huge[1 << 22];

extern int absent(void) __attribute__((weak));
__attribute__((weak)) int replaceable(void) { return 1; }
int target(void) { return 2; }
int another_name(void) __attribute__((alias("target")));
int with$dollar = 3, größe = 4;
static int rax = 5;

extern inline __attribute__((gnu_inline, always_inline)) int only_inline(int n) { return n + 1; }
inline int also_external(int n) { return n + 2; }
extern int also_external(int n);

__attribute__((constructor)) static void before(void) { puts("before"); }
__attribute__((destructor)) static void after(void) { puts("after"); }

int main(void) {
    int (*pointer)(int) = also_external;
    huge[sizeof huge - 1] = 1;
    first.next->act(first.next->name);
    printf("%d %d %d %d\n", first.act("12"), *first.cell, *last.cell, as_number == (long)(cells + 1));
    printf("%d %d %d %d\n", absent ? absent() : -1, replaceable(), another_name(), with$dollar + größe + rax++);
    printf("%d %d %d\n", only_inline(1), pointer(1), huge[sizeof huge - 1] + huge[5]);
    return 0;
}
