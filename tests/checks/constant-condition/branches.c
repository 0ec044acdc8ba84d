/* Conditions that an earlier branch decides. */
#include <stdlib.h>

void act(int);
int fetch(void);

void either(int kind) {
    if (kind != 1 || kind != 2) // expect: constant-condition
        act(0);
}

void both(int kind, int size) {
    if (kind == 1 && kind == 2) // expect: constant-condition
        act(0);
    if (size < 0 && size > 100) // expect: constant-condition
        act(1);
    if (size > 0 || size < 100) // expect: constant-condition
        act(2);
}

void doubled(const int *left, const int *right) {
    if (left && left) // expect: constant-condition
        act(right != NULL);
}

void repeated_arm(int kind) {
    if (kind == 1)
        act(1);
    else if (kind == 2)
        act(2);
    else if (kind == 1) // expect: constant-condition
        act(3);
}

void arms_in_the_wrong_order(int load) {
    if (load > 50)
        act(1);
    else if (load > 90) // expect: constant-condition
        act(2);
}

#define LOW 10
#define HIGH 90

void named_bounds_joined_wrongly(int load) {
    if (load > LOW || load < HIGH) // expect: constant-condition
        act(1);
}

void nested(int size, int limit) {
    if (size > 10) {
        if (size > 5) // expect: constant-condition
            act(1);
    }
    if (size < limit) {
        act(2);
        if (size >= limit) // expect: constant-condition
            act(3);
    }
}

int stale_failure(void) {
    int status = fetch();
    if (status < 0)
        return -1;
    fetch();
    if (status < 0) // expect: constant-condition
        abort();
    return 0;
}

void stale_success(void) {
    int status = fetch();
    if (status != 0)
        return;
    fetch();
    if (status == 0) // expect: constant-condition
        act(1);
}

int wrong_variable(const int *first, const int *second) {
    if (!first)
        return -1;
    if (!first) // expect: constant-condition
        return -2;
    return second != NULL;
}

void cleared_bit(unsigned flags) {
    flags &= ~4U;
    if (flags & 4) // expect: constant-condition
        act(0);
}

void reported_once(int size) {
    if (size > 0)
        return;
    if (size > 1) // expect: constant-condition
        act(1);
    if (size > 2)
        act(2);
}
