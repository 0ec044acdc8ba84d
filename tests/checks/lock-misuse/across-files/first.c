#include "shared.h"

/* Public getter called under lock. */
int quota_charge(struct quota *q, unsigned amount) {
    int rc = -1;
    pthread_mutex_lock(&q->lock);
    if (amount <= quota_left(q)) { // expect: lock-misuse
        q->used += amount;
        rc = 0;
    }
    pthread_mutex_unlock(&q->lock);
    return rc;
}

int quota_charge_mended(struct quota *q, unsigned amount) {
    int rc = -1;
    pthread_mutex_lock(&q->lock);
    if (amount <= quota_left_locked(q)) {
        q->used += amount;
        rc = 0;
    }
    pthread_mutex_unlock(&q->lock);
    return rc;
}

/* Flush elsewhere takes same lock. */
void log_line(struct logger *l) {
    pthread_mutex_lock(&l->mutex);
    int full = ++l->pending >= 16;
    if (full)
        logger_flush(l); // expect: lock-misuse
    pthread_mutex_unlock(&l->mutex);
}

void log_line_mended(struct logger *l) {
    pthread_mutex_lock(&l->mutex);
    int full = ++l->pending >= 16;
    pthread_mutex_unlock(&l->mutex);
    if (full)
        logger_flush(l);
}
