/* Each defect is followed by its mended look-alike. */
#include <dirent.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* Config dir from environment. */
int config_dir(char *out, size_t size) {
    const char *base = getenv("XDG_CONFIG_HOME");
    const char *suffix = "";
    if (!base) {
        base = getenv("HOME");
        suffix = "/.config";
    }
    if (base[0] != '/') // expect: unchecked-null-result
        return -1;
    return snprintf(out, size, "%s%s", base, suffix) < 0 ? -1 : 0;
}

int config_dir_mended(char *out, size_t size) {
    const char *base = getenv("XDG_CONFIG_HOME");
    const char *suffix = "";
    if (!base) {
        base = getenv("HOME");
        suffix = "/.config";
    }
    if (!base || base[0] != '/')
        return -1;
    return snprintf(out, size, "%s%s", base, suffix) < 0 ? -1 : 0;
}

/* Count lines of missing file. */
static long count_newlines(FILE *in) {
    long lines = 0;
    int c;
    while ((c = fgetc(in)) != EOF)
        lines += c == '\n';
    return lines;
}

long count_lines(const char *path) {
    FILE *in = fopen(path, "r");
    long lines = count_newlines(in); // expect: unchecked-null-result
    fclose(in);
    return lines;
}

long count_lines_mended(const char *path) {
    FILE *in = fopen(path, "r");
    if (!in)
        return -1;
    long lines = count_newlines(in);
    fclose(in);
    return lines;
}

/* Out param tested without star. */
static int frame_alloc(unsigned char **frame, size_t size) {
    *frame = malloc(size);
    if (!frame) // expect: null-check-after-dereference
        return -1;
    return 0;
}

unsigned char *frame_begin(unsigned char type, size_t size) {
    unsigned char *frame;
    if (size < 2 || frame_alloc(&frame, size) != 0)
        return NULL;
    frame[0] = 0x7e; // expect: unchecked-null-result
    frame[1] = type;
    return frame;
}

static int frame_alloc_mended(unsigned char **frame, size_t size) {
    *frame = malloc(size);
    if (!*frame)
        return -1;
    return 0;
}

unsigned char *frame_begin_mended(unsigned char type, size_t size) {
    unsigned char *frame;
    if (size < 2 || frame_alloc_mended(&frame, size) != 0)
        return NULL;
    frame[0] = 0x7e;
    frame[1] = type;
    return frame;
}

/* Second plane tests the first. */
struct image { unsigned char *header, *pixels; size_t len; };

int image_init(struct image *img, size_t len) {
    if (len == 0)
        return -1;
    img->header = calloc(1, 64);
    if (!img->header)
        return -1;
    img->pixels = calloc(len, 1);
    if (!img->header) {
        free(img->header);
        img->header = NULL;
        return -1;
    }
    img->pixels[len - 1] = 0xff; // expect: unchecked-null-result
    img->len = len;
    return 0;
}

int image_init_mended(struct image *img, size_t len) {
    if (len == 0)
        return -1;
    img->header = calloc(1, 64);
    if (!img->header)
        return -1;
    img->pixels = calloc(len, 1);
    if (!img->pixels) {
        free(img->header);
        img->header = NULL;
        return -1;
    }
    img->pixels[len - 1] = 0xff;
    img->len = len;
    return 0;
}

/* Vector fill after malloc. */
uint32_t *make_identity(size_t n) {
    if (n == 0 || n > SIZE_MAX / sizeof(uint32_t))
        return NULL;
    uint32_t *map = malloc(n * sizeof *map);
    for (size_t i = 0; i < n; i++)
        map[i] = (uint32_t)i; // expect: unchecked-null-result
    return map;
}

uint32_t *make_identity_mended(size_t n) {
    if (n == 0 || n > SIZE_MAX / sizeof(uint32_t))
        return NULL;
    uint32_t *map = malloc(n * sizeof *map);
    if (!map)
        return NULL;
    for (size_t i = 0; i < n; i++)
        map[i] = (uint32_t)i;
    return map;
}

/* Calloc of doubles. */
double *unit_vector(void) {
    double *v = calloc(3, sizeof *v);
    v[0] = 1.0; // expect: unchecked-null-result
    return v;
}

double *unit_vector_mended(void) {
    double *v = calloc(3, sizeof *v);
    if (v == NULL)
        return NULL;
    v[0] = 1.0;
    return v;
}

/* Matrix rows unchecked. */
struct matrix { float *row[4]; };

void matrix_identity(struct matrix *m) {
    for (int r = 0; r < 4; r++) {
        m->row[r] = calloc(4, sizeof(float));
        m->row[r][r] = 1.0f; // expect: unchecked-null-result
    }
}

void matrix_identity_mended(struct matrix *m) {
    for (int r = 0; r < 4; r++) {
        m->row[r] = calloc(4, sizeof(float));
        if (!m->row[r])
            abort();
        m->row[r][r] = 1.0f;
    }
}

/* Realloc result in array slot. */
static void fill(int64_t *slots[]) { slots[2][0] = 5; }

void use_slot(void) {
    int64_t *slots[4] = { 0 };
    slots[2] = realloc(NULL, 8 * sizeof(int64_t));
    fill(slots); // expect: unchecked-null-result
    free(slots[2]);
}

void use_slot_mended(void) {
    int64_t *slots[4] = { 0 };
    slots[2] = realloc(NULL, 8 * sizeof(int64_t));
    if (!slots[2])
        return;
    fill(slots);
    free(slots[2]);
}

/* Spool directory listed. */
long count_spool(const char *path) {
    unsigned count = 0;
    DIR *dir = opendir(path);
    for (struct dirent *e; (e = readdir(dir)) != NULL;) // expect: unchecked-null-result
        count += e->d_name[0] != '.';
    closedir(dir);
    return count;
}

long count_spool_mended(const char *path) {
    unsigned count = 0;
    DIR *dir = opendir(path);
    if (!dir)
        return -1;
    for (struct dirent *e; (e = readdir(dir)) != NULL;)
        count += e->d_name[0] != '.';
    closedir(dir);
    return count;
}

/* Strdup tokenised at once. */
unsigned count_segments(const char *path) {
    char *copy = strdup(path);
    unsigned count = 1;
    for (char *p = copy; *p; p++) { // expect: unchecked-null-result
        if (*p == '/') {
            *p = '\0';
            count++;
        }
    }
    puts(copy);
    free(copy);
    return count;
}

unsigned count_segments_mended(const char *path) {
    char *copy = strdup(path);
    if (!copy)
        return 0;
    unsigned count = 1;
    for (char *p = copy; *p; p++) {
        if (*p == '/') {
            *p = '\0';
            count++;
        }
    }
    puts(copy);
    free(copy);
    return count;
}

/* Terminal width from environment. */
static const char *setting(const char *name) { return getenv(name); }

int terminal_width(void) {
    const char *text = setting("COLUMNS");
    int width = atoi(text); // expect: unchecked-null-result
    return width > 0 ? width : 80;
}

int terminal_width_mended(void) {
    const char *text = setting("COLUMNS");
    int width = text ? atoi(text) : 0;
    return width > 0 ? width : 80;
}

/* Wide copy into malloc. */
wchar_t *wide_banner(void) {
    wchar_t *text = malloc(16 * sizeof(wchar_t));
        wcscpy(text, L"ready"); // expect: unchecked-null-result
    return text;
}

wchar_t *wide_banner_mended(void) {
    wchar_t *text = malloc(16 * sizeof(wchar_t));
    if (text != NULL)
        wcscpy(text, L"ready");
    return text;
}
