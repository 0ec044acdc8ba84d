/* Each defect is followed by its mended look-alike. */
#include <ctype.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

/* Const defaults tuned. */
struct tuning { unsigned window, backlog; };
struct server { struct tuning *tuning; struct tuning own; };

static const struct tuning defaults = { 4096, 16 };

static void server_defaults(struct server *s) {
    s->tuning = (struct tuning *)&defaults;
}

void server_init(struct server *s, unsigned backlog) {
    server_defaults(s);
    if (backlog > 0)
        s->tuning->backlog = backlog; // expect: write-to-constant
}

static void server_defaults_mended(struct server *s) {
    s->own = defaults;
    s->tuning = &s->own;
}

void server_init_mended(struct server *s, unsigned backlog) {
    server_defaults_mended(s);
    if (backlog > 0)
        s->tuning->backlog = backlog;
}

/* Default mode uppercased. */
static void upcase(char *s) {
    for (; *s; s++)
        *s = (char)toupper((unsigned char)*s);
}

void print_mode(char *mode) {
    char *fallback = "auto";
    if (!mode)
        mode = fallback;
    upcase(mode); // expect: write-to-constant
    printf("MODE=%s\n", mode);
}

void print_mode_mended(char *mode) {
    char fallback[] = "auto";
    if (!mode)
        mode = fallback;
    upcase(mode);
    printf("MODE=%s\n", mode);
}

/* Calibration table cleared. */
static const int16_t calibration[4] = { 3, -2, 7, 1 };

static void wipe(void *memory, size_t size) { memset(memory, 0, size); }

int reset_calibration(void) {
    int old = calibration[0];
    wipe((void *)calibration, sizeof calibration); // expect: write-to-constant
    return old;
}

static int16_t calibration_mended[4] = { 3, -2, 7, 1 };

int reset_calibration_mended(void) {
    int old = calibration_mended[0];
    wipe((void *)calibration_mended, sizeof calibration_mended);
    return old;
}

/* Literal template for strtok. */
void first_directory(void) {
    char *search = "/bin:/usr/bin";
    const char *dir = strtok(search, ":"); // expect: write-to-constant
    if (dir)
        puts(dir);
}

void first_directory_mended(void) {
    char search[] = "/bin:/usr/bin";
    const char *dir = strtok(search, ":");
    if (dir)
        puts(dir);
}

/* Wide literal element. */
int capitalise(void) {
    wchar_t *word = L"title";
    word[0] = L'T'; // expect: write-to-constant
    return word[1];
}

int capitalise_mended(void) {
    wchar_t word[] = L"title";
    word[0] = L'T';
    return word[1];
}
