/* Each defect is followed by its mended look-alike. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Destructor callback on rejected item. */
struct stack { void *item[4]; size_t depth; };

static int stack_push(struct stack *s, void *item, void (*dispose)(void *)) {
    if (s->depth >= 4) {
        if (dispose)
            dispose(item);
        return -1;
    }
    s->item[s->depth++] = item;
    return 0;
}

int enter_scope(struct stack *scopes, const char *name) {
    char *copy = strdup(name);
    if (!copy)
        return -1;
    if (stack_push(scopes, copy, free) < 0) {
        free(copy); // expect: double-free
        return -1;
    }
    return 0;
}

int enter_scope_mended(struct stack *scopes, const char *name) {
    char *copy = strdup(name);
    if (!copy)
        return -1;
    if (stack_push(scopes, copy, NULL) < 0) {
        free(copy);
        return -1;
    }
    return 0;
}

/* Error branch and shared exit. */
int store_port(const char *text, long *port) {
    int rc = 0;
    char *end, *copy = strndup(text, 8);
    if (!copy)
        return -1;
    *port = strtol(copy, &end, 10);
    if (*end != '\0') {
        free(copy);
        rc = -1;
        goto out;
    }
    if (*port < 1 || *port > 65535)
        rc = -1;
out:
    free(copy); // expect: double-free
    return rc;
}

int store_port_mended(const char *text, long *port) {
    int rc = 0;
    char *end, *copy = strndup(text, 8);
    if (!copy)
        return -1;
    *port = strtol(copy, &end, 10);
    if (*end != '\0') {
        rc = -1;
        goto out;
    }
    if (*port < 1 || *port > 65535)
        rc = -1;
out:
    free(copy);
    return rc;
}

/* Manual free under cleanup attribute. */
static void freep(void *p) { free(*(void **)p); }
#define scoped __attribute__((cleanup(freep)))

int has_extension(const char *path, const char *ext) {
    scoped char *copy = strdup(path);
    if (!copy)
        return -1;
    char *dot = strrchr(copy, '.');
    if (!dot) {
        free(copy);
        return 0; // expect: double-free
    }
    dot[strcspn(dot, "?")] = '\0';
    return strcmp(dot + 1, ext) == 0;
}

int has_extension_mended(const char *path, const char *ext) {
    scoped char *copy = strdup(path);
    if (!copy)
        return -1;
    char *dot = strrchr(copy, '.');
    if (!dot) {
        return 0;
    }
    dot[strcspn(dot, "?")] = '\0';
    return strcmp(dot + 1, ext) == 0;
}

/* Shallow copy released twice. */
struct options { char *prefix; size_t indent; };

static void options_release(struct options *o) { free(o->prefix); }
static size_t margin(const struct options *o) { return strlen(o->prefix) + o->indent; }

size_t nested_margin(const char *prefix, size_t depth) {
    struct options outer = { strdup(prefix), 2 };
    if (!outer.prefix)
        return 0;
    struct options inner = outer;
    inner.indent *= depth;
    size_t total = margin(&outer) + margin(&inner);
    options_release(&inner);
    options_release(&outer); // expect: double-free
    return total;
}

size_t nested_margin_mended(const char *prefix, size_t depth) {
    struct options outer = { strdup(prefix), 2 };
    if (!outer.prefix)
        return 0;
    struct options inner = outer;
    inner.indent *= depth;
    size_t total = margin(&outer) + margin(&inner);
    options_release(&outer);
    return total;
}

/* Stale pointer on next record. */
struct record { const char *text; int quoted; };

size_t total_width(const struct record *rec, size_t n) {
    size_t width = 0;
    char *unquoted = NULL;
    for (size_t i = 0; i < n; i++) {
        const char *text = rec[i].text;
        if (rec[i].quoted && text[0] == '"') {
            unquoted = strndup(text + 1, strcspn(text + 1, "\""));
            if (!unquoted)
                return 0;
            text = unquoted;
        }
        width += strlen(text);
        free(unquoted); // expect: double-free
    }
    return width;
}

size_t total_width_mended(const struct record *rec, size_t n) {
    size_t width = 0;
    char *unquoted = NULL;
    for (size_t i = 0; i < n; i++) {
        const char *text = rec[i].text;
        if (rec[i].quoted && text[0] == '"') {
            unquoted = strndup(text + 1, strcspn(text + 1, "\""));
            if (!unquoted)
                return 0;
            text = unquoted;
        }
        width += strlen(text);
        free(unquoted);
        unquoted = NULL;
    }
    return width;
}

/* Freed on every iteration. */
void three_rounds(void) {
    char *note = malloc(8);
    for (int i = 0; i < 3; i++) {
        printf("round %d\n", i);
        if (i >= 1)
            free(note); // expect: double-free
    }
}

void three_rounds_mended(void) {
    char *note = malloc(8);
    for (int i = 0; i < 3; i++) {
        printf("round %d\n", i);
        if (i == 2)
            free(note);
    }
}

/* Getline buffer freed per line. */
unsigned count_lines(FILE *in) {
    char *line = NULL;
    size_t cap = 0;
    unsigned count = 0;
    if (getline(&line, &cap, in) > 0) {
        count += line[0] != '#';
        free(line);
    }
    free(line); // expect: double-free
    return count;
}

unsigned count_lines_mended(FILE *in) {
    char *line = NULL;
    size_t cap = 0;
    unsigned count = 0;
    if (getline(&line, &cap, in) > 0) {
        count += line[0] != '#';
        free(line);
        line = NULL;
    }
    free(line);
    return count;
}

/* Image load error frees pixels. */
struct image { unsigned char *pixels; unsigned width; };

static void image_free(struct image *im) {
    free(im->pixels);
    free(im);
}

static int image_decode(struct image *im, const char *magic) {
    im->pixels = malloc(64 * 64);
    if (!im->pixels)
        return -1;
    if (strcmp(magic, "P5") != 0) {
        free(im->pixels);
        return -2;
    }
    memset(im->pixels, 0, 64 * 64);
    im->width = 64;
    return 0;
}

struct image *load_thumbnail(const char *magic) {
    struct image *im = calloc(1, sizeof *im);
    if (im && image_decode(im, magic) != 0) {
        image_free(im); // expect: double-free
        return NULL;
    }
    return im;
}

static int image_decode_mended(struct image *im, const char *magic) {
    im->pixels = malloc(64 * 64);
    if (!im->pixels)
        return -1;
    if (strcmp(magic, "P5") != 0) {
        return -2;
    }
    memset(im->pixels, 0, 64 * 64);
    im->width = 64;
    return 0;
}

struct image *load_thumbnail_mended(const char *magic) {
    struct image *im = calloc(1, sizeof *im);
    if (im && image_decode_mended(im, magic) != 0) {
        image_free(im);
        return NULL;
    }
    return im;
}

/* Old block freed after realloc. */
int *grow_table(int *table, size_t count) {
    if (count == 0 || count > 4096)
        return table;
    int *bigger = realloc(table, count * sizeof *bigger);
    if (bigger == NULL) {
        free(table);
        return NULL;
    }
    free(table); // expect: double-free
    bigger[count - 1] = 0;
    return bigger;
}

int *grow_table_mended(int *table, size_t count) {
    if (count == 0 || count > 4096)
        return table;
    int *bigger = realloc(table, count * sizeof *bigger);
    if (bigger == NULL) {
        free(table);
        return NULL;
    }
    bigger[count - 1] = 0;
    return bigger;
}

/* Two independent rand arms. */
void gamble(void) {
    double *stake = malloc(sizeof *stake);
    int roll = rand();
    if (roll % 2 == 0)
        free(stake);
    if (roll % 3 == 0)
        free(stake); // expect: double-free
} // expect: memory-leak

void gamble_mended(void) {
    double *stake = malloc(sizeof *stake);
    int roll = rand();
    if (roll % 2 == 0)
        free(stake);
    if (roll % 2 != 0)
        free(stake);
}

/* Two names for one block. */
void twice(void) {
    long long *a = malloc(sizeof *a);
    long long *b = a;
    free(a);
    free(b); // expect: double-free
}

void twice_mended(void) {
    long long *a = malloc(sizeof *a);
    long long *b = a;
    free(b);
}

/* Union arms both released. */
union payload { char *text; unsigned char *bytes; };

void clear_value(void) {
    union payload p;
    p.text = strdup("abc");
    free(p.text);
    free(p.bytes); // expect: double-free
}

void clear_value_mended(void) {
    union payload p;
    p.text = strdup("abc");
    free(p.text);
}
