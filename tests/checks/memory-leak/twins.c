/* Each defect is followed by its mended look-alike. */
#define _GNU_SOURCE
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

/* Allocator vtable scratch. */
struct allocator {
    void *(*alloc)(size_t);
    void (*release)(void *);
};

static const struct allocator heap = { malloc, free };

static int is_palindrome_with(const struct allocator *a, const char *s, size_t len) {
    char *reversed = a->alloc(len);
    if (!reversed)
        return -1;
    for (size_t i = 0; i < len; i++)
        reversed[i] = s[len - 1 - i];
    if (memcmp(reversed, s, len) != 0) {
        return 0; // expect: memory-leak
    }
    a->release(reversed);
    return 1;
}

int is_palindrome(const char *s) {
    size_t len = strlen(s);
    return len == 0 ? 1 : is_palindrome_with(&heap, s, len);
}

static int is_palindrome_with_mended(const struct allocator *a, const char *s, size_t len) {
    char *reversed = a->alloc(len);
    if (!reversed)
        return -1;
    for (size_t i = 0; i < len; i++)
        reversed[i] = s[len - 1 - i];
    if (memcmp(reversed, s, len) != 0) {
        a->release(reversed);
        return 0;
    }
    a->release(reversed);
    return 1;
}

int is_palindrome_mended(const char *s) {
    size_t len = strlen(s);
    return len == 0 ? 1 : is_palindrome_with_mended(&heap, s, len);
}

/* Checksum mismatch returns early. */
unsigned char *unmask_payload(const unsigned char *in, size_t len, unsigned char key, unsigned expected) {
    unsigned sum = 0;
    unsigned char *out = malloc(len ? len : 1);
    if (!out)
        return NULL;
    for (size_t i = 0; i < len; i++) {
        out[i] = in[i] ^ key;
        sum += out[i];
    }
    if (sum != expected) {
        return NULL; // expect: memory-leak
    }
    return out;
}

unsigned char *unmask_payload_mended(const unsigned char *in, size_t len, unsigned char key, unsigned expected) {
    unsigned sum = 0;
    unsigned char *out = malloc(len ? len : 1);
    if (!out)
        return NULL;
    for (size_t i = 0; i < len; i++) {
        out[i] = in[i] ^ key;
        sum += out[i];
    }
    if (sum != expected) {
        free(out);
        return NULL;
    }
    return out;
}

/* Error text through out param. */
static int reject(char **why, const char *text) {
    if (why)
        *why = strdup(text);
    return -1;
}

static int check_name(const char *name, char **why) {
    if (name[0] == '\0')
        return reject(why, "empty name");
    if (name[0] == '-')
        return reject(why, "name looks like an option");
    return 0;
}

const char *name_or_default(const char *name) {
    char *why = NULL;
    if (check_name(name, &why) == 0)
        return name;
    if (why)
        fprintf(stderr, "warning: %s\n", why);
    return "unnamed"; // expect: memory-leak
}

const char *name_or_default_mended(const char *name) {
    char *why = NULL;
    if (check_name(name, &why) == 0)
        return name;
    if (why)
        fprintf(stderr, "warning: %s\n", why);
    free(why);
    return "unnamed";
}

/* Global cache reset by memset. */
static struct {
    unsigned *slots;
    size_t size, hits;
} cache;

static int cache_setup(size_t size) {
    cache.slots = calloc(size, sizeof *cache.slots);
    cache.size = cache.slots ? size : 0;
    return cache.slots ? 0 : -1;
}

static void cache_teardown(void) {
    memset(&cache, 0, sizeof cache);
}

size_t count_repeats(const unsigned *keys, size_t n) {
    if (cache_setup(64) < 0)
        return 0;
    for (size_t i = 0; i < n; i++) {
        cache.hits += cache.slots[keys[i] % 64] == keys[i];
        cache.slots[keys[i] % 64] = keys[i];
    }
    size_t hits = cache.hits;
    cache_teardown(); // expect: memory-leak
    return hits;
}

static void cache_teardown_mended(void) {
    free(cache.slots);
    memset(&cache, 0, sizeof cache);
}

size_t count_repeats_mended(const unsigned *keys, size_t n) {
    if (cache_setup(64) < 0)
        return 0;
    for (size_t i = 0; i < n; i++) {
        cache.hits += cache.slots[keys[i] % 64] == keys[i];
        cache.slots[keys[i] % 64] = keys[i];
    }
    size_t hits = cache.hits;
    cache_teardown_mended();
    return hits;
}

/* Goto skips one rung. */
struct engine { unsigned *cmd, *status; unsigned char *dma; };

int engine_probe(struct engine **out, unsigned revision) {
    struct engine *e = malloc(sizeof *e);
    if (!e)
        goto fail;
    e->cmd = calloc(32, sizeof *e->cmd);
    if (!e->cmd)
        goto free_engine;
    e->status = calloc(32, sizeof *e->status);
    if (!e->status)
        goto free_cmd;
    if (revision < 2)
        goto free_cmd;
    e->dma = calloc(1, 4096);
    if (!e->dma)
        goto free_status;
    *out = e;
    return 0;

free_status:
    free(e->status);
free_cmd:
    free(e->cmd);
free_engine:
    free(e); // expect: memory-leak
fail:
    return -1;
}

int engine_probe_mended(struct engine **out, unsigned revision) {
    struct engine *e = malloc(sizeof *e);
    if (!e)
        goto fail;
    e->cmd = calloc(32, sizeof *e->cmd);
    if (!e->cmd)
        goto free_engine;
    e->status = calloc(32, sizeof *e->status);
    if (!e->status)
        goto free_cmd;
    if (revision < 2)
        goto free_status;
    e->dma = calloc(1, 4096);
    if (!e->dma)
        goto free_status;
    *out = e;
    return 0;

free_status:
    free(e->status);
free_cmd:
    free(e->cmd);
free_engine:
    free(e);
fail:
    return -1;
}

/* Ownership flag not set. */
int print_label(const char *label, size_t max, bool quiet) {
    char *text = (char *)label;
    bool owned = false;

    if (strchr(label, '\n')) {
        text = strndup(label, strcspn(label, "\n"));
        owned = true;
    } else if (strlen(label) > max) {
        text = strndup(label, max);
    }
    if (!text)
        return -1;
    if (!quiet)
        puts(text);
    if (owned)
        free(text);
    return 0; // expect: memory-leak
}

int print_label_mended(const char *label, size_t max, bool quiet) {
    char *text = (char *)label;
    bool owned = false;

    if (strchr(label, '\n')) {
        text = strndup(label, strcspn(label, "\n"));
        owned = true;
    } else if (strlen(label) > max) {
        text = strndup(label, max);
        owned = true;
    }
    if (!text)
        return -1;
    if (!quiet)
        puts(text);
    if (owned)
        free(text);
    return 0;
}

/* Second allocation fails. */
struct bitmap { size_t words; unsigned long *bits; };

struct bitmap *bitmap_new(size_t nbits) {
    struct bitmap *b = malloc(sizeof *b);
    if (!b)
        return NULL;
    b->words = nbits / 64 + 1;
    b->bits = calloc(b->words, sizeof *b->bits);
    if (!b->bits) {
        return NULL; // expect: memory-leak
    }
    return b;
}

struct bitmap *bitmap_new_mended(size_t nbits) {
    struct bitmap *b = malloc(sizeof *b);
    if (!b)
        return NULL;
    b->words = nbits / 64 + 1;
    b->bits = calloc(b->words, sizeof *b->bits);
    if (!b->bits) {
        free(b);
        return NULL;
    }
    return b;
}

/* Aligned block on short read. */
void *read_sector(FILE *disk) {
    void *sector;
    if (posix_memalign(&sector, 512, 512) != 0)
        return NULL;
    if (fread(sector, 512, 1, disk) != 1) {
        return NULL; // expect: memory-leak
    }
    return sector;
}

void *read_sector_mended(FILE *disk) {
    void *sector;
    if (posix_memalign(&sector, 512, 512) != 0)
        return NULL;
    if (fread(sector, 512, 1, disk) != 1) {
        free(sector);
        return NULL;
    }
    return sector;
}

/* Asprintf path on missing file. */
int read_pid(const char *dir) {
    char *path;
    if (asprintf(&path, "%s/daemon.pid", dir) < 0)
        return -1;
    FILE *f = fopen(path, "r");
    if (!f) {
        perror(path);
        return -1; // expect: memory-leak
    }
    int pid;
    if (fscanf(f, "%d", &pid) != 1)
        pid = -1;
    fclose(f);
    free(path);
    return pid;
}

int read_pid_mended(const char *dir) {
    char *path;
    if (asprintf(&path, "%s/daemon.pid", dir) < 0)
        return -1;
    FILE *f = fopen(path, "r");
    if (!f) {
        perror(path);
        free(path);
        return -1;
    }
    int pid;
    if (fscanf(f, "%d", &pid) != 1)
        pid = -1;
    fclose(f);
    free(path);
    return pid;
}

/* Getline buffer at end of input. */
size_t longest_line(FILE *in) {
    char *line = NULL;
    size_t cap = 0, longest = 0;
    ssize_t n;
    while ((n = getline(&line, &cap, in)) != -1) {
        if ((size_t)n > longest)
            longest = (size_t)n;
    }
    return longest; // expect: memory-leak
}

size_t longest_line_mended(FILE *in) {
    char *line = NULL;
    size_t cap = 0, longest = 0;
    ssize_t n;
    while ((n = getline(&line, &cap, in)) != -1) {
        if ((size_t)n > longest)
            longest = (size_t)n;
    }
    free(line);
    return longest;
}

/* Global assigned twice. */
static long *cache2;

static void load(void) { cache2 = calloc(8, sizeof *cache2); }

void reload(void) {
    load();
    load(); // expect: memory-leak
    free(cache2);
    cache2 = NULL;
}

static long *cache2_mended;

static void load_mended(void) { cache2_mended = calloc(8, sizeof *cache2_mended); }

void reload_mended(void) {
    load_mended();
    free(cache2_mended);
    load_mended();
    free(cache2_mended);
    cache2_mended = NULL;
}

/* Last row never freed. */
void grid_demo(void) {
    double *rows[5];
    for (int i = 0; i < 5; i++)
        rows[i] = malloc(5 * sizeof(double));
    for (int i = 0; i < 4; i++)
        free(rows[i]);
} // expect: memory-leak

void grid_demo_mended(void) {
    double *rows[5];
    for (int i = 0; i < 5; i++)
        rows[i] = malloc(5 * sizeof(double));
    for (int i = 0; i < 5; i++)
        free(rows[i]);
}

/* List head freed alone. */
struct word { struct word *next; char text[8]; };

static struct word *prepend(struct word *list, char initial) {
    struct word *w = calloc(1, sizeof *w);
    if (!w)
        exit(2);
    w->text[0] = initial;
    w->next = list;
    return w;
}

void two_words(void) {
    struct word *list = prepend(prepend(NULL, 'a'), 'b');
    printf("%s %s\n", list->text, list->next->text);
    free(list); // expect: memory-leak
}

void two_words_mended(void) {
    struct word *list = prepend(prepend(NULL, 'a'), 'b');
    printf("%s %s\n", list->text, list->next->text);
    free(list->next);
    free(list);
}

/* Outer of double pointer only. */
void nested(void) {
    unsigned short **outer = malloc(sizeof *outer);
    if (!outer)
        return;
    *outer = malloc(sizeof **outer);
    free(outer); // expect: memory-leak
}

void nested_mended(void) {
    unsigned short **outer = malloc(sizeof *outer);
    if (!outer)
        return;
    *outer = malloc(sizeof **outer);
    free(*outer);
    free(outer);
}

/* Realpath result compared only. */
int is_inside_root(const char *path) {
    char *full = realpath(path, NULL);
    if (!full)
        return 0;
    return strncmp(full, "/srv/", 5) == 0; // expect: memory-leak
}

int is_inside_root_mended(const char *path) {
    char *full = realpath(path, NULL);
    if (!full)
        return 0;
    int inside = strncmp(full, "/srv/", 5) == 0;
    free(full);
    return inside;
}

/* Switch on rand misses a case. */
void dispatch(void) {
    char *buf = malloc(32);
    switch (rand() % 3) {
    case 0:
        free(buf);
        break;
    case 1:
        puts("skipped");
        break;
    default:
        free(buf);
    }
} // expect: memory-leak

void dispatch_mended(void) {
    char *buf = malloc(32);
    switch (rand() % 3) {
    case 0:
        free(buf);
        break;
    case 1:
        puts("skipped");
        free(buf);
        break;
    default:
        free(buf);
    }
}

/* Union member overwritten by number. */
union slot { char *text; long number; };

long retag(void) {
    union slot s;
    s.text = strdup("42");
    if (!s.text)
        return 0;
    long value = strtol(s.text, NULL, 10);
    s.number = value; // expect: memory-leak
    return s.number;
}

long retag_mended(void) {
    union slot s;
    s.text = strdup("42");
    if (!s.text)
        return 0;
    long value = strtol(s.text, NULL, 10);
    free(s.text);
    s.number = value;
    return s.number;
}

/* Wcsdup to sink that only reads. */
static void sink(wchar_t *text) {
    printf("%zu\n", wcslen(text));
}

void greet(void) {
    void (*handler)(wchar_t *) = sink;
    wchar_t *text = wcsdup(L"hello");
    if (text)
        handler(text);
} // expect: memory-leak

static void sink_mended(wchar_t *text) {
    printf("%zu\n", wcslen(text));
    free(text);
}

void greet_mended(void) {
    void (*handler)(wchar_t *) = sink_mended;
    wchar_t *text = wcsdup(L"hello");
    if (text)
        handler(text);
}
