/* Memory that is allocated piece by piece and dropped whole, and growable arrays inside it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);

/* Returns zeroed memory that is aligned for any type. */
void *arena_allocate(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
const char *arena_string(Arena *arena, const char *text);
const char *arena_printf(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (size_t)(count)))

/* A typed array that is empty when zeroed. Growth moves the items, so hold indices, not pointers. */
#define VECTOR(Type) struct { Type *items; uint32_t count, capacity; }

/* Appends an item, which is evaluated after any growth and so must not push to the same vector. */
#define VECTOR_PUSH(arena, vector, ...) \
    do { \
        if ((vector).count == (vector).capacity) \
            (vector).items = arena_grow(arena, (vector).items, &(vector).capacity, sizeof(__typeof__(*(vector).items))); \
        (vector).items[(vector).count] = (__VA_ARGS__); \
        (vector).count++; \
    } while (0)

/* Replaces the vector by one of `length` zeroed items. */
#define VECTOR_ALLOCATE(arena, vector, length) \
    do { \
        (vector).count = (vector).capacity = (length); \
        (vector).items = ARENA_ARRAY(arena, __typeof__(*(vector).items), (vector).count); \
    } while (0)

/* Returns a copy of the full array `items` with more room, and updates `capacity`. */
void *arena_grow(Arena *arena, const void *items, uint32_t *capacity, size_t item_size);

/* The index at which the last `most` of `count` items start, for a backward search with a bound. */
static inline uint32_t start_of_last(uint32_t most, uint32_t count) {
    return count > most ? count - most : 0;
}
