/* Each defect is followed by its mended look-alike. */
#include <stdlib.h>
#include <time.h>

/* Base size for derived node. */
struct expr { int kind; unsigned line; };
struct binary { struct expr base; struct expr *lhs, *rhs; };
enum { EXPR_BINARY = 3 };

static void *expr_alloc(size_t size, int kind) {
    struct expr *e = calloc(1, size);
    if (e)
        e->kind = kind;
    return e;
}

struct expr *binary_new(struct expr *lhs, struct expr *rhs) {
    struct binary *b = expr_alloc(sizeof(struct expr), EXPR_BINARY); // expect: allocation-size
    if (!b)
        return NULL;
    b->lhs = lhs;
    b->rhs = rhs;
    return &b->base;
}

struct expr *binary_new_mended(struct expr *lhs, struct expr *rhs) {
    struct binary *b = expr_alloc(sizeof(struct binary), EXPR_BINARY);
    if (!b)
        return NULL;
    b->lhs = lhs;
    b->rhs = rhs;
    return &b->base;
}

/* Sizeof pointer for struct. */
struct lease { unsigned address; time_t granted, expires; };

struct lease *lease_new(unsigned address, time_t now, time_t expires) {
    struct lease *l = malloc(sizeof(l)); // expect: allocation-size
    if (!l)
        return NULL;
    l->address = address;
    l->granted = now;
    l->expires = expires;
    return l;
}

struct lease *lease_new_mended(unsigned address, time_t now, time_t expires) {
    struct lease *l = malloc(sizeof(*l));
    if (!l)
        return NULL;
    l->address = address;
    l->granted = now;
    l->expires = expires;
    return l;
}

/* Float size for double. */
double *boxed_double(void) {
    double *d = malloc(sizeof(float)); // expect: allocation-size
    if (d)
        *d = 1.0;
    return d;
}

double *boxed_double_mended(void) {
    double *d = malloc(sizeof(double));
    if (d)
        *d = 1.0;
    return d;
}

/* Row table sized by element. */
short **row_table(void) {
    short **rows = calloc(3, sizeof(short)); // expect: allocation-size
    if (rows)
        rows[0] = NULL;
    return rows;
}

short **row_table_mended(void) {
    short **rows = calloc(3, sizeof(short *));
    if (rows)
        rows[0] = NULL;
    return rows;
}

/* Typedef handle size. */
typedef struct parser { const char *input; size_t offset; unsigned line; } *parser_t;

parser_t parser_open(const char *input) {
    parser_t p = malloc(sizeof(parser_t)); // expect: allocation-size
    if (!p)
        return NULL;
    p->input = input;
    p->offset = 0;
    p->line = 1;
    return p;
}

parser_t parser_open_mended(const char *input) {
    parser_t p = malloc(sizeof(struct parser));
    if (!p)
        return NULL;
    p->input = input;
    p->offset = 0;
    p->line = 1;
    return p;
}

/* An array is sized by its pointer. */
struct lease *lease_table(size_t count) {
    struct lease *table = malloc(count * sizeof table); // expect: allocation-size
    return table;
}

struct lease *lease_table_mended(size_t count) {
    struct lease *table = malloc(count * sizeof *table);
    return table;
}
