/* Operands of an empty template share a register by number or by name, and an output may have no input. */
#include <stdio.h>

int main(int argc, char **argv) {
    int first, second, unset;
    __asm__("" : "=r"(first), "=r"(second) : "1"(argc), "0"(argc + 1));
    printf("%d %d\n", first, second);
    __asm__("" : "=a"(first), "=d"(second) : "d"(argc + 2), "a"(argc + 3), "c"(argv));
    __asm__("" : "=r"(unset));
    printf("%d %d %d\n", first, second, unset - unset);
    return 0;
}
