/* Small pieces come from chunks of one size, and a large piece gets a chunk of its own. */
#include "ir/core/arena.h"

#include <glib.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* To AddressSanitizer a chunk is one object, so it is told of the pieces, which get a gap between them. */
#ifdef SSALINT_SANITIZE
#include <sanitizer/asan_interface.h>
enum { GAP_SIZE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP_SIZE = 0 };
#endif

enum { CHUNK_SIZE = 64 * 1024, FIRST_CAPACITY = 4 };

typedef struct Chunk {
    struct Chunk *previous;
    alignas(max_align_t) char bytes[];
} Chunk;

struct Arena {
    Chunk *chunks;
    char *next;
    size_t room;
};

static char *add_chunk(Arena *arena, size_t size) {
    Chunk *chunk = g_malloc(sizeof *chunk + size);
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    return chunk->bytes;
}

static void *reserve(Arena *arena, size_t size) {
    if (size > CHUNK_SIZE / 4)
        return add_chunk(arena, size);
    size_t taken = (size + GAP_SIZE + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (taken >= arena->room) {
        arena->next = add_chunk(arena, CHUNK_SIZE);
        arena->room = CHUNK_SIZE;
        ASAN_POISON_MEMORY_REGION(arena->next, CHUNK_SIZE);
    }
    char *piece = arena->next;
    arena->next += taken;
    arena->room -= taken;
    ASAN_UNPOISON_MEMORY_REGION(piece, size);
    return piece;
}

Arena *arena_new(void) {
    return g_new0(Arena, 1);
}

void arena_free(Arena *arena) {
    for (Chunk *chunk = arena->chunks, *previous; chunk; chunk = previous) {
        previous = chunk->previous;
        g_free(chunk);
    }
    g_free(arena);
}

void *arena_allocate(Arena *arena, size_t size) {
    return memset(reserve(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = reserve(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

const char *arena_string(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text) + 1);
}

const char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_string(arena, text);
}

void *arena_grow(Arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
    size_t used = *capacity * item_size;
    *capacity = *capacity ? 2 * *capacity : FIRST_CAPACITY;
    void *larger = reserve(arena, *capacity * item_size);
    return used ? memcpy(larger, items, used) : larger;
}
