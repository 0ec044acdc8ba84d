/* Each defect is followed by its mended look-alike. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Comparison omits equal. */
struct version { unsigned major, minor; };

static int version_compare(const struct version *a, const struct version *b) {
    if (a->major != b->major)
        return a->major < b->major ? -1 : 1;
    if (a->minor != b->minor)
        return a->minor < b->minor ? -1 : 1;
} // expect: missing-return

const struct version *version_newer(const struct version *a, const struct version *b) {
    if (version_compare(a, b) < 0)
        return b;
    return a;
}

static int version_compare_mended(const struct version *a, const struct version *b) {
    if (a->major != b->major)
        return a->major < b->major ? -1 : 1;
    if (a->minor != b->minor)
        return a->minor < b->minor ? -1 : 1;
    return 0;
}

const struct version *version_newer_mended(const struct version *a, const struct version *b) {
    if (version_compare_mended(a, b) < 0)
        return b;
    return a;
}

/* Complaint does not exit. */
static void fatal(const char *what, int c) {
    fprintf(stderr, "%s: %c\n", what, c);
}

static int hex_value(int c) {
    if (c >= '0' && c <= '9')
        return c - '0';
    if (c >= 'a' && c <= 'f')
        return c - 'a' + 10;
    fatal("not a hex digit", c);
} // expect: missing-return

int is_high_nibble(const char *s) {
    if (hex_value(s[0]) >= 8)
        return 1;
    return 0;
}

static void fatal_mended(const char *what, int c) {
    fprintf(stderr, "%s: %c\n", what, c);
    exit(EXIT_FAILURE);
}

static int hex_value_mended(int c) {
    if (c >= '0' && c <= '9')
        return c - '0';
    if (c >= 'a' && c <= 'f')
        return c - 'a' + 10;
    fatal_mended("not a hex digit", c);
}

int is_high_nibble_mended(const char *s) {
    if (hex_value_mended(s[0]) >= 8)
        return 1;
    return 0;
}

/* Recursive result not returned. */
static unsigned gcd(unsigned a, unsigned b) {
    if (b == 0)
        return a;
    gcd(b, a % b);
} // expect: missing-return

int coprime(unsigned a, unsigned b) { return gcd(a, b) == 1; }

static unsigned gcd_mended(unsigned a, unsigned b) {
    if (b == 0)
        return a;
    return gcd_mended(b, a % b);
}

int coprime_mended(unsigned a, unsigned b) { return gcd_mended(a, b) == 1; }

/* Search falls off the end. */
struct option { const char *name; int id; };

static const struct option *find_option(const struct option *all, size_t n, const char *name) {
    for (size_t i = 0; i < n; i++)
        if (strcmp(all[i].name, name) == 0)
            return &all[i];
} // expect: missing-return

int option_id(const struct option *all, size_t n, const char *name) {
    const struct option *o = find_option(all, n, name);
    return o ? o->id : -1;
}

static const struct option *find_option_mended(const struct option *all, size_t n, const char *name) {
    for (size_t i = 0; i < n; i++)
        if (strcmp(all[i].name, name) == 0)
            return &all[i];
    return NULL;
}

int option_id_mended(const struct option *all, size_t n, const char *name) {
    const struct option *o = find_option_mended(all, n, name);
    return o ? o->id : -1;
}

/* Switch over int without default. */
double unit_factor(int unit) {
    switch (unit) {
    case 'k': return 1e3;
    case 'M': return 1e6;
    case 'G': return 1e9;
    }
} // expect: missing-return

double scaled(double value, int unit) { return value * unit_factor(unit); }

double unit_factor_mended(int unit) {
    switch (unit) {
    case 'k': return 1e3;
    case 'M': return 1e6;
    case 'G': return 1e9;
    default: return 1.0;
    }
}

double scaled_mended(double value, int unit) { return value * unit_factor_mended(unit); }
