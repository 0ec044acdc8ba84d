#include "shared.h"

/* Public getter called under lock. */
unsigned quota_left_locked(const struct quota *q) { return q->limit - q->used; }

unsigned quota_left(struct quota *q) {
    pthread_mutex_lock(&q->lock);
    unsigned left = quota_left_locked(q);
    pthread_mutex_unlock(&q->lock);
    return left;
}

/* Flush elsewhere takes same lock. */
void logger_flush(struct logger *l) {
    pthread_mutex_lock(&l->mutex);
    l->pending = 0;
    pthread_mutex_unlock(&l->mutex);
}
