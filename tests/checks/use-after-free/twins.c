/* Each defect is followed by its mended look-alike. */
#include <ctype.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

/* Autofree result returned. */
static void free_string(char **p) { free(*p); }
#define autofree __attribute__((cleanup(free_string)))

char *normalize_host(const char *host) {
    autofree char *copy = strdup(host);
    if (!copy)
        return NULL;
    for (char *c = copy; *c; c++) {
        if (*c == ' ')
            return NULL;
        *c = (char)tolower((unsigned char)*c);
    }
    return copy; // expect: use-after-free
}

static inline char *steal_mended(char **p) {
    char *s = *p;
    *p = NULL;
    return s;
}

char *normalize_host_mended(const char *host) {
    autofree char *copy = strdup(host);
    if (!copy)
        return NULL;
    for (char *c = copy; *c; c++) {
        if (*c == ' ')
            return NULL;
        *c = (char)tolower((unsigned char)*c);
    }
    return steal_mended(&copy);
}

/* Container of released watcher. */
#define container_of(ptr, type, member) ((type *)((char *)(ptr) - offsetof(type, member)))

struct link { struct link *next; };
struct watcher { int fd; struct link link; };

static void watcher_release(struct link *l) {
    free(container_of(l, struct watcher, link));
}

int watchers_pop(struct link *head) {
    struct link *first = head->next;
    if (!first)
        return -1;
    int fd = container_of(first, struct watcher, link)->fd;
    watcher_release(first);
    head->next = first->next; // expect: use-after-free
    return fd;
}

int watchers_pop_mended(struct link *head) {
    struct link *first = head->next;
    if (!first)
        return -1;
    int fd = container_of(first, struct watcher, link)->fd;
    head->next = first->next;
    watcher_release(first);
    return fd;
}

/* Cursor stale after grow. */
struct bytes { unsigned char *data; size_t len, cap; };

static int bytes_reserve(struct bytes *b, size_t extra) {
    if (b->cap - b->len >= extra)
        return 0;
    size_t cap = b->len + extra + 64;
    unsigned char *data = realloc(b->data, cap);
    if (!data)
        return -1;
    b->data = data;
    b->cap = cap;
    return 0;
}

int bytes_put_u16(struct bytes *b, unsigned v) {
    unsigned char *at = b->data + b->len;
    if (bytes_reserve(b, 2) < 0)
        return -1;
    at[0] = (unsigned char)(v >> 8); // expect: use-after-free
    at[1] = (unsigned char)v;
    b->len += 2;
    return 0;
}

int bytes_put_u16_mended(struct bytes *b, unsigned v) {
    if (bytes_reserve(b, 2) < 0)
        return -1;
    unsigned char *at = b->data + b->len;
    at[0] = (unsigned char)(v >> 8);
    at[1] = (unsigned char)v;
    b->len += 2;
    return 0;
}

/* Handler table quit frees client. */
struct client { unsigned commands, pings; };
enum { KEEP, GONE };

static int on_ping(struct client *c) {
    c->pings++;
    return KEEP;
}

static int on_quit(struct client *c) {
    free(c);
    return GONE;
}

static const struct command {
    char letter;
    int (*run)(struct client *);
} commands[] = { { 'p', on_ping }, { 'q', on_quit } };

int client_dispatch(struct client *c, char letter) {
    for (size_t i = 0; i < sizeof commands / sizeof commands[0]; i++) {
        if (commands[i].letter != letter)
            continue;
        int state = commands[i].run(c);
        c->commands++; // expect: use-after-free
        return state;
    }
    return KEEP;
}

int client_dispatch_mended(struct client *c, char letter) {
    for (size_t i = 0; i < sizeof commands / sizeof commands[0]; i++) {
        if (commands[i].letter != letter)
            continue;
        int state = commands[i].run(c);
        if (state == KEEP)
            c->commands++;
        return state;
    }
    return KEEP;
}

/* Last reference dropped early. */
struct page { int refs; unsigned checksum; };

static struct page *page_new(unsigned seed) {
    struct page *p = malloc(sizeof *p);
    if (p)
        *p = (struct page){ .refs = 1, .checksum = seed * 31u };
    return p;
}

static void page_get(struct page *p) { p->refs++; }

static void page_put(struct page *p) {
    if (--p->refs == 0)
        free(p);
}

static void page_verify(struct page *p, unsigned expected, unsigned *errors) {
    if (p->checksum != expected)
        ++*errors;
    page_put(p);
}

unsigned page_probe(unsigned seed, unsigned expected, unsigned *errors) {
    struct page *p = page_new(seed);
    if (!p)
        return 0;
    page_get(p);
    page_verify(p, expected, errors);
    page_put(p);
    unsigned sum = p->checksum; // expect: use-after-free
    return sum;
}

unsigned page_probe_mended(unsigned seed, unsigned expected, unsigned *errors) {
    struct page *p = page_new(seed);
    if (!p)
        return 0;
    page_get(p);
    page_verify(p, expected, errors);
    unsigned sum = p->checksum;
    page_put(p);
    return sum;
}

/* List free reads next. */
struct entry { struct entry *next; char *key; };

size_t entries_clear(struct entry **head) {
    size_t dropped = 0;
    for (struct entry *e = *head; e; e = e->next) { // expect: use-after-free
        free(e->key);
        free(e);
        dropped++;
    }
    *head = NULL;
    return dropped;
}

size_t entries_clear_mended(struct entry **head) {
    size_t dropped = 0;
    for (struct entry *e = *head, *next; e; e = next) {
        next = e->next;
        free(e->key);
        free(e);
        dropped++;
    }
    *head = NULL;
    return dropped;
}

/* Owner freed before members. */
struct matrix { size_t rows; double **row; };

void matrix_destroy(struct matrix *m) {
    if (!m)
        return;
    for (size_t i = 0; i < m->rows; i++)
        free(m->row[i]);
    free(m);
    free(m->row); // expect: use-after-free
}

void matrix_destroy_mended(struct matrix *m) {
    if (!m)
        return;
    for (size_t i = 0; i < m->rows; i++)
        free(m->row[i]);
    free(m->row);
    free(m);
}

/* Path logged after release. */
int remove_spool_file(const char *dir, unsigned id) {
    char *path = malloc(256);
    if (!path)
        return -1;
    snprintf(path, 256, "%.200s/%u.job", dir, id);
    int rc = unlink(path);
    free(path);
    if (rc != 0)
        fprintf(stderr, "cannot remove %s\n", path); // expect: use-after-free
    return rc;
}

int remove_spool_file_mended(const char *dir, unsigned id) {
    char *path = malloc(256);
    if (!path)
        return -1;
    snprintf(path, 256, "%.200s/%u.job", dir, id);
    int rc = unlink(path);
    if (rc != 0)
        fprintf(stderr, "cannot remove %s\n", path);
    free(path);
    return rc;
}

/* Scratch freed inside loop. */
size_t count_comment_lines(const char *const *lines, size_t n) {
    size_t comments = 0;
    char *scratch = malloc(81);
    if (!scratch)
        return 0;
    for (size_t i = 0; i < n; i++) {
        strncpy(scratch, lines[i], 80); // expect: use-after-free
        scratch[80] = '\0';
        if (scratch[strspn(scratch, " \t")] == '#')
            comments++;
        free(scratch);
    }
    return comments;
}

size_t count_comment_lines_mended(const char *const *lines, size_t n) {
    size_t comments = 0;
    char *scratch = malloc(81);
    if (!scratch)
        return 0;
    for (size_t i = 0; i < n; i++) {
        strncpy(scratch, lines[i], 80);
        scratch[80] = '\0';
        if (scratch[strspn(scratch, " \t")] == '#')
            comments++;
    }
    free(scratch);
    return comments;
}

/* Token points into freed line. */
struct setting { const char *key, *value; };

static int split_setting(char *line, struct setting *out) {
    char *eq = strchr(line, '=');
    if (!eq)
        return -1;
    *eq = '\0';
    out->key = line;
    out->value = eq + 1;
    return 0;
}

int setting_enabled(const char *text) {
    struct setting s;
    char *line = strdup(text);
    if (!line)
        return -1;
    int rc = split_setting(line, &s);
    free(line);
    if (rc == 0)
        rc = s.value[0] == 'y'; // expect: use-after-free
    return rc;
}

int setting_enabled_mended(const char *text) {
    struct setting s;
    char *line = strdup(text);
    if (!line)
        return -1;
    int rc = split_setting(line, &s);
    if (rc == 0)
        rc = s.value[0] == 'y';
    free(line);
    return rc;
}

/* Freed via double pointer. */
static void drop(unsigned **slot) { free(*slot); }

void write_after_drop(void) {
    unsigned *word = malloc(sizeof *word);
    if (!word)
        return;
    drop(&word);
    *word = 7; // expect: use-after-free
}

void write_after_drop_mended(void) {
    unsigned *word = malloc(sizeof *word);
    if (!word)
        return;
    *word = 7;
    drop(&word);
}

/* Global scratch after teardown. */
static float *scratch;

static int setup(void) { return (scratch = calloc(8, sizeof(float))) != NULL; }
static void teardown(void) { free(scratch); }
static void step(void) { scratch[1] += 0.5f; }

void cycle(void) {
    if (!setup())
        return;
    step();
    teardown();
    step(); // expect: use-after-free
}

static float *scratch_mended;

static int setup_mended(void) { return (scratch_mended = calloc(8, sizeof(float))) != NULL; }
static void teardown_mended(void) { free(scratch_mended); }
static void step_mended(void) { scratch_mended[1] += 0.5f; }

void cycle_mended(void) {
    if (!setup_mended())
        return;
    step_mended();
    teardown_mended();
}

/* Hash chain removal counts size. */
struct entry2 { struct entry2 *next; size_t size; int key; };
struct bucket { struct entry2 *first; size_t bytes; };

int bucket_evict(struct bucket *b, int key) {
    for (struct entry2 **link = &b->first; *link; link = &(*link)->next) {
        struct entry2 *e = *link;
        if (e->key != key)
            continue;
        *link = e->next;
        free(e);
        b->bytes -= e->size; // expect: use-after-free
        return 1;
    }
    return 0;
}

int bucket_evict_mended(struct bucket *b, int key) {
    for (struct entry2 **link = &b->first; *link; link = &(*link)->next) {
        struct entry2 *e = *link;
        if (e->key != key)
            continue;
        *link = e->next;
        b->bytes -= e->size;
        free(e);
        return 1;
    }
    return 0;
}

/* Header pointer across realloc. */
struct header { uint32_t length; uint32_t kind; };

unsigned char *build_message(size_t body) {
    if (body > 65536)
        return NULL;
    unsigned char *buf = calloc(1, sizeof(struct header));
    if (!buf)
        return NULL;
    struct header *h = (struct header *)buf;
    h->kind = 2;
    unsigned char *grown = realloc(buf, sizeof *h + body);
    if (!grown) {
        free(buf);
        return NULL;
    }
    h->length = (uint32_t)body; // expect: use-after-free
    return grown;
}

unsigned char *build_message_mended(size_t body) {
    if (body > 65536)
        return NULL;
    unsigned char *buf = calloc(1, sizeof(struct header));
    if (!buf)
        return NULL;
    struct header *h = (struct header *)buf;
    h->kind = 2;
    unsigned char *grown = realloc(buf, sizeof *h + body);
    if (!grown) {
        free(buf);
        return NULL;
    }
    h = (struct header *)grown;
    h->length = (uint32_t)body;
    return grown;
}

/* Long double read through alias. */
int last_sample(void) {
    long double *samples = calloc(4, sizeof *samples);
    if (!samples)
        return 0;
    long double *last = samples + 3;
    free(samples);
    int positive = *last > 0; // expect: use-after-free
    return positive;
}

int last_sample_mended(void) {
    long double *samples = calloc(4, sizeof *samples);
    if (!samples)
        return 0;
    long double *last = samples + 3;
    int positive = *last > 0;
    free(samples);
    return positive;
}

/* Rand arm frees early. */
int roll(void) {
    unsigned char *dice = calloc(2, 1);
    if (!dice)
        return -1;
    int early = rand() & 1;
    if (early) {
        free(dice);
    }
    int face = dice[1]; // expect: use-after-free
    if (!early)
        free(dice);
    return face;
}

int roll_mended(void) {
    unsigned char *dice = calloc(2, 1);
    if (!dice)
        return -1;
    int early = rand() & 1;
    if (early) {
        free(dice);
        return 0;
    }
    int face = dice[1];
        free(dice);
    return face;
}

/* Reversed copy returned freed. */
char *reversed(const char *text) {
    size_t n = strlen(text);
    char *out = malloc(n + 1);
    if (!out)
        return NULL;
    for (size_t i = 0; i < n; i++)
        out[i] = text[n - 1 - i];
    out[n] = '\0';
    free(out);
    return out; // expect: use-after-free
}

char *reversed_mended(const char *text) {
    size_t n = strlen(text);
    char *out = malloc(n + 1);
    if (!out)
        return NULL;
    for (size_t i = 0; i < n; i++)
        out[i] = text[n - 1 - i];
    out[n] = '\0';
    return out;
}

/* Row of jagged array. */
int jagged_corner(void) {
    short *rows[3];
    for (int i = 0; i < 3; i++) {
        rows[i] = calloc(3, sizeof(short));
        if (!rows[i])
            abort();
    }
    free(rows[0]);
    free(rows[1]);
    int corner = rows[1][2]; // expect: use-after-free
    free(rows[2]);
    return corner;
}

int jagged_corner_mended(void) {
    short *rows[3];
    for (int i = 0; i < 3; i++) {
        rows[i] = calloc(3, sizeof(short));
        if (!rows[i])
            abort();
    }
    free(rows[0]);
    free(rows[1]);
    int corner = rows[2][2];
    free(rows[2]);
    return corner;
}

/* Wide string printed late. */
static void print_wide(const wchar_t *text) { printf("%zu\n", wcslen(text)); }

void show_title(void) {
    wchar_t *title = malloc(10 * sizeof *title);
    if (title == NULL)
        exit(1);
    wmemset(title, L'x', 9);
    title[9] = L'\0';
    free(title);
    print_wide(title); // expect: use-after-free
}

void show_title_mended(void) {
    wchar_t *title = malloc(10 * sizeof *title);
    if (title == NULL)
        exit(1);
    wmemset(title, L'x', 9);
    title[9] = L'\0';
    print_wide(title);
    free(title);
}
