/* Rare forms of what the checks look for, and of what they must leave alone. */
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
