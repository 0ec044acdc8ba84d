/* Allocation wrappers and growing buffers, as large programs write them. */
#include <stdlib.h>
#include <string.h>

static void *allocate(size_t size, int is_gentle) {
    void *block = malloc(size);
    if (!block && !size)
        block = malloc(1);
    if (!block) {
        if (!is_gentle)
            abort();
        return NULL;
    }
    return block;
}

static void *allocate_text(size_t length, int is_gentle) {
    char *text = allocate(length + 1, is_gentle);
    if (text)
        text[length] = '\0';
    return text;
}

char *sure_copy(const char *text, size_t length) {
    return memcpy(allocate_text(length, 0), text, length);
}

char *gentle_copy(const char *text, size_t length) {
    return memcpy(allocate_text(length, 1), text, length); // expect: unchecked-null-result
}

long *sure_pair(size_t count) {
    long *pair = allocate(count * sizeof *pair, 0);
    pair[0] = 1;
    return pair;
}

static void give_up(size_t size) {
    (void)size;
    abort();
}

static void (*on_exhaustion)(size_t) = give_up;

void set_exhaustion_handler(void (*handler)(size_t)) {
    on_exhaustion = handler;
}

static void *hooked(size_t size) {
    void *block = malloc(size);
    if (!block)
        on_exhaustion(size);
    return block;
}

struct flags { unsigned is_open : 1, kind : 3; };

struct flags *new_flags(void) {
    struct flags *flags = hooked(sizeof *flags);
    flags->is_open = 1;
    flags->kind = 2;
    return flags;
}

struct buffer { char *bytes; size_t length, capacity; };

static void reserve(struct buffer *buffer, size_t extra) {
    int is_new = !buffer->capacity;
    size_t needed = buffer->length + extra + 1;
    if (is_new)
        buffer->bytes = NULL;
    if (needed > buffer->capacity) {
        buffer->bytes = realloc(buffer->bytes, needed);
        if (!buffer->bytes)
            abort();
        buffer->capacity = needed;
    }
    if (is_new)
        buffer->bytes[0] = '\0';
}

char *detach(struct buffer *buffer) {
    reserve(buffer, 0);
    buffer->bytes[buffer->length] = '\0';
    return buffer->bytes;
}

static char *preferred_or_default(const char *name) {
    const char *preferred = getenv("PREFERRED");
    if (preferred)
        return strdup(preferred);
    if (name[0] == '\0')
        return NULL;
    return strdup(name);
}

int has_choice(void) {
    if (getenv("PREFERRED"))
        return 1;
    return preferred_or_default("fallback") != NULL; // expect: memory-leak
}
