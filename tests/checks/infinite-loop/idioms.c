/* Loops that end, or are not meant to. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define WAIT(condition) ((void)(condition))
#define PAUSE(lock)

struct pool { int busy, changed, lock; };
struct moment { long seconds, nanoseconds; };

void act(int);
int fetch(void);
struct moment now(void);

int stop;

void endless_on_purpose(void) {
    while (1)
        act(0);
}

void ended_by_others(volatile int *ready, atomic_int *done) {
    while (!*ready)
        continue;
    while (!*done)
        continue;
    while (!stop)
        act(0);
    while (fetch())
        continue;
}

void another_way_out(int enabled) {
    while (enabled)
        if (fetch())
            break;
    while (enabled)
        if (fetch())
            exit(0);
}

void ended_through_another_pointer(struct pool *pool, int **counter) {
    while (pool->busy)
        --**counter;
}

void ended_by_a_callee(const struct pool *pool) {
    while (pool->busy)
        act(0);
}

void shortened(char *text) {
    while (strlen(text) > 8)
        text[strlen(text) - 1] = 0;
}

void wraps_around(unsigned count) {
    for (unsigned i = count - 1; i < count; i--)
        act(0);
}

void waits_in_builds_with_threads(struct pool *pool) {
    while (pool->busy)
        WAIT(&pool->changed);
}

void pauses_in_builds_with_threads(struct pool *pool) {
    while (pool->busy)
        PAUSE(pool->lock);
}

static int differ(struct moment first, struct moment second) {
    return first.nanoseconds != second.nanoseconds;
}

void waits_for_a_tick(void) {
    struct moment start = now(), end;
    do
        end = now();
    while (!differ(start, end));
}

static int always_succeeds(void) {
    act(0);
    return 0;
}

void fatal_error_is_not_the_end(void) {
    for (;;)
        if (always_succeeds() < 0)
            abort();
}
