/* The C types through which a function is reached: its parameters, its result and its file's variables. The
 * IR keeps too little of them to make up arguments. */
#pragma once

#include "analyzer/frontend/frontend.h"

/* clang-format off */
#define SHAPE_KINDS(X) \
    X(OPAQUE) /* void, or a type that is incomplete or has no model */ \
    X(BOOLEAN) X(CHARACTER) X(SIGNED) X(UNSIGNED) X(FLOATING) X(POINTER) \
    X(CALLBACK) /* a pointer to a function whose result, if any, is an integer or a pointer */ \
    X(ARRAY) X(RECORD)
/* clang-format on */

#define SHAPE_ENUMERATOR(name) SHAPE_##name,
typedef enum { SHAPE_KINDS(SHAPE_ENUMERATOR) } ShapeKind;

typedef struct {
    const char *name;
    uint32_t shape;
    uint64_t bit_offset;
    uint32_t bit_width;   /* 0 but for a bit-field. */
    const char *spelling; /* Of a parameter's type; NULL if `void *` converts to it. */
} ShapeMember;

typedef VECTOR(ShapeMember) ShapeMembers;

/* A union is a record of its largest member, and a complex number an array of two. */
typedef struct {
    ShapeKind kind;
    uint64_t size;
    bool is_restricted;
    uint32_t element; /* Of a pointer or an array. */
    uint64_t count;   /* Of an array. */
    ShapeMembers members;
} Shape;

typedef struct Interface {
    VECTOR(Shape) shapes; /* The first is opaque. */
    uint32_t result;
    ShapeMembers parameters, globals;
} Interface;

struct Parse;

/* For the front end itself; others ask through FrontendRequest.described_function. */
Interface *interface_read(const struct Parse *parse, Arena *arena);
