/* Atomics under contention, and thread-local data. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum { THREADS = 4, ROUNDS = 20000 };

static atomic_long total;
static _Atomic unsigned char wrapped;
static _Atomic unsigned short flipped;
static _Atomic double fraction;
static atomic_flag lock = ATOMIC_FLAG_INIT;
static long guarded;
static _Thread_local long own = 5;
_Thread_local char zeroed[40];

static void *work(void *result) {
    for (int n = 0; n < ROUNDS; n++) {
        total += 3;
        atomic_fetch_sub(&total, 1);
        wrapped++;
        flipped ^= (unsigned short)(n * n + 1);
        fraction += 0.5;
        own += ++zeroed[n % 40] % 2;
        if (n % 1000 == 0) {
            while (atomic_flag_test_and_set(&lock))
                continue;
            guarded++;
            atomic_flag_clear(&lock);
        }
    }
    *(long *)result = own;
    return NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    long results[THREADS];
    for (int n = 0; n < THREADS; n++)
        if (pthread_create(&threads[n], NULL, work, &results[n]) != 0)
            return 1;
    for (int n = 0; n < THREADS; n++)
        pthread_join(threads[n], NULL);
    atomic_thread_fence(memory_order_seq_cst);
    printf("%ld %d %d %g %ld %ld %ld\n", (long)total, wrapped, flipped, (double)fraction, guarded, results[3], own);
    return 0;
}
