/* A weak reference is static, and yet its address can be null. */
#include <stdio.h>

extern int declared_only(void);
static int defined_here(void) { return 7; }

static int absent(void) __attribute__((weakref("nowhere")));
static int also_absent(void) __attribute__((weakref, alias("declared_only")));
static int present(void) __attribute__((weakref("defined_here")));
static int print_line(const char *) __attribute__((weakref("puts")));

int main(void) {
    printf("%d %d %d\n", absent ? absent() : -1, also_absent ? also_absent() : -1, present ? present() : -1);
    return print_line && print_line("found") < 0;
}
