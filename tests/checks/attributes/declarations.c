/* What attributes say about functions that have neither a body nor a model. */
#include <stddef.h>
#include <stdlib.h>

void second_needed(const char *optional, const char *needed) __attribute__((nonnull(2)));
void all_needed(const char *first, int count, const char *last) __attribute__((__nonnull__));
void marked_parameter(const char *optional, const char *needed __attribute__((nonnull)));

void nonnull_by_position(void) {
    second_needed(NULL, "");
    second_needed("", NULL); // expect: null-dereference
}

void nonnull_without_positions(void) {
    all_needed("", 0, "");
    all_needed("", 0, NULL); // expect: null-dereference
}

void nonnull_on_a_parameter(void) {
    marked_parameter(NULL, "");
    marked_parameter("", NULL); // expect: null-dereference
}

void nonnull_needs_a_checked_result(void) {
    second_needed(getenv("A"), "");
    second_needed("", getenv("B")); // expect: unchecked-null-result
}

void *take(int pool, size_t size) __attribute__((alloc_size(2)));
void *take_many(size_t count, size_t size) __attribute__((alloc_size(1, 2)));
void *take_unsized(size_t size);

void alloc_size_of_one_argument(void) {
    char *bytes = take(100, 8);
    if (!bytes)
        return;
    bytes[7] = 0;
    bytes[8] = 0; // expect: out-of-bounds
}

void alloc_size_of_a_product(size_t count) {
    int *cells = take_many(count, sizeof *cells);
    if (cells)
        cells[count] = 0; // expect: out-of-bounds
}

long *alloc_size_for_a_type(void) {
    long *number = take(0, 2); // expect: allocation-size
    if (number)
        *number = 0;
    return number;
}

void no_size_without_the_attribute(void) {
    char *bytes = take_unsized(8);
    if (bytes)
        bytes[8] = 0;
}

void die(void) __attribute__((noreturn));
_Noreturn void give_up(void);
void complain(void);

static void die_indirectly(void) {
    die();
}

int noreturn_ends_the_path(int *first, int *second, int *third) {
    if (!first)
        die();
    if (!second)
        give_up();
    if (!third)
        die_indirectly();
    return *first ^ *second ^ *third;
}

int other_functions_return(int *value) {
    if (!value)
        complain();
    return *value; // expect: null-dereference
}

void report(const char *format, ...) __attribute__((format(printf, 1, 2)));

void format_reads_strings_only(char *name) {
    free(name);
    report("%p", (void *)name);
    report("%s", name); // expect: use-after-free
}
