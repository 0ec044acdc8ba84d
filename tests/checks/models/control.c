/* Functions that end the program, take locks or read the environment. */
#include <err.h>
#include <error.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

char *error_exits_with_a_status(void) {
    char *block = malloc(1);
    if (!block)
        error(1, 0, "no memory");
    block[0] = 0;
    return block;
}

char *error_returns_without_one(void) {
    char *block = malloc(1);
    if (!block)
        error(0, 0, "no memory");
    block[0] = 0; // expect: unchecked-null-result
    return block;
}

void warnx_reads_its_arguments(char *name) {
    free(name);
    warnx("dropped %s", name); // expect: use-after-free
}

size_t getenv_answers_alike_twice(void) {
    return strlen(getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
}

size_t getenv_answers_for_one_name(void) {
    return getenv("TMPDIR") ? strlen(getenv("HOME")) : 0; // expect: unchecked-null-result
}

int rand_may_give_zero(void) {
    return 1 / rand(); // expect: division-by-zero
}

int trylock_locks_only_on_success(pthread_mutex_t *lock) {
    if (pthread_mutex_trylock(lock) != 0)
        return -1;
    pthread_mutex_unlock(lock);
    return 0;
}

void readers_may_nest(pthread_rwlock_t *lock) {
    pthread_rwlock_rdlock(lock);
    pthread_rwlock_rdlock(lock);
    pthread_rwlock_unlock(lock);
    pthread_rwlock_unlock(lock);
}

void writers_may_not(pthread_rwlock_t *lock) {
    pthread_rwlock_wrlock(lock);
    pthread_rwlock_wrlock(lock); // expect: lock-misuse
    pthread_rwlock_unlock(lock);
}

int a_thread_keeps_its_argument(pthread_t *thread, void *(*work)(void *)) {
    int *argument = calloc(1, sizeof *argument);
    if (!argument)
        return -1;
    int status = pthread_create(thread, NULL, work, argument);
    if (status != 0)
        free(argument);
    return status;
}
