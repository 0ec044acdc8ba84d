/* A defect that takes certain arguments is none where every caller rules them out. */
#include <stdlib.h>

void consume(int value);
void schedule(int (*task)(int, int));

static int copy_in_mode(int size, int is_checked) {
    char *buffer = malloc(size);
    if (is_checked && size > 64)
        return -1;
    free(buffer);
    return 0;
}

static int copy_through(int size, int is_checked) {
    return copy_in_mode(size, is_checked);
}

int never_asks_for_the_check(int size) {
    return copy_through(size, 0) + copy_in_mode(size + 1, 0);
}

static int copy_as_asked(int size, int is_checked) {
    char *buffer = malloc(size);
    if (is_checked && size > 64)
        return -1; // expect: memory-leak
    free(buffer);
    return 0;
}

static int pass_the_mode_on(int size, int is_checked) {
    return copy_as_asked(size, is_checked);
}

int one_caller_asks_for_it(int size) {
    return copy_as_asked(size, 0) + pass_the_mode_on(size, 1);
}

static int copy_as_a_task(int size, int is_checked) {
    char *buffer = malloc(size);
    if (is_checked && size > 64)
        return -1; // expect: memory-leak
    free(buffer);
    return 0;
}

int unseen_callers_may_ask_for_it(int size) {
    schedule(copy_as_a_task);
    return copy_as_a_task(size, 0);
}

static int copy_again(int size, int is_checked) {
    char *buffer = malloc(size);
    if (is_checked && size > 64)
        return -1; // expect: memory-leak
    free(buffer);
    return size > 1 ? copy_again(size / 2, 1) : 0;
}

int the_function_itself_asks_for_it(int size) {
    return copy_again(size, 0);
}

struct reader {
    int mode;
};

static void read_in_mode(const struct reader *reader) {
    int step;
    if (reader->mode == 1)
        step = 2;
    consume(step);
}

void sets_the_mode_first(void) {
    struct reader reader = {.mode = 1};
    read_in_mode(&reader);
}
