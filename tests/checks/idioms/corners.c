/* Rare forms of what the checks look for, and of what they must leave alone. */
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static int ignore(const char *format, ...) { return format != NULL; }
static void call(int (*function)(const char *, ...), const char *format) { function(format); }

void formats_through_a_pointer(const char *format) {
    call(printf, format);
    call(scanf, format);
    call(ignore, format);
}

static void make_recursive(pthread_mutex_t *mutex) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(mutex, &attributes);
}

void made_recursive_by_a_helper(pthread_mutex_t *mutex) {
    make_recursive(mutex);
    pthread_mutex_lock(mutex);
    pthread_mutex_lock(mutex);
    pthread_mutex_unlock(mutex);
    pthread_mutex_unlock(mutex);
}

int the_least_int_is_negated(void) {
    int least = INT_MIN, divisor = -1;
    return least / divisor; // expect: signed-overflow
}

struct large { long words[8]; };
void remember(const struct large *key);

void passed_as_another_type_and_then_overrun(void) {
    void *block = malloc(4);
    if (!block)
        return;
    remember(block);
    ((char *)block)[10] = 0; // expect: out-of-bounds
    free(block);
}

void signed_and_unsigned_convert_differently(int number) {
    char *block = malloc(1);
    if ((double)number < 0)
        free(block);
    if ((double)(unsigned)number < 0)
        abort();
    free(block); // expect: double-free
}

int open_with_a_bias(const char *path) {
    int fd = open(path, O_RDONLY);
    return fd < 0 ? 0 : fd + 1;
}

unsigned long open_with_a_tag(const char *path) {
    int fd = open(path, O_RDONLY);
    if (fd < 0)
        return 0;
    return ((unsigned long)fd & 0xffffffff) | 1UL << 60;
}

int only_tells_whether_it_opens(const char *path) {
    int fd = open(path, O_RDONLY);
    return (fd >= 0) + 1; // expect: resource-leak
}

void emit(unsigned char byte);

void emits_an_operand_in_parts(const unsigned *operand) {
    if (*operand >= 256) {
        emit(*operand >> 8);
        emit(*operand);
    }
}

void emits_only_the_low_part(const unsigned *operand) {
    if (*operand >= 256)
        emit(*operand); // expect: lossy-conversion
}
