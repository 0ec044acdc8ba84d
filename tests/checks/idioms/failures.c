/* Which failed allocations reach which code. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *allocate_array(size_t count, size_t size) {
    void *items = malloc(count * size);
    if (!items && count * size != 0)
        abort();
    return items;
}

int *only_an_empty_request_gives_null(const size_t *count) {
    int *items = allocate_array(*count + 1, sizeof *items);
    for (size_t n = 0; n < count[1]; n++)
        items[n] = 0;
    return items;
}

void (*on_panic)(const char *message);

static void give_up(const char *message) {
    if (on_panic)
        on_panic(message);
    else
        exit(2);
}

static void *allocate_or_panic(size_t size) {
    void *block = malloc(size);
    if (!block)
        give_up("out of memory");
    return block;
}

int *a_panic_hook_does_not_return(void) {
    int *number = allocate_or_panic(sizeof *number);
    *number = 0;
    return number;
}

int code_after_another_call_is_analysed(int *number) {
    give_up("a test of the hook");
    free(number);
    return *number; // expect: use-after-free
}

int is_ready(void);

static void fill_when_ready(char *text) {
    if (is_ready())
        *text = 0;
}

static void fill_if_given(char *text) {
    if (is_ready() && text)
        *text = 0;
}

char *the_callee_needs_the_block(void) {
    char *text = malloc(8);
    fill_when_ready(text); // expect: unchecked-null-result
    return text;
}

char *the_callee_tests_the_block(void) {
    char *text = malloc(8);
    fill_if_given(text);
    return text;
}

struct buffer {
    char *bytes;
    size_t size;
};

void an_unchecked_resize_is_one_finding(struct buffer *buffer, const char *more, size_t size) {
    buffer->bytes = realloc(buffer->bytes, buffer->size + size);
    memcpy(buffer->bytes + buffer->size, more, size); // expect: unchecked-null-result
}

void gives_up_the_old_block(struct buffer *buffer, size_t size) {
    char *bytes = realloc(buffer->bytes, size);
    if (!bytes && buffer->bytes)
        free(buffer->bytes);
    buffer->bytes = bytes;
}

int resizes_one_of_several(struct buffer *buffers, int index, size_t size) {
    char *bytes = realloc(buffers[index].bytes, size);
    if (!bytes)
        return -1;
    buffers[index].bytes = bytes;
    return 0;
}

static void *allocate_items(size_t count, size_t size) {
    if (count == 0 || size == 0)
        return malloc(1);
    return malloc(count * size);
}

struct buffer *one_byte_stands_in_for_no_items(const size_t *count) {
    return allocate_items(*count, sizeof(struct buffer));
}

static void run_abort(void) {
    if (on_panic)
        on_panic("abort");
    else
        abort();
}

static void stop(const char *message) {
    puts(message);
    run_abort();
}

int the_name_says_that_the_hook_does_not_return(int *number) {
    if (!number)
        stop("no number");
    return *number;
}
