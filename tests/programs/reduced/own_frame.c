/* Interpreters measure the stack by a function's own frame, and loggers note where they were called from. */
#include <stdint.h>
#include <stdio.h>

__attribute__((noinline)) static uintptr_t frame_at_depth(int depth) {
    volatile char room[100] = {0};
    return (depth ? frame_at_depth(depth - 1) : (uintptr_t)__builtin_frame_address(0)) + (uintptr_t)room[0];
}

__attribute__((noinline)) static uintptr_t call_site(void) {
    return (uintptr_t)__builtin_return_address(0);
}

int main(void) {
    uintptr_t used = frame_at_depth(0) - frame_at_depth(10);
    uintptr_t first = call_site();
    uintptr_t second = call_site();
    printf("%d %d %d\n", used > 1000 && used < 10000, first != second, first - (uintptr_t)main < 10000);
    return 0;
}
