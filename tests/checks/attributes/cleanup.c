/* A cleanup function runs on every way out of its variable's scope. */
#include <pthread.h>
#include <stdlib.h>

static void release(char **block) {
    free(*block);
}

static void forget(char **block) {
    (void)block;
}

static void unlock(pthread_mutex_t **mutex) {
    pthread_mutex_unlock(*mutex);
}

#define OWNED __attribute__((cleanup(release)))

int step(void);

int every_exit_frees(void) {
    while (step()) {
        OWNED char *block = malloc(8);
        if (step())
            continue;
        if (step())
            break;
        if (step())
            goto failed;
        if (step())
            return 1;
    }
    return 0;
failed:
    return -1;
}

char *ownership_moves_out(void) {
    OWNED char *block = malloc(8);
    char *result = block;
    block = NULL;
    return result;
}

char an_alias_outlives_the_scope(void) {
    char *alias;
    {
        OWNED char *block = calloc(1, 8);
        if (!block)
            return 0;
        alias = block;
    }
    return *alias; // expect: use-after-free
}

int freed_by_hand_too(void) {
    OWNED char *block = malloc(8);
    free(block);
    return 0; // expect: double-free
}

int a_cleanup_that_frees_nothing(void) {
    __attribute__((cleanup(forget))) char *block = malloc(8);
    return block != NULL; // expect: memory-leak
}

int a_guard_unlocks(pthread_mutex_t *mutex) {
    pthread_mutex_lock(mutex);
    {
        __attribute__((cleanup(unlock))) pthread_mutex_t *guard = mutex;
        if (step())
            return -1;
    }
    pthread_mutex_lock(mutex);
    pthread_mutex_unlock(mutex);
    return 0;
}
