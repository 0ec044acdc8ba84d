/* Each defect is followed by its mended look-alike. */
#include <alloca.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* Checksum accumulator. */
uint16_t header_checksum(const uint16_t *words, size_t n) {
    uint32_t sum;
    for (size_t i = 0; i < n; i++)
        sum += words[i]; // expect: uninitialized-read
    while (sum >> 16)
        sum = (sum & 0xffff) + (sum >> 16);
    return (uint16_t)~sum;
}

uint16_t header_checksum_mended(const uint16_t *words, size_t n) {
    uint32_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += words[i];
    while (sum >> 16)
        sum = (sum & 0xffff) + (sum >> 16);
    return (uint16_t)~sum;
}

/* Cleanup attribute before init. */
static void release_text(char **p) { free(*p); }

long parse_hex_field(const char *field, size_t len) {
    __attribute__((cleanup(release_text))) char *digits;

    if (len == 0 || len > 8)
        return -1; // expect: uninitialized-read
    digits = strndup(field, len);
    if (!digits)
        return -1;
    return strtol(digits, NULL, 16);
}

long parse_hex_field_mended(const char *field, size_t len) {
    __attribute__((cleanup(release_text))) char *digits = NULL;

    if (len == 0 || len > 8)
        return -1;
    digits = strndup(field, len);
    if (!digits)
        return -1;
    return strtol(digits, NULL, 16);
}

/* Cleanup frees before assignment. */
int names_match(const char *a, const char *b) {
    int rc = -1;
    char *left, *right;

    left = strndup(a, strcspn(a, "@"));
    if (!left || left[0] == '\0')
        goto out;
    right = strndup(b, strcspn(b, "@"));
    if (!right)
        goto out;
    rc = strcmp(left, right) == 0;
out:
    free(right); // expect: uninitialized-read
    free(left);
    return rc;
}

int names_match_mended(const char *a, const char *b) {
    int rc = -1;
    char *left, *right = NULL;

    left = strndup(a, strcspn(a, "@"));
    if (!left || left[0] == '\0')
        goto out;
    right = strndup(b, strcspn(b, "@"));
    if (!right)
        goto out;
    rc = strcmp(left, right) == 0;
out:
    free(right);
    free(left);
    return rc;
}

/* Deadline set under narrower test. */
struct poller { unsigned long now; unsigned ready, expired; };

bool poller_step(struct poller *p, long timeout, unsigned long cost) {
    unsigned long deadline;
    bool timed = timeout >= 0;

    if (timeout > 0)
        deadline = p->now + (unsigned long)timeout;
    p->now += cost;
    if (p->ready)
        return true;
    if (timed && p->now > deadline) // expect: uninitialized-read
        p->expired++;
    return false;
}

bool poller_step_mended(struct poller *p, long timeout, unsigned long cost) {
    unsigned long deadline;
    bool timed = timeout >= 0;

    if (timeout >= 0)
        deadline = p->now + (unsigned long)timeout;
    p->now += cost;
    if (p->ready)
        return true;
    if (timed && p->now > deadline)
        p->expired++;
    return false;
}

/* Histogram from malloc. */
static unsigned *counters_new(size_t n) {
    return malloc(n * sizeof(unsigned));
}

int has_repeated_byte(const unsigned char *data, size_t len) {
    int repeated = 0;
    unsigned *seen = counters_new(256);
    if (!seen)
        return -1;
    for (size_t i = 0; i < len && !repeated; i++) {
        if (seen[data[i]]++ > 0) // expect: uninitialized-read
            repeated = 1;
    }
    free(seen);
    return repeated;
}

static unsigned *counters_new_mended(size_t n) {
    return calloc(n, sizeof(unsigned));
}

int has_repeated_byte_mended(const unsigned char *data, size_t len) {
    int repeated = 0;
    unsigned *seen = counters_new_mended(256);
    if (!seen)
        return -1;
    for (size_t i = 0; i < len && !repeated; i++) {
        if (seen[data[i]]++ > 0)
            repeated = 1;
    }
    free(seen);
    return repeated;
}

/* Nested style field two deep. */
struct margin { unsigned left, right; };
struct style { unsigned font; struct margin margin; };

static unsigned margin_total(const struct margin *m) { return m->left + m->right; }

static unsigned text_width(const struct style *s, unsigned page) {
    unsigned used = margin_total(&s->margin);
    return used < page ? page - used : 0;
}

unsigned quote_width(unsigned page, int centered) {
    struct style s;
    s.font = 10;
    s.margin.left = 4;
    if (centered)
        s.margin.right = 4;
    return text_width(&s, page); // expect: uninitialized-read
}

unsigned quote_width_mended(unsigned page, int centered) {
    struct style s;
    s.font = 10;
    s.margin.left = 4;
    if (centered)
        s.margin.right = 4;
    else
        s.margin.right = 0;
    return text_width(&s, page);
}

/* Status unset for empty batch. */
struct reg_write { unsigned offset, value; };

static int write_reg(unsigned *regs, const struct reg_write *w) {
    if (w->offset >= 16)
        return -1;
    regs[w->offset] = w->value;
    return 0;
}

int apply_batch(unsigned *regs, const struct reg_write *batch, size_t n) {
    int err;
    if (n != 0 && batch == NULL)
        return -1;
    for (size_t i = 0; i < n; i++) {
        err = write_reg(regs, &batch[i]);
        if (err)
            break;
    }
    return err; // expect: uninitialized-read
}

int apply_batch_mended(unsigned *regs, const struct reg_write *batch, size_t n) {
    int err = 0;
    if (n != 0 && batch == NULL)
        return -1;
    for (size_t i = 0; i < n; i++) {
        err = write_reg(regs, &batch[i]);
        if (err)
            break;
    }
    return err;
}

/* Token union read for wrong kind. */
struct token {
    enum { T_END, T_DIGIT, T_OPERATOR } kind;
    union { unsigned digit; char op; } u;
};

static struct token *next_token(const char *s, struct token *t) {
    if (*s == '\0') {
        t->kind = T_END;
    } else if (*s >= '0' && *s <= '9') {
        t->kind = T_DIGIT;
        t->u.digit = (unsigned)(*s - '0');
    } else {
        t->kind = T_OPERATOR;
        t->u.op = *s;
    }
    return t;
}

int starts_with_minus(const char *s) {
    struct token t;
    if (next_token(s, &t)->kind != T_DIGIT && t.u.op == '-') // expect: uninitialized-read
        return 1;
    return 0;
}

int starts_with_minus_mended(const char *s) {
    struct token t;
    if (next_token(s, &t)->kind == T_OPERATOR && t.u.op == '-')
        return 1;
    return 0;
}

/* Unit switch without default. */
unsigned long parse_duration(const char *text) {
    char *unit;
    unsigned long scale;
    unsigned long n = strtoul(text, &unit, 10);
    switch (*unit) {
    case 'h': scale = 3600; break;
    case 'm': scale = 60; break;
    case 's': scale = 1; break;
    }
    return n * scale; // expect: uninitialized-read
}

unsigned long parse_duration_mended(const char *text) {
    char *unit;
    unsigned long scale;
    unsigned long n = strtoul(text, &unit, 10);
    switch (*unit) {
    case 'h': scale = 3600; break;
    case 'm': scale = 60; break;
    case 's': scale = 1; break;
    default: return 0;
    }
    return n * scale;
}

/* Alloca doubles summed. */
long sum_scratch(void) {
    double *d = alloca(4 * sizeof *d);
    double sum = 0;
    for (int i = 0; i < 4; i++)
        sum += d[i]; // expect: uninitialized-read
    return sum > 1.0;
}

long sum_scratch_mended(void) {
    double *d = alloca(4 * sizeof *d);
    for (int i = 0; i < 4; i++)
        d[i] = i;
    double sum = 0;
    for (int i = 0; i < 4; i++)
        sum += d[i];
    return sum > 1.0;
}

/* Best route when none matches. */
struct route { unsigned network, port; };

long route_for(const struct route table[4], unsigned network) {
    unsigned port;
    for (int i = 0; i < 4; i++) {
        if (table[i].network == network) {
            port = table[i].port;
            break;
        }
    }
    return port; // expect: uninitialized-read
}

long route_for_mended(const struct route table[4], unsigned network) {
    unsigned port = 0;
    for (int i = 0; i < 4; i++) {
        if (table[i].network == network) {
            port = table[i].port;
            break;
        }
    }
    return port;
}

/* Flags ored into fresh header. */
struct header { uint8_t flags, length; };

static void mark_final(struct header *h) { h->flags |= 0x80; }

void encode_header(uint8_t out[2], int last) {
    struct header h;
    h.length = 4;
    if (last)
        mark_final(&h); // expect: uninitialized-read
    out[0] = h.flags;
    out[1] = h.length;
}

void encode_header_mended(uint8_t out[2], int last) {
    struct header h;
    h.length = 4;
    h.flags = 0;
    if (last)
        mark_final(&h);
    out[0] = h.flags;
    out[1] = h.length;
}

/* Float set on one rand arm. */
long noisy_sign(void) {
    float offset;
    if (rand() % 2)
        offset = 0.5f;
    return offset > 0; // expect: uninitialized-read
}

long noisy_sign_mended(void) {
    float offset;
    if (rand() % 2)
        offset = 0.5f;
    else
        offset = -0.5f;
    return offset > 0;
}

/* Goto passes status. */
static unsigned pages_written;

long flash_write(unsigned address, unsigned len) {
    int status;
    if (len == 0 || address % 256 != 0)
        goto done;
    pages_written += (len + 255) / 256;
    status = 0;
done:
    return status; // expect: uninitialized-read
}

static unsigned pages_written_mended;

long flash_write_mended(unsigned address, unsigned len) {
    int status = -1;
    if (len == 0 || address % 256 != 0)
        goto done;
    pages_written_mended += (len + 255) / 256;
    status = 0;
done:
    return status;
}

/* Matrix diagonal only. */
long off_diagonal(void) {
    unsigned char m[3][3];
    m[0][0] = m[1][1] = m[2][2] = 1;
    return m[1][2] + m[0][0]; // expect: uninitialized-read
}

long off_diagonal_mended(void) {
    unsigned char m[3][3] = { { 0 } };
    m[0][0] = m[1][1] = m[2][2] = 1;
    return m[1][2] + m[0][0];
}

/* Pointer never aimed. */
void write_through(void) {
    short cell = 0;
    short *p;
    short **pp = &p;
    **pp = 3; // expect: uninitialized-read
    printf("%d\n", cell);
}

void write_through_mended(void) {
    short cell = 0;
    short *p = &cell;
    short **pp = &p;
    **pp = 3;
    printf("%d\n", cell);
}

/* Realloc tail assumed zero. */
long grown_counter(void) {
    unsigned *counts = calloc(4, sizeof *counts);
    if (!counts)
        return 0;
    unsigned *more = realloc(counts, 8 * sizeof *more);
    if (!more) {
        free(counts);
        return 0;
    }
    long seen = more[6] != 0; // expect: uninitialized-read
    free(more);
    return seen;
}

long grown_counter_mended(void) {
    unsigned *counts = calloc(4, sizeof *counts);
    if (!counts)
        return 0;
    unsigned *more = realloc(counts, 8 * sizeof *more);
    if (!more) {
        free(counts);
        return 0;
    }
    memset(more + 4, 0, 4 * sizeof *more);
    long seen = more[6] != 0;
    free(more);
    return seen;
}

/* Upper half of array. */
long last_of_ten(void) {
    long values[10];
    for (int i = 0; i < 5; i++)
        values[i] = i;
    return values[9]; // expect: uninitialized-read
}

long last_of_ten_mended(void) {
    long values[10];
    for (int i = 0; i < 10; i++)
        values[i] = i;
    return values[9];
}

/* Wide append to unset buffer. */
size_t joined_length(void) {
    wchar_t joined[32];
    wcscat(joined, L"abc"); // expect: uninitialized-read
    return wcslen(joined);
}

size_t joined_length_mended(void) {
    wchar_t joined[32];
    joined[0] = L'\0';
    wcscat(joined, L"abc");
    return wcslen(joined);
}
