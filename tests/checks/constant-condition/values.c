/* Conditions that assignments, types and arithmetic decide. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum mode { READ = 1, WRITE = 2, APPEND = 4 };
enum { LIMIT = 50 };
#define READY 0x10

struct device { char name[8]; unsigned flags; int state; unsigned level : 2; };

void act(int);
int fetch(void);

int folded(void) {
    int x = 5;
    x = x - 3;
    if (x < 3) // expect: constant-condition
        return 1;
    else
        return 2;
}

void never_entered(void) {
    int h = 20;
    while (h > 50) { // expect: constant-condition
        act(h);
        h--;
    }
}

void named_bound(void) {
    for (int i = LIMIT; i < 10; i++) // expect: constant-condition
        act(i);
}

void unsigned_result(void) {
    size_t count = (size_t)fetch();
    if (count < 0) // expect: constant-condition
        act(0);
}

void unsigned_guard(unsigned count) {
    if (count >= 0) // expect: constant-condition
        act(0);
}

void narrow_character(FILE *file) {
    unsigned char c = (unsigned char)fgetc(file);
    if (c == EOF) // expect: constant-condition
        act(0);
}

void wrong_operators(const struct device *device, int mode, int count) {
    if (device->flags | READY) // expect: constant-condition
        act(1);
    if ((device->flags & READY) == 1) // expect: constant-condition
        act(2);
    if (device->flags && READY) // expect: constant-condition
        act(3);
    if (mode == READ || WRITE) // expect: constant-condition
        act(4);
    if (!mode == APPEND) // expect: constant-condition
        act(5);
    if (0 < count < 10) // expect: constant-condition
        act(6);
    if (count % 4 == 4) // expect: constant-condition
        act(7);
    if (device->level > 3) // expect: constant-condition
        act(8);
}

void assigned(struct device *device) {
    if (device->state = 2) // expect: constant-condition
        act(1);
}

void addresses(const struct device *device, struct device *other) {
    char line[8];
    if (line) // expect: constant-condition
        act(0);
    if (&other->flags == NULL) // expect: constant-condition
        act(1);
    if (device->name[0])
        act(2);
}

bool compared_with_itself(const struct device *left, const struct device *right) {
    if (left->flags != right->flags)
        return false;
    return left->state == left->state; // expect: constant-condition
}

void stored_field(struct device *device) {
    device->state = 0;
    if (device->state > 0) // expect: constant-condition
        act(1);
}

int flag_never_set(const int *items, int count) {
    bool found = false;
    for (int i = 0; i < count; i++)
        if (items[i] == 0)
            break;
    return found ? 1 : -1; // expect: constant-condition
}

void beyond_the_loop(void) {
    for (int i = 0; i < 8; i++) {
        act(i);
        if (i == 8) // expect: constant-condition
            act(-1);
    }
}

void fixed_switch(void) {
    int state = 1;
    switch (state) { // expect: constant-condition
    case 1: act(1); break;
    case 2: act(2); break;
    }
}

void changed_by_a_call(struct device *device) {
    device->state = 0;
    act(0);
    if (device->state > 0)
        act(1);
}

void changed_through_another_pointer(int *first, int *second) {
    *first = 1;
    *second = 2;
    if (*first == 2)
        act(0);
}

void changed_by_hardware(volatile uint32_t *status) {
    *status = 0;
    if (*status)
        act(0);
}

bool is_nan(double value) {
    return value != value;
}
