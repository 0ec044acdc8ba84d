/* Each defect is followed by its mended look-alike. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* Formatted name returned. */
const char *signal_label(int sig) {
    char text[24];
    const char *label;
    switch (sig) {
    case 1: label = "hangup"; break;
    case 2: label = "interrupt"; break;
    default:
        snprintf(text, sizeof text, "signal %d", sig);
        label = text;
    }
    return label; // expect: dangling-stack-address
}

const char *signal_label_mended(int sig) {
    static char text[24];
    const char *label;
    switch (sig) {
    case 1: label = "hangup"; break;
    case 2: label = "interrupt"; break;
    default:
        snprintf(text, sizeof text, "signal %d", sig);
        label = text;
    }
    return label;
}

/* Local kept in heap task. */
struct task { void (*run)(void *); void *arg; unsigned storage; };

static void bump(void *arg) { ++*(unsigned *)arg; }

static void task_bind(struct task *t, void (*run)(void *), void *arg) {
    t->run = run;
    t->arg = arg;
}

struct task *counter_task(unsigned start) {
    struct task *t = calloc(1, sizeof *t);
    if (!t)
        return NULL;
    t->storage = start;
    task_bind(t, bump, &start);
    return t; // expect: dangling-stack-address
}

struct task *counter_task_mended(unsigned start) {
    struct task *t = calloc(1, sizeof *t);
    if (!t)
        return NULL;
    t->storage = start;
    task_bind(t, bump, &t->storage);
    return t;
}

/* Element of local matrix. */
double *diagonal_cell(void) {
    double m[2][2] = { { 1, 2 }, { 3, 4 } };
    double *cell = &m[1][1];
    return cell; // expect: dangling-stack-address
}

double *diagonal_cell_mended(void) {
    static double m[2][2] = { { 1, 2 }, { 3, 4 } };
    double *cell = &m[1][1];
    return cell;
}

/* Local left in out parameter. */
void default_name(const wchar_t **out) {
    wchar_t name[] = L"none";
    *out = name;
} // expect: dangling-stack-address

void default_name_mended(const wchar_t **out) {
    static const wchar_t name[] = L"none";
    *out = name;
}

/* Parameter address in global. */
static const long *limit;

void set_limit(long value) {
    limit = &value;
} // expect: dangling-stack-address

long get_limit(void) { return limit ? *limit : 0; }

static const long *limit_mended;

void set_limit_mended(long value) {
    static long kept;
    kept = value;
    limit_mended = &kept;
}

long get_limit_mended(void) { return limit_mended ? *limit_mended : 0; }

/* Slice returned by value. */
struct slice { const char *start; size_t len; };

static struct slice number_text(int n) {
    char digits[16];
    snprintf(digits, sizeof digits, "%d", n);
    return (struct slice){ digits, strlen(digits) }; // expect: dangling-stack-address
}

void show_number(int n) {
    struct slice s = number_text(n);
    putchar(s.start[0]);
}

static struct slice number_text_mended(int n) {
    static char digits[16];
    snprintf(digits, sizeof digits, "%d", n);
    return (struct slice){ digits, strlen(digits) };
}

void show_number_mended(int n) {
    struct slice s = number_text_mended(n);
    putchar(s.start[0]);
}

/* Trimmed view of local line. */
static char *skip_blanks(char *s) {
    while (*s == ' ' || *s == '\t')
        s++;
    return s;
}

char *next_setting(FILE *in) {
    char line[128];
    if (!fgets(line, sizeof line, in))
        return NULL;
    return skip_blanks(line); // expect: dangling-stack-address
}

char *next_setting_mended(FILE *in) {
    static char line[128];
    if (!fgets(line, sizeof line, in))
        return NULL;
    return skip_blanks(line);
}
