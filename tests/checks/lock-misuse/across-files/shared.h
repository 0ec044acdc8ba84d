/* Each defect is followed by its mended look-alike. */
#include <pthread.h>

/* Public getter called under lock. */
struct quota { pthread_mutex_t lock; unsigned used, limit; };
unsigned quota_left_locked(const struct quota *q);
unsigned quota_left(struct quota *q);
int quota_charge(struct quota *q, unsigned amount);

int quota_charge_mended(struct quota *q, unsigned amount);

/* Flush elsewhere takes same lock. */
struct logger { pthread_mutex_t mutex; unsigned pending; };
void logger_flush(struct logger *l);
