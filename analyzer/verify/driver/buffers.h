/* The memory that pointer arguments lead to, which the function may free or move. */
#pragma once

#include "analyzer/verify/driver/subject.h"

#include <stdlib.h>
#include <string.h>

enum { BUFFER_LIMIT = 64, ALIGNMENT = 64 };

typedef struct {
    unsigned char *start;
    const Shape *element;
    size_t count;
    bool is_shareable, is_freed;
} Buffer;

/* Static, because the wrappers of free and realloc need them. */
static Buffer buffers[BUFFER_LIMIT];
static size_t buffer_count;

static void *allocate(size_t size) {
    void *bytes = NULL;
    if (posix_memalign(&bytes, ALIGNMENT, size > 0 ? size : 1) != 0)
        abort();
    return memset(bytes, 0, size);
}

void __real_free(void *pointer);
void *__real_realloc(void *pointer, size_t size);
void __wrap_free(void *pointer);
void *__wrap_realloc(void *pointer, size_t size);

static Buffer *buffer_at(const void *pointer) {
    for (size_t n = 0; n < buffer_count; n++)
        if (buffers[n].start == pointer)
            return &buffers[n];
    return NULL;
}

/* A buffer's address must not come back. The sanitizer, which needs to see the release, holds it back
 * itself. */
void __wrap_free(void *pointer) {
    Buffer *buffer = buffer_at(pointer);
    if (buffer)
        buffer->is_freed = true;
#ifndef SANITIZED
    if (buffer)
        return;
#endif
    __real_free(pointer);
}

void *__wrap_realloc(void *pointer, size_t size) {
    const Buffer *buffer = buffer_at(pointer);
    if (!buffer)
        return __real_realloc(pointer, size);
    size_t old_size = buffer->count * buffer->element->size;
    void *moved = memcpy(allocate(size), pointer, size < old_size ? size : old_size);
    __wrap_free(pointer);
    return moved;
}
