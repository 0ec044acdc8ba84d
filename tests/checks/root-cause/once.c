/* One root cause gives one finding, at its first use; two causes give two. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct pair { int first, second; };

struct pair *one_unchecked_result(void) {
    struct pair *pair = malloc(sizeof *pair);
    pair->first = 1; // expect: unchecked-null-result
    pair->second = 2;
    return pair;
}

void two_unchecked_results(int **first, int **second) {
    *first = malloc(sizeof **first);
    *second = malloc(sizeof **second);
    **first = 1; // expect: unchecked-null-result
    **second = 2; // expect: unchecked-null-result
}

int one_release(struct pair *pair) {
    free(pair);
    int first = pair->first; // expect: use-after-free
    return first ^ pair->second;
}

int one_unset_variable(int flag) {
    int value;
    if (flag)
        value = 1;
    int copy = value; // expect: uninitialized-read
    return copy ^ (value >> 1);
}

unsigned one_zero(unsigned total, int flag) {
    unsigned parts = flag ? 4 : 0;
    unsigned each = total / parts; // expect: division-by-zero
    return each + total % parts;
}

void one_length_as_a_size_and_an_index(char *out, const char *from, size_t size) {
    char text[8];
    if (size > 16)
        return;
    memcpy(text, from, size); // expect: out-of-bounds
    text[size] = 0;
    strcpy(out, text);
}

void one_failed_open(const char *path) {
    int fd = open(path, O_WRONLY);
    write(fd, "a", 1); // expect: invalid-handle
    write(fd, "b", 1);
    close(fd);
}

static int faulty(void) {
    int *nothing = NULL;
    return *nothing; // expect: null-dereference
}

int a_callees_own_defect_is_not_its_callers(void) {
    return faulty();
}

static int first_of(const struct pair *pair) {
    return pair->first;
}

int one_caller_passes_null(void) {
    return first_of(NULL); // expect: null-dereference
}

int and_so_does_another(void) {
    return first_of(NULL); // expect: null-dereference
}

unsigned a_dead_store_silences_nothing(unsigned total) {
    unsigned parts = 0;
    unsigned each = total / parts; // expect: dead-store, division-by-zero
    each = total;
    return each;
}

struct table { int *cells; };

static void table_open(struct table *table, int count) {
    table->cells = calloc(8, sizeof *table->cells);
    for (int n = 0; n < count; n++)
        table->cells[n & 7] = n; // expect: unchecked-null-result
}

int one_failure_is_reported_in_the_callee_alone(struct table *table, int count) {
    table_open(table, count);
    return table->cells[0];
}
