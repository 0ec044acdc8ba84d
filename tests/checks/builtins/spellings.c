/* The compiler's spellings of library functions, and its hints. */
#include <stddef.h>

void copy(const char *from) {
    char bytes[8];
    __builtin_memcpy(bytes, from, 8);
    __builtin_memcpy(bytes, from, 9); // expect: out-of-bounds
}

void checked_copy(const char *from) {
    char bytes[8];
    __builtin___memcpy_chk(bytes, from, 8, __builtin_object_size(bytes, 0));
    __builtin___memcpy_chk(bytes, from, 9, __builtin_object_size(bytes, 0)); // expect: out-of-bounds
}

void checked_string_copy(void) {
    char text[4];
    __builtin___strcpy_chk(text, "abc", sizeof text);
    __builtin___strcpy_chk(text, "abcd", sizeof text); // expect: out-of-bounds
}

void checked_format(void) {
    char text[4];
    __builtin___sprintf_chk(text, 1, sizeof text, "%s", "abc");
    __builtin___sprintf_chk(text, 1, sizeof text, "%s", "abcd"); // expect: out-of-bounds
}

size_t length(void) {
    const char *text = NULL;
    return __builtin_strlen(text); // expect: null-dereference
}

void allocation(void) {
    char *block = __builtin_malloc(8);
    __builtin_free(block);
    __builtin_free(block); // expect: double-free
}

void stack_allocation(void) {
    char *bytes = __builtin_alloca(8);
    bytes[7] = 0;
    bytes[8] = 0; // expect: out-of-bounds
}

int a_hint_keeps_the_test(int *safe, int *unsafe) {
    if (__builtin_expect(!safe, 0))
        return 0;
    if (__builtin_expect(!unsafe, 0))
        *safe = 0;
    return *unsafe; // expect: null-dereference
}

int the_path_ends(int *first, int *second, int *third) {
    if (!first)
        __builtin_unreachable();
    if (!second)
        __builtin_trap();
    if (!third)
        __builtin_abort();
    return *first ^ *second ^ *third;
}

int checked_arithmetic_sets_its_result(int left, int right) {
    int sum;
    return __builtin_add_overflow(left, right, &sum) ? 0 : sum;
}
