/* Work after control has left. */
#include <stdlib.h>

void act(int);
int fetch(void);

static void fail(void) {
    act(-1);
    exit(1);
}

int after_return(int *count) {
    return 0;
    ++*count; // expect: unreachable-code
    act(1);
}

int after_doubled_goto(void) {
    int error;
    if ((error = fetch()) != 0)
        goto out;
        goto out;
    error = fetch(); // expect: unreachable-code
out:
    return error;
}

void after_break_and_continue(int count) {
    for (int i = 0; i < count; i++) {
        if (fetch()) {
            continue;
            act(1); // expect: unreachable-code
        }
        if (fetch()) {
            break;
            act(2); // expect: unreachable-code
        }
    }
}

int after_both_arms(int a) {
    if (a)
        return 1;
    else
        return 2;
    act(a); // expect: unreachable-code
}

void after_a_function_that_never_returns(void) {
    fail();
    act(0); // expect: unreachable-code
}

void after_an_endless_loop(void) {
    while (1)
        act(0);
    act(1); // expect: unreachable-code
}

void after_an_endless_for(void) {
    for (;;)
        act(0);
    act(1); // expect: unreachable-code
}

void before_the_first_case(int kind) {
    switch (kind) {
        act(0); // expect: unreachable-code
    case 1: act(1);
    }
}

void case_that_the_mask_rules_out(unsigned bits) {
    switch (bits & 3) {
    case 1: act(1); break;
    case 4: act(4); break; // expect: unreachable-code
    }
}

void label_that_nothing_names(void) {
    act(0);
    return;
cleanup:
    act(1); // expect: unreachable-code
}

void step_of_a_loop_that_never_repeats(int count) {
    for (int i = 0; i < count; i++) { // expect: unreachable-code
        act(i);
        return;
    }
}
