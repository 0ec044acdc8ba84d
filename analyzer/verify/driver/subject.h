/* The function under test, as the tables and the code that harness.c writes describe it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    OPAQUE,
    BOOLEAN,
    CHARACTER,
    SIGNED,
    UNSIGNED,
    FLOATING,
    POINTER,
    CALLBACK,
    ARRAY,
    RECORD
} Kind;

typedef struct Shape Shape;

typedef struct {
    const char *name;
    const Shape *shape;
    size_t bit_offset, bit_width; /* The width is 0 but for a bit-field. */
} Member;

struct Shape {
    Kind kind;
    size_t size;
    bool is_restricted;
    const Shape *element; /* Of a pointer or an array. */
    const Member *members;
    size_t count; /* Of members or elements. */
};

typedef struct {
    const Shape *result;
    const Member *parameters, *globals;
    size_t parameter_count, global_count;
} Subject;

/* All that the driver shares with the code under test has a name that the code will not have. */
extern const Subject subject __asm__("ssalint_subject");
void ssalint_call(void **arguments, void *result);
void ssalint_list_globals(void **addresses);
