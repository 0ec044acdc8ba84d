/* GCC's access attribute, on functions that have neither a body nor a model. */
#include <stddef.h>

void fill(char *to, size_t size) __attribute__((access(write_only, 1, 2)));
void show(size_t size, const char *from) __attribute__((access(read_only, 2, 1)));

void access_writes(void) {
    char bytes[8];
    fill(bytes, 8);
    fill(bytes, 9); // expect: out-of-bounds
}

void access_reads(void) {
    char bytes[8] = "";
    show(8, bytes);
    show(9, bytes); // expect: out-of-bounds
}

void access_reads_what_is_unset(void) {
    char filled[8], unset[8];
    fill(filled, 8);
    show(8, filled);
    show(8, unset); // expect: uninitialized-read
}

void access_of_nothing_needs_no_buffer(void) {
    fill(NULL, 0);
}

void marked(char *to, int size) __attribute__((__access__(__write_only__, 1, 2))), unmarked(char *to, int mode);

void access_belongs_to_one_declarator(void) {
    char bytes[8];
    unmarked(bytes, 9);
    marked(bytes, 9); // expect: out-of-bounds
}
