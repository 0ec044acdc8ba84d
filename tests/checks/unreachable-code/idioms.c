/* Code that cannot run, and is not meant to. */
#include <assert.h>
#include <stdlib.h>

#define FAIL_UNSUPPORTED() return -1
#define ENABLED 0

void act(int);

static int serve(void) {
    for (;;)
        act(0);
}

int spare_jumps(int kind) {
    switch (kind) {
    case 1:
        return 1;
        break;
    case 2:
        exit(1);
        return 2;
    default:
        abort();
        break;
    }
    return 0;
}

int not_reached(unsigned bits) {
    switch (bits & 1) {
    case 0: return 1;
    case 1: return 2;
    default: abort();
    }
    assert(0);
}

void turned_off(void) {
    if (0)
        act(1);
    if (ENABLED)
        act(2);
    do {
        act(3);
    } while (0);
    if (sizeof(long) > 2)
        return;
    act(4);
}

int ended_by_the_build(void) {
#ifndef FEATURE
    return 0;
#endif
    act(1);
    return 1;
}

int ended_by_a_macro(void) {
    FAIL_UNSUPPORTED();
    act(1);
    return 0;
}

int result_of_an_endless_call(void) {
    int status;
    status = serve();
    return status;
}

void after_a_failed_assertion(void) {
    assert(0);
    act(1);
}

int set_to_quiet_a_compiler(int kind) {
    int size;
    if (kind == 1) {
        size = 4;
    } else {
        exit(1);
        size = 0;
    }
    return size;
}
