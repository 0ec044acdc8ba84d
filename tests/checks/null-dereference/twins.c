/* Each defect is followed by its mended look-alike. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* Cleanup ladder wrong rung. */
struct ring { unsigned char *slots; size_t size; };
struct channel { struct ring *tx; int id; };

struct channel *channel_open(int id, size_t size) {
    struct channel *ch = calloc(1, sizeof *ch);
    if (!ch)
        return NULL;
    if (id < 0 || size == 0)
        goto free_ring;
    ch->tx = calloc(1, sizeof *ch->tx);
    if (!ch->tx)
        goto free_channel;
    ch->tx->slots = malloc(size);
    if (!ch->tx->slots)
        goto free_ring;
    ch->tx->size = size;
    ch->id = id;
    return ch;

free_ring:
    free(ch->tx->slots); // expect: null-dereference
    free(ch->tx);
free_channel:
    free(ch);
    return NULL;
}

struct channel *channel_open_mended(int id, size_t size) {
    struct channel *ch = calloc(1, sizeof *ch);
    if (!ch)
        return NULL;
    if (id < 0 || size == 0)
        goto free_channel;
    ch->tx = calloc(1, sizeof *ch->tx);
    if (!ch->tx)
        goto free_channel;
    ch->tx->slots = malloc(size);
    if (!ch->tx->slots)
        goto free_ring;
    ch->tx->size = size;
    ch->id = id;
    return ch;

free_ring:
    free(ch->tx->slots);
    free(ch->tx);
free_channel:
    free(ch);
    return NULL;
}

/* Empty queue pop succeeds. */
struct job { struct job *next; unsigned cost; };
struct queue { struct job *head; int closed; };

static int queue_pop(struct queue *q, struct job **out) {
    *out = NULL;
    if (q->closed)
        return -1;
    if (!q->head)
        return 0;
    *out = q->head;
    q->head = q->head->next;
    return 1;
}

unsigned next_cost(struct queue *q) {
    struct job *job;
    if (queue_pop(q, &job) < 0)
        return 0;
    return job->cost; // expect: null-dereference
}

unsigned next_cost_mended(struct queue *q) {
    struct job *job;
    if (queue_pop(q, &job) <= 0)
        return 0;
    return job->cost;
}

/* Guard joined with and. */
struct slice { const unsigned char *data; size_t len; };

unsigned slice_hash(const struct slice *s) {
    unsigned h = 2166136261u;
    if (s == NULL && s->len == 0) // expect: null-dereference
        return 0;
    for (size_t i = 0; i < s->len; i++)
        h = (h ^ s->data[i]) * 16777619u;
    return h;
}

unsigned slice_hash_mended(const struct slice *s) {
    unsigned h = 2166136261u;
    if (s == NULL || s->len == 0)
        return 0;
    for (size_t i = 0; i < s->len; i++)
        h = (h ^ s->data[i]) * 16777619u;
    return h;
}

/* List search runs off end. */
struct user { struct user *next; const char *name; unsigned logins; };

int record_login(struct user *users, const char *name) {
    struct user *u;
    for (u = users; u != NULL; u = u->next) {
        if (strcmp(u->name, name) == 0)
            break;
    }
    u->logins++; // expect: null-dereference
    return 0;
}

int record_login_mended(struct user *users, const char *name) {
    struct user *u;
    for (u = users; u != NULL; u = u->next) {
        if (strcmp(u->name, name) == 0)
            break;
    }
    if (!u)
        return -1;
    u->logins++;
    return 0;
}

/* Log name of missing device. */
struct device { const char *name; int online; };

int device_start(struct device *dev) {
    if (!dev || dev->online) {
        fprintf(stderr, "cannot start %s\n", dev->name); // expect: null-dereference
        return -1;
    }
    dev->online = 1;
    return 0;
}

int device_start_mended(struct device *dev) {
    if (!dev || dev->online) {
        fprintf(stderr, "cannot start %s\n", dev ? dev->name : "(none)");
        return -1;
    }
    dev->online = 1;
    return 0;
}

/* Ops table missing flush. */
struct sink { size_t buffered, written; };
struct sink_ops {
    void (*write)(struct sink *, size_t);
    void (*flush)(struct sink *);
};

static void buffered_write(struct sink *s, size_t n) { s->buffered += n; }
static void direct_write(struct sink *s, size_t n) { s->written += n; }
static void buffered_flush(struct sink *s) {
    s->written += s->buffered;
    s->buffered = 0;
}

static const struct sink_ops buffered_ops = { .write = buffered_write, .flush = buffered_flush };
static const struct sink_ops direct_ops = { .write = direct_write };

void sink_send(struct sink *s, size_t n) {
    const struct sink_ops *ops = n >= 4096 ? &direct_ops : &buffered_ops;
    ops->write(s, n);
    ops->flush(s); // expect: null-dereference
}

void sink_send_mended(struct sink *s, size_t n) {
    const struct sink_ops *ops = n >= 4096 ? &direct_ops : &buffered_ops;
    ops->write(s, n);
    if (ops->flush)
        ops->flush(s);
}

/* Optional out param three deep. */
static const char *scan_digits(const char *s, unsigned *value, size_t *width) {
    size_t n = 0;
    *value = 0;
    while (n < 9 && s[n] >= '0' && s[n] <= '9')
        *value = *value * 10 + (unsigned)(s[n++] - '0');
    *width = n;
    return s + n;
}

static const char *scan_number(const char *s, unsigned *value, size_t *width) {
    while (*s == ' ')
        s++;
    return scan_digits(s, value, width);
}

static const char *scan_field(const char *s, char sep, unsigned *value, size_t *width) {
    s = scan_number(s, value, width);
    return *s == sep ? s + 1 : s;
}

unsigned parse_minutes(const char *text) {
    unsigned hours, minutes;
    size_t width;
    text = scan_field(text, ':', &hours, NULL); // expect: null-dereference
    scan_field(text, ':', &minutes, &width);
    return width == 2 ? hours * 60 + minutes : 0;
}

static const char *scan_digits_mended(const char *s, unsigned *value, size_t *width) {
    size_t n = 0;
    *value = 0;
    while (n < 9 && s[n] >= '0' && s[n] <= '9')
        *value = *value * 10 + (unsigned)(s[n++] - '0');
    if (width)
        *width = n;
    return s + n;
}

static const char *scan_number_mended(const char *s, unsigned *value, size_t *width) {
    while (*s == ' ')
        s++;
    return scan_digits_mended(s, value, width);
}

static const char *scan_field_mended(const char *s, char sep, unsigned *value, size_t *width) {
    s = scan_number_mended(s, value, width);
    return *s == sep ? s + 1 : s;
}

unsigned parse_minutes_mended(const char *text) {
    unsigned hours, minutes;
    size_t width;
    text = scan_field_mended(text, ':', &hours, NULL);
    scan_field_mended(text, ':', &minutes, &width);
    return width == 2 ? hours * 60 + minutes : 0;
}

/* Stats chosen by flag bits. */
enum { PORT_COUNT = 1, PORT_TRACE = 2, PORT_RAW = 4 };
struct stats { unsigned long packets, bytes; };
struct port { unsigned flags; struct stats rx; };

size_t port_receive(struct port *port, size_t len) {
    unsigned flags = port->flags;
    struct stats *st = NULL;

    if (flags & PORT_COUNT)
        st = &port->rx;
    if (!(flags & PORT_RAW) && len >= 14)
        len -= 14;
    if (flags & PORT_COUNT)
        st->packets++;
    if (flags & PORT_TRACE)
        st->bytes += len; // expect: null-dereference
    return len;
}

size_t port_receive_mended(struct port *port, size_t len) {
    unsigned flags = port->flags;
    struct stats *st = NULL;

    if (flags & (PORT_COUNT | PORT_TRACE))
        st = &port->rx;
    if (!(flags & PORT_RAW) && len >= 14)
        len -= 14;
    if (flags & PORT_COUNT)
        st->packets++;
    if (flags & PORT_TRACE)
        st->bytes += len;
    return len;
}

/* Switch falls into payload case. */
enum { MSG_PING, MSG_DATA, MSG_CLOSE };
struct frame { int type; unsigned char body[16]; };
struct endpoint { unsigned pings, sum; int open; };

void endpoint_handle(struct endpoint *ep, const struct frame *f) {
    const int type = f->type;
    const unsigned char *payload = type == MSG_DATA ? f->body : NULL;

    switch (type) {
    case MSG_PING:
        ep->pings++;
    case MSG_DATA:
        ep->sum += payload[0]; // expect: null-dereference
        break;
    case MSG_CLOSE:
        ep->open = 0;
        break;
    }
}

void endpoint_handle_mended(struct endpoint *ep, const struct frame *f) {
    const int type = f->type;
    const unsigned char *payload = type == MSG_DATA ? f->body : NULL;

    switch (type) {
    case MSG_PING:
        ep->pings++;
        break;
    case MSG_DATA:
        ep->sum += payload[0];
        break;
    case MSG_CLOSE:
        ep->open = 0;
        break;
    }
}

/* Unlink head without prev. */
struct timer { struct timer *next; int id; };
struct wheel { struct timer *head; size_t pending; };

struct timer *wheel_cancel(struct wheel *w, int id) {
    struct timer *prev = NULL;
    for (struct timer *t = w->head; t; prev = t, t = t->next) {
        if (t->id != id)
            continue;
        prev->next = t->next; // expect: null-dereference
        w->pending--;
        return t;
    }
    return NULL;
}

struct timer *wheel_cancel_mended(struct wheel *w, int id) {
    struct timer *prev = NULL;
    for (struct timer *t = w->head; t; prev = t, t = t->next) {
        if (t->id != id)
            continue;
        if (prev)
            prev->next = t->next;
        else
            w->head = t->next;
        w->pending--;
        return t;
    }
    return NULL;
}

/* Append uses tail after walk. */
struct item { struct item *next; long value; };

void list_append(struct item *head, struct item *fresh) {
    struct item *at = head;
    while (at != NULL)
        at = at->next;
    at->next = fresh; // expect: null-dereference
    fresh->next = NULL;
}

void list_append_mended(struct item *head, struct item *fresh) {
    struct item *at = head;
    while (at->next != NULL)
        at = at->next;
    at->next = fresh;
    fresh->next = NULL;
}

/* Bitwise and does not short circuit. */
struct job2 { int state; };

int is_ready(const struct job2 *job2) {
    if ((job2 != NULL) & (job2->state == 5)) // expect: null-dereference
        return 1;
    return 0;
}

int is_ready_mended(const struct job2 *job2) {
    if ((job2 != NULL) && (job2->state == 5))
        return 1;
    return 0;
}

/* Cleared through double pointer. */
long bump_slot(void) {
    long a = 1, b = 2;
    long *p = &a;
    long **pp = &p;
    *p += b;
    *pp = NULL;
    return *p + a; // expect: null-dereference
}

long bump_slot_mended(void) {
    long a = 1, b = 2;
    long *p = &a;
    long **pp = &p;
    *p += b;
    *pp = &b;
    return *p + a;
}

/* Double through two aliases. */
double scale_once(double factor) {
    double cell = 1.5;
    double *first = NULL;
    double *second = first;
    double *third = second;
    return *third * factor + cell; // expect: null-dereference
}

double scale_once_mended(double factor) {
    double cell = 1.5;
    double *first = &cell;
    double *second = first;
    double *third = second;
    return *third * factor + cell;
}

/* Header without colon. */
char *header_value(char *line) {
    char *colon = NULL;
    for (char *p = line; *p; p++) {
        if (*p == ':') {
            colon = p;
            break;
        }
    }
    *colon++ = '\0'; // expect: null-dereference
    while (*colon == ' ')
        colon++;
    return colon;
}

char *header_value_mended(char *line) {
    char *colon = NULL;
    for (char *p = line; *p; p++) {
        if (*p == ':') {
            colon = p;
            break;
        }
    }
    if (!colon)
        return NULL;
    *colon++ = '\0';
    while (*colon == ' ')
        colon++;
    return colon;
}

/* Hole in pointer matrix. */
int corner_sum(void) {
    short a = 1, b = 2, c = 3;
    short *grid[2][2] = { { &a, &b }, { &c, NULL } };
    return *grid[0][0] + *grid[1][1]; // expect: null-dereference
}

int corner_sum_mended(void) {
    short a = 1, b = 2, c = 3;
    short *grid[2][2] = { { &a, &b }, { &c, &a } };
    return *grid[0][0] + *grid[1][1];
}

/* Loop reaches terminator slot. */
size_t total_name_length(void) {
    const char *names[] = { "red", "green", "blue", NULL };
    size_t total = 0;
    for (int i = 0; i < 4; i++)
        total += strlen(names[i]); // expect: null-dereference
    return total;
}

size_t total_name_length_mended(void) {
    const char *names[] = { "red", "green", "blue", NULL };
    size_t total = 0;
    for (int i = 0; i < 3; i++)
        total += strlen(names[i]);
    return total;
}

/* Rand picks empty arm. */
static unsigned long low, high;

void pick_counter(void) {
    unsigned long *counter;
    switch (rand() % 3) {
    case 0: counter = &low; break;
    case 1: counter = &high; break;
    default: counter = NULL; break;
    }
        ++*counter; // expect: null-dereference
}

static unsigned long low_mended, high_mended;

void pick_counter_mended(void) {
    unsigned long *counter;
    switch (rand() % 3) {
    case 0: counter = &low_mended; break;
    case 1: counter = &high_mended; break;
    default: counter = NULL; break;
    }
    if (counter)
        ++*counter;
}

/* Sink through function pointer. */
static void show(const float *sample) { printf("%f\n", *sample); }

void emit_sample(void) {
    void (*sink)(const float *) = show;
    float level = 0.25f;
    const float *sample = &level;
    sink(sample);
    sample = NULL;
    sink(sample); // expect: null-dereference
}

void emit_sample_mended(void) {
    void (*sink)(const float *) = show;
    float level = 0.25f;
    const float *sample = &level;
    sink(sample);
    sink(sample);
}

/* Timer callback not set. */
struct timer2 { unsigned due; void (*fire)(struct timer2 *); void *user; };

static void timer_init(struct timer2 *t, unsigned due) {
    memset(t, 0, sizeof *t);
    t->due = due;
}

static void timer_run(struct timer2 *t, unsigned now) {
    if (now >= t->due)
        t->fire(t);
}

void announce(struct timer2 *t) { printf("due %u\n", t->due); }

void schedule_idle(void) {
    struct timer2 t;
    timer_init(&t, 10);
    timer_run(&t, 20); // expect: null-dereference
}

void schedule_idle_mended(void) {
    struct timer2 t;
    timer_init(&t, 10);
    t.fire = announce;
    timer_run(&t, 20);
}

/* Tls only context used always. */
struct cipher { unsigned long records; unsigned overhead; };
static struct cipher session_cipher = { 0, 21 };

size_t transmit(int secure, size_t len) {
    struct cipher *cipher = NULL;
    size_t wire = len;
    if (secure) {
        cipher = &session_cipher;
        wire += cipher->overhead;
    }
    if (wire > 16384)
        return 0;
    if (len > 0)
        cipher->records++; // expect: null-dereference
    return wire;
}

static struct cipher session_cipher_mended = { 0, 21 };

size_t transmit_mended(int secure, size_t len) {
    struct cipher *cipher = NULL;
    size_t wire = len;
    if (secure) {
        cipher = &session_cipher_mended;
        wire += cipher->overhead;
    }
    if (wire > 16384)
        return 0;
    if (secure && len > 0)
        cipher->records++;
    return wire;
}

/* Tree rotation after null test. */
struct node { struct node *left, *right, *parent; };

struct node *rotate_left(struct node *n) {
    struct node *pivot = n->right;
    if (pivot == NULL) {
        fputs("rotation needs a right child\n", stderr);
    }
    n->right = pivot->left; // expect: null-dereference
    if (n->right)
        n->right->parent = n;
    pivot->left = n;
    pivot->parent = n->parent;
    n->parent = pivot;
    return pivot;
}

struct node *rotate_left_mended(struct node *n) {
    struct node *pivot = n->right;
    if (pivot == NULL) {
        fputs("rotation needs a right child\n", stderr);
        return n;
    }
    n->right = pivot->left;
    if (n->right)
        n->right->parent = n;
    pivot->left = n;
    pivot->parent = n->parent;
    n->parent = pivot;
    return pivot;
}

/* Union member read by twin. */
union text { const wchar_t *given; const wchar_t *taken; };

int first_wide(void) {
    union text t;
    t.given = NULL;
    return t.taken[0] == L'w'; // expect: null-dereference
}

int first_wide_mended(void) {
    union text t;
    t.given = L"wide";
    return t.taken[0] == L'w';
}
