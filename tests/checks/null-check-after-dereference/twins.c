/* Each defect is followed by its mended look-alike. */
#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Both branches touch request. */
struct request { unsigned reads, writes; };
struct disk { struct request *active; unsigned completed; };

int disk_complete(struct disk *d, int is_write) {
    struct request *rq = d->active;
    if (is_write)
        rq->writes++;
    else
        rq->reads++;
    if (!rq) // expect: null-check-after-dereference
        return -1;
    d->active = NULL;
    d->completed++;
    return 0;
}

int disk_complete_mended(struct disk *d, int is_write) {
    struct request *rq = d->active;
    if (!rq)
        return -1;
    if (is_write)
        rq->writes++;
    else
        rq->reads++;
    d->active = NULL;
    d->completed++;
    return 0;
}

/* Initializer precedes guard. */
struct uart { unsigned clock, divisor; };

int uart_set_baud(struct uart *u, unsigned baud) {
    unsigned clock = u->clock;
    if (u == NULL || baud == 0) // expect: null-check-after-dereference
        return -EINVAL;
    if (clock < baud)
        return -ERANGE;
    u->divisor = clock / baud;
    return 0;
}

int uart_set_baud_mended(struct uart *u, unsigned baud) {
    if (u == NULL || baud == 0)
        return -EINVAL;
    unsigned clock = u->clock;
    if (clock < baud)
        return -ERANGE;
    u->divisor = clock / baud;
    return 0;
}

/* Length taken before guard. */
static size_t trimmed_length(const char *s) {
    size_t n = strlen(s);
    while (n > 0 && s[n - 1] == ' ')
        n--;
    return n;
}

int label_fits(const char *label, size_t columns) {
    size_t n = trimmed_length(label);
    if (label == NULL) // expect: null-check-after-dereference
        return 1;
    return n <= columns;
}

int label_fits_mended(const char *label, size_t columns) {
    if (label == NULL)
        return 1;
    size_t n = trimmed_length(label);
    return n <= columns;
}

/* Condition order reversed. */
struct token { int kind; const char *text; };

int is_keyword(const struct token *t) {
    return t->kind == 4 && t != NULL; // expect: null-check-after-dereference
}

int is_keyword_mended(const struct token *t) {
    return t != NULL && t->kind == 4;
}

/* Fresh block tested late. */
int *boxed(int value) {
    int *box = malloc(sizeof *box);
    *box = value; // expect: unchecked-null-result
    if (box == NULL)
        return NULL;
    return box;
}

int *boxed_mended(int value) {
    int *box = malloc(sizeof *box);
    if (box == NULL)
        return NULL;
    *box = value;
    return box;
}

/* Member pointer logged first. */
struct port { unsigned id; int open; };
struct channel { struct port *port; unsigned long sent; };

int channel_stop(struct channel *ch) {
    unsigned id = ch->port->id;
    if (!ch->port) // expect: null-check-after-dereference
        return -1;
    ch->port->open = 0;
    printf("port %u stopped after %lu\n", id, ch->sent);
    return 0;
}

int channel_stop_mended(struct channel *ch) {
    if (!ch->port)
        return -1;
    unsigned id = ch->port->id;
    ch->port->open = 0;
    printf("port %u stopped after %lu\n", id, ch->sent);
    return 0;
}

/* Stored then tested. */
int store_ratio(double *out, double ratio) {
    *out = ratio;
    if (out == NULL) // expect: null-check-after-dereference
        return -1;
    return 0;
}

int store_ratio_mended(double *out, double ratio) {
    if (out == NULL)
        return -1;
    *out = ratio;
    return 0;
}
