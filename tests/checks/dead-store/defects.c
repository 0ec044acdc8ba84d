/* Values that nothing reads. */
#include <errno.h>

struct point { int x, y, z; };

int g(int);
void act(int);

int overwritten(int a) {
    int y;
    y = a * 3; // expect: dead-store
    y = g(a);
    return y;
}

int overwritten_initializer(int a) {
    int status = g(a); // expect: dead-store
    status = g(a + 1);
    return status;
}

int overwritten_on_both_arms(int a) {
    int size = a + 1; // expect: dead-store
    if (a > 0)
        size = g(1);
    else
        size = g(2);
    return size;
}

int only_the_last_iteration_is_forgotten(int count) {
    int status = g(0);
    if (status)
        return status;
    for (int i = 0; i < count; i++)
        status = g(i); // expect: dead-store
    return 0;
}

int error_code_dropped(int a) {
    int result = 0;
    if (g(a)) {
        result = -EINVAL; // expect: dead-store
        goto out;
    }
    act(result);
out:
    return 0;
}

void clamps_its_own_copy(int level) {
    if (level > 9)
        level = level / 2; // expect: dead-store
}

int wrong_variable_returned(int a) {
    int scaled = a;
    scaled *= 2; // expect: dead-store
    return a;
}

void steps_the_pointer(int *count) {
    *count++; // expect: dead-store
}

int steps_after_the_return(int count) {
    return count++; // expect: dead-store
}

int missing_break(int kind, struct point *point) {
    int speed = 0;
    switch (kind) {
    case 1:
        speed = 10; // expect: dead-store
    case 2:
        speed = 20;
        break;
    case 3:
        point->x = 0; // expect: dead-store
    case 4:
        point->x = 1;
        break;
    }
    return speed;
}

int missing_else(int fast) {
    int divisor;
    if (fast)
        divisor = 2; // expect: dead-store
    divisor = 8;
    return divisor;
}

void same_field_twice(struct point *point, int a, int b) {
    point->x = a; // expect: dead-store
    point->x = b;
}

void same_field_in_a_row_of_constants(struct point *point) {
    point->x = 1; // expect: dead-store
    point->y = 2;
    point->x = 3;
}

void changes_a_copy(struct point point, int a) {
    point.x = a + 1; // expect: dead-store
}

void resets_a_copy(struct point point) {
    point.y = 0; // expect: dead-store
}

void same_element_twice(int *pair, int a) {
    pair[0] = a >> 8; // expect: dead-store
    pair[0] = a & 255;
}

int hidden_by_a_later_declaration(int a) {
    int total = 0;
    if (a) {
        int total = g(a); // expect: dead-store
    }
    return total;
}
