/* Each defect is followed by its mended look-alike. */
#include <errno.h>
#include <pthread.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

/* Continue keeps global lock. */
static pthread_mutex_t stats_mutex = PTHREAD_MUTEX_INITIALIZER;
static unsigned long total, skipped;

static void stats_lock(void) { pthread_mutex_lock(&stats_mutex); }
static void stats_unlock(void) { pthread_mutex_unlock(&stats_mutex); }

void stats_add(const unsigned *sizes, size_t n) {
    for (size_t i = 0; i < n; i++) {
        stats_lock(); // expect: lock-misuse
        if (sizes[i] == 0) {
            skipped++;
            continue;
        }
        total += sizes[i];
        stats_unlock();
    }
}

static pthread_mutex_t stats_mutex_mended = PTHREAD_MUTEX_INITIALIZER;
static unsigned long total_mended, skipped_mended;

static void stats_lock_mended(void) { pthread_mutex_lock(&stats_mutex_mended); }
static void stats_unlock_mended(void) { pthread_mutex_unlock(&stats_mutex_mended); }

void stats_add_mended(const unsigned *sizes, size_t n) {
    for (size_t i = 0; i < n; i++) {
        stats_lock_mended();
        if (sizes[i] == 0) {
            skipped_mended++;
            stats_unlock_mended();
            continue;
        }
        total_mended += sizes[i];
        stats_unlock_mended();
    }
}

/* Full queue returns locked. */
struct mailbox { pthread_mutex_t lock; unsigned count; int slot[8]; };

int mailbox_post(struct mailbox *m, int message) {
    pthread_mutex_lock(&m->lock);
    if (m->count >= 8) {
        return -1; // expect: lock-misuse
    }
    m->slot[m->count++] = message;
    pthread_mutex_unlock(&m->lock);
    return 0;
}

int mailbox_post_mended(struct mailbox *m, int message) {
    pthread_mutex_lock(&m->lock);
    if (m->count >= 8) {
        pthread_mutex_unlock(&m->lock);
        return -1;
    }
    m->slot[m->count++] = message;
    pthread_mutex_unlock(&m->lock);
    return 0;
}

/* Unlocked again at shared exit. */
struct device { pthread_mutex_t lock; int suspended; unsigned writes; };

int device_write(struct device *d) {
    int err = 0;
    pthread_mutex_lock(&d->lock);
    if (d->suspended) {
        pthread_mutex_unlock(&d->lock);
        fputs("device is suspended\n", stderr);
        err = -1;
        goto unlock;
    }
    d->writes++;
unlock:
    pthread_mutex_unlock(&d->lock); // expect: lock-misuse
    return err;
}

int device_write_mended(struct device *d) {
    int err = 0;
    pthread_mutex_lock(&d->lock);
    if (d->suspended) {
        pthread_mutex_unlock(&d->lock);
        fputs("device is suspended\n", stderr);
        err = -1;
        goto out;
    }
    d->writes++;
    pthread_mutex_unlock(&d->lock);
out:
    return err;
}

/* Allocation failure keeps registry. */
struct hook { struct hook *next; void (*run)(void); };
struct registry { pthread_mutex_t mutex; struct hook *hooks; };

int registry_add(struct registry *r, void (*run)(void)) {
    int rc = -1;
    pthread_mutex_lock(&r->mutex);
    struct hook *h = malloc(sizeof *h);
    if (!h)
        goto out;
    h->run = run;
    h->next = r->hooks;
    r->hooks = h;
    rc = 0;
    pthread_mutex_unlock(&r->mutex);
out:
    return rc; // expect: lock-misuse
}

int registry_add_mended(struct registry *r, void (*run)(void)) {
    int rc = -1;
    pthread_mutex_lock(&r->mutex);
    struct hook *h = malloc(sizeof *h);
    if (!h)
        goto unlock;
    h->run = run;
    h->next = r->hooks;
    r->hooks = h;
    rc = 0;
unlock:
    pthread_mutex_unlock(&r->mutex);
    return rc;
}

/* Locked again through alias. */
static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
static unsigned ticks;

void tick(void) {
    pthread_mutex_t *m = &guard;
    pthread_mutex_lock(&guard);
    ticks++;
    pthread_mutex_lock(m); // expect: lock-misuse
    pthread_mutex_unlock(m);
}

static pthread_mutex_t guard_mended = PTHREAD_MUTEX_INITIALIZER;
static unsigned ticks_mended;

void tick_mended(void) {
    pthread_mutex_t *m = &guard_mended;
    pthread_mutex_lock(&guard_mended);
    ticks_mended++;
    pthread_mutex_unlock(m);
}

/* Switch arm returns locked. */
static pthread_mutex_t state_lock = PTHREAD_MUTEX_INITIALIZER;
static int running;

int control(int command) {
    pthread_mutex_lock(&state_lock);
    switch (command) {
    case 1:
        running = 1;
        break;
    case 2:
        running = 0;
        break;
    default:
        return -EINVAL; // expect: lock-misuse
    }
    int now = running;
    pthread_mutex_unlock(&state_lock);
    return now;
}

static pthread_mutex_t state_lock_mended = PTHREAD_MUTEX_INITIALIZER;
static int running_mended;

int control_mended(int command) {
    pthread_mutex_lock(&state_lock_mended);
    switch (command) {
    case 1:
        running_mended = 1;
        break;
    case 2:
        running_mended = 0;
        break;
    default:
        pthread_mutex_unlock(&state_lock_mended);
        return -EINVAL;
    }
    int now = running_mended;
    pthread_mutex_unlock(&state_lock_mended);
    return now;
}

/* Thread body unlocks twice. */
static pthread_mutex_t locks[2] = { PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER };
static unsigned long moved;

void *mover(void *unused) {
    pthread_mutex_lock(&locks[0]);
    pthread_mutex_lock(&locks[1]);
    moved++;
    pthread_mutex_unlock(&locks[1]);
    pthread_mutex_unlock(&locks[1]); // expect: lock-misuse
    pthread_mutex_unlock(&locks[0]);
    return unused;
}

static pthread_mutex_t locks_mended[2] = { PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER };
static unsigned long moved_mended;

void *mover_mended(void *unused) {
    pthread_mutex_lock(&locks_mended[0]);
    pthread_mutex_lock(&locks_mended[1]);
    moved_mended++;
    pthread_mutex_unlock(&locks_mended[1]);
    pthread_mutex_unlock(&locks_mended[0]);
    return unused;
}
