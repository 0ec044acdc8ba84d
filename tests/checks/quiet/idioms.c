/* Correct programs of the kinds that draw false alarms. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wchar.h>

/* The assembly writes its output operand, and the array through a pointer and a memory clobber. */

static void fill_words(uint32_t *words, size_t count, uint32_t pattern)
{
#ifdef __x86_64__
    __asm__ volatile("rep stosl" : "+D"(words), "+c"(count) : "a"(pattern) : "memory");
#else
    while (count--)
        *words++ = pattern;
#endif
}

uint32_t mixed_words(uint32_t seed)
{
    uint32_t words[4], hidden;
    __asm__("" : "=r"(hidden) : "0"(seed));
    fill_words(words, 4, hidden);
    return words[1] * 31u + words[3];
}

/* The queue keeps the string as an integer cookie, and the callback frees it. */

static struct { void (*run)(uintptr_t); uintptr_t cookie; } deferred[8];
static unsigned waiting;

static int defer(void (*run)(uintptr_t), uintptr_t cookie)
{
    if (waiting >= 8)
        return -1;
    deferred[waiting].run = run;
    deferred[waiting++].cookie = cookie;
    return 0;
}

static void show_reminder(uintptr_t cookie)
{
    puts((char *)cookie);
    free((char *)cookie);
}

int remind_later(const char *text)
{
    char *copy = strdup(text);
    if (!copy)
        return -1;
    if (defer(show_reminder, (uintptr_t)copy) == 0)
        return 0;
    free(copy);
    return -1;
}

void run_deferred(void)
{
    while (waiting > 0) {
        waiting--;
        deferred[waiting].run(deferred[waiting].cookie);
    }
}

/* job_label() accepts null for other callers; that says nothing about job_retry()'s argument. */

struct job { const char *name; unsigned attempts; };

const char *job_label(const struct job *j)
{
    if (!j)
        return "(idle)";
    return j->name;
}

unsigned job_retry(struct job *j)
{
    printf("retrying %s\n", job_label(j));
    unsigned *attempts = &j->attempts;
    return ++*attempts;
}

/* Cleanup functions release both resources on every exit, unless the buffer is handed out. */

static void drop_text(char **text) { free(*text); }

static void drop_stream(FILE **stream)
{
    if (*stream)
        fclose(*stream);
}

char *first_line(const char *path)
{
    __attribute__((cleanup(drop_stream))) FILE *in = fopen(path, "r");
    if (!in)
        return NULL;
    __attribute__((cleanup(drop_text))) char *line = malloc(256);
    if (!line)
        return NULL;
    if (!fgets(line, 256, in))
        return NULL;
    char *result = line;
    line = NULL;
    return result;
}

/* "command" is in the constant table, so that search cannot return -1. */

static const char *const column_names[] = { "pid", "user", "state", "time", "memory", "command" };
static unsigned column_widths[6];

static int column_index(const char *name)
{
    for (int i = 0; i < 6; i++)
        if (strcmp(column_names[i], name) == 0)
            return i;
    return -1;
}

unsigned column_width(const char *name)
{
    int i = column_index(name);
    return i < 0 ? 0 : column_widths[i];
}

void widen_command(void)
{
    column_widths[column_index("command")] += 8;
}

/* Stepping back from the embedded hook gives the start of the allocation. */

#define owner_of(p, type, member) ((type *)((char *)(p) - offsetof(type, member)))

struct hook { struct hook *next; };
struct mount { char *path; long flags; struct hook hook; };

static struct hook *mount_new(const char *path)
{
    struct mount *m = calloc(1, sizeof *m);
    if (!m)
        return NULL;
    m->path = strdup(path);
    if (!m->path) {
        free(m);
        return NULL;
    }
    return &m->hook;
}

int mount_probe(const char *path)
{
    struct hook *h = mount_new(path);
    if (!h)
        return -1;
    struct mount *m = owner_of(h, struct mount, hook);
    puts(m->path);
    free(m->path);
    free(m);
    return 0;
}

/* The loop test excludes zero, so the counter never wraps and the shift is by 0 to 31. */

void print_binary(uint32_t word, uint8_t digits)
{
    if (digits > 32)
        digits = 32;
    while (digits) {
        digits--;
        putchar(word & (UINT32_C(1) << digits) ? '1' : '0');
    }
    putchar('\n');
}

/* A null window gives a null cursor, so testing the cursor covers both. */

struct cursor { unsigned column; };
struct window { struct cursor *cursor; unsigned margin; };

static struct cursor *cursor_of(const struct window *w)
{
    return w ? w->cursor : NULL;
}

unsigned cursor_offset(const struct window *w)
{
    const struct cursor *c = cursor_of(w);
    if (!c)
        return 0;
    return w->margin + c->column;
}

/* At most 32 bytes move from offset 32 to offset 0, so the ranges cannot overlap. */

enum { FRAME = 32 };
struct framer { unsigned char bytes[2 * FRAME]; size_t held; };

int framer_flush(struct framer *f, FILE *out)
{
    if (f->held < FRAME || f->held > sizeof f->bytes)
        return 0;
    if (fwrite(f->bytes, FRAME, 1, out) != 1)
        return -1;
    size_t rest = f->held - FRAME;
    memcpy(f->bytes, f->bytes + FRAME, rest);
    f->held = rest;
    return 1;
}

/* The state becomes INSIDE only in the step that sets opening. */

void print_quoted(const char *text)
{
    enum { OUTSIDE, INSIDE } state = OUTSIDE;
    const char *opening = NULL;
    for (const char *c = text; *c; c++) {
        if (*c != '"')
            continue;
        switch (state) {
        case OUTSIDE:
            opening = c;
            state = INSIDE;
            break;
        case INSIDE:
            while (++opening < c)
                putchar(*opening);
            putchar('\n');
            state = OUTSIDE;
            break;
        }
    }
}

/* values + i and values[i] are one cell, which sscanf fills when it returns 1. */

unsigned largest_field(const char *const *fields, size_t count)
{
    unsigned values[6], largest = 0;
    if (count > 6)
        return 0;
    for (size_t i = 0; i < count; i++) {
        if (sscanf(fields[i], "%4u", values + i) != 1)
            return 0;
        if (values[i] > largest)
            largest = values[i];
    }
    return largest;
}

/* left is unset only when here is -1, and the second test returns in that case. */

off_t bytes_left(int fd)
{
    struct stat info;
    off_t left;
    if (fstat(fd, &info) != 0)
        return -1;
    off_t here = lseek(fd, 0, SEEK_CUR);
    if (here != -1)
        left = info.st_size > here ? info.st_size - here : 0;
    if (here < 0)
        return -1;
    return left;
}

/* The table writes both fields through their offsets before they are read by name. */

struct settings { int verbose; const char *host; const char *service; };

static const struct { size_t offset; const char *value; } defaults[] = {
    { offsetof(struct settings, host), "localhost" },
    { offsetof(struct settings, service), "ipp" },
};

static void apply_defaults(struct settings *s)
{
    for (size_t i = 0; i < sizeof defaults / sizeof *defaults; i++)
        *(const char **)((char *)s + defaults[i].offset) = defaults[i].value;
}

size_t default_address_length(void)
{
    struct settings s = { 0, NULL, NULL };
    apply_defaults(&s);
    return strlen(s.host) + 1 + strlen(s.service);
}

/* Callers hold the address past the header; the release steps back to the block's start. */

struct prefix { size_t length; };

static char *label_new(const char *text)
{
    size_t length = strnlen(text, 80);
    struct prefix *head = malloc(sizeof *head + length + 1);
    if (!head)
        return NULL;
    head->length = length;
    char *body = (char *)(head + 1);
    memcpy(body, text, length);
    body[length] = '\0';
    return body;
}

static struct prefix *prefix_of(char *label) { return (struct prefix *)label - 1; }

size_t label_width(const char *text)
{
    char *label = label_new(text);
    if (!label)
        return 0;
    size_t width = prefix_of(label)->length + 2;
    free(prefix_of(label));
    return width;
}

/* top[-1] and top[-2] are different slots, and both lie inside the stack. */

union slot { char *word; int truth; };

static union slot *reduce_equal(union slot *top)
{
    int equal = top[-2].word && top[-1].word && strcmp(top[-2].word, top[-1].word) == 0;
    free(top[-1].word);
    free(top[-2].word);
    top[-2].truth = equal;
    return top - 1;
}

int same_words(const char *left, const char *right)
{
    union slot stack[4], *top = stack;
    top++->word = strdup(left);
    top++->word = strdup(right);
    top = reduce_equal(top);
    return top[-1].truth;
}

/* text is null only while room is 0, and any request then allocates. */

struct note { char *text; size_t room; };

static void note_trim(struct note *n)
{
    if (n->room > 1024) {
        free(n->text);
        n->text = NULL;
        n->room = 0;
    }
}

int note_set(struct note *n, const char *text)
{
    size_t needed = strlen(text) + 1;
    note_trim(n);
    if (needed > n->room) {
        char *larger = realloc(n->text, needed);
        if (!larger)
            return -1;
        n->text = larger;
        n->room = needed;
    }
    memcpy(n->text, text, needed);
    return 0;
}

/* The ON_HEAP bit is set exactly when the bytes came from malloc. */

enum { ON_HEAP = 1, FILLED = 2 };
struct scratch { char *bytes; unsigned flags; };

static void scratch_done(struct scratch *s)
{
    if (s->flags & ON_HEAP)
        free(s->bytes);
}

int put_reversed(const char *text, size_t length, FILE *out)
{
    char small[64] = "";
    struct scratch s = { small, 0 };
    if (length > sizeof small) {
        s.bytes = malloc(length);
        if (!s.bytes)
            return -1;
        s.flags |= ON_HEAP;
    }
    for (size_t i = 0; i < length; i++)
        s.bytes[i] = text[length - 1 - i];
    s.flags |= FILLED;
    fwrite(s.bytes, 1, length, out);
    scratch_done(&s);
    return 0;
}

/* The parameters are the function's own copies, and die with the buffers. */

struct greeting { const char *title; int loud; };

void greet(const char *name, struct greeting style, unsigned seat)
{
    char anonymous[24], no_title[1] = "";
    if (!name) {
        snprintf(anonymous, sizeof anonymous, "guest %u", seat);
        name = anonymous;
    }
    if (!style.title)
        style.title = no_title;
    printf("Hello %s%s%c\n", style.title, name, style.loud ? '!' : '.');
}

/* The copy is held by a union member and freed through it. */

struct cell {
    enum { AMOUNT, TEXT } kind;
    union { double amount; char *text; } as;
};

static void cell_clear(struct cell *c)
{
    if (c->kind == TEXT)
        free(c->as.text);
    *c = (struct cell){ .kind = AMOUNT, .as.amount = 0 };
}

int print_as_cell(const char *text)
{
    struct cell c = { .kind = TEXT, .as = { .text = strdup(text) } };
    if (!c.as.text)
        return -1;
    printf("[%s]\n", c.as.text);
    cell_clear(&c);
    return 0;
}

/* A successful compare-and-exchange stores the node in the global list. */

struct event { struct event *older; int code; };
_Atomic(struct event *) newest_event;

int note_event(int code)
{
    struct event *e = malloc(sizeof *e);
    if (!e)
        return -1;
    e->code = code;
    struct event *top = atomic_load(&newest_event);
    do
        e->older = top;
    while (!atomic_compare_exchange_weak(&newest_event, &top, e));
    return 0;
}

/* A failed shrink leaves the original block valid, and it is returned instead. */

char *without_spaces(const char *text)
{
    char *packed = malloc(strlen(text) + 1);
    if (!packed)
        return NULL;
    size_t length = 0;
    for (const char *c = text; *c; c++)
        if (*c != ' ')
            packed[length++] = *c;
    packed[length] = '\0';
    char *smaller = realloc(packed, length + 1);
    if (!smaller)
        return packed;
    return smaller;
}

/* If realloc fails, the struct still holds the old block. */

struct path { int *steps; size_t count; };

int path_push(struct path *p, int step)
{
    if (p->count >= 4096)
        return -1;
    int *steps;
    steps = p->steps;
    steps = realloc(steps, (p->count + 1) * sizeof *steps);
    if (!steps)
        return -1;
    steps[p->count++] = step;
    p->steps = steps;
    return 0;
}

/* The caller's own reference keeps the font alive across a balanced get and put. */

struct font { unsigned refs; int points; };

struct font *font_new(int points)
{
    struct font *f = malloc(sizeof *f);
    if (f)
        *f = (struct font){ 1, points };
    return f;
}

void font_put(struct font *f)
{
    if (--f->refs == 0)
        free(f);
}

static void print_size(struct font *f, FILE *out)
{
    f->refs++;
    fprintf(out, "%d pt\n", f->points);
    font_put(f);
}

int font_describe(struct font *f, FILE *out)
{
    print_size(f, out);
    return f->points;
}

/* The loop is left only by break, after waitpid() has filled status. */

int wait_exit_code(pid_t child)
{
    int status, code;
    while (true) {
        if (waitpid(child, &status, 0) < 0) {
            if (errno == EINTR)
                continue;
            return -1;
        }
        if (WIFEXITED(status) || WIFSIGNALED(status)) {
            code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
            break;
        }
    }
    return code;
}

/* One unchanged comparison guards the allocation, the use and the free. */

int emit_padded(const char *text, size_t length, size_t width, FILE *out)
{
    char *fill = NULL;
    if (width > length) {
        fill = malloc(width - length);
        if (!fill)
            return -1;
    }
    fwrite(text, 1, length, out);
    if (length < width) {
        memset(fill, '.', width - length);
        fwrite(fill, 1, width - length, out);
    }
    fputc('\n', out);
    if (width > length)
        free(fill);
    return 0;
}

/* The offset of corner[3] is exactly the room for the count and three corners. */

struct corner { float x, y; };
struct polygon { unsigned corners; struct corner corner[]; };

struct polygon *triangle(void)
{
    struct polygon *p = malloc(offsetof(struct polygon, corner[3]));
    if (!p)
        return NULL;
    p->corners = 3;
    p->corner[0] = (struct corner){ 0, 0 };
    p->corner[1] = (struct corner){ 1, 0 };
    p->corner[2] = (struct corner){ 0, 1 };
    return p;
}

/* The descriptor is closed unless it already is standard output, which must stay open. */

int redirect_output(const char *path)
{
    int log = open(path, O_WRONLY | O_CREAT | O_APPEND, 0644);
    if (log < 0)
        return -1;
    if (log == STDOUT_FILENO)
        return 0;
    int failed = dup2(log, STDOUT_FILENO) < 0;
    close(log);
    return failed ? -1 : 0;
}

/* Every byte below strlen(line) was written by the copy. */

static void copy_line(char *line, size_t room, const char *source)
{
    size_t i = 0;
    for (; i + 1 < room && source[i] && source[i] != '\n'; i++)
        line[i] = source[i];
    line[i] = '\0';
}

int ends_in_backslash(const char *source)
{
    char line[80];
    copy_line(line, sizeof line, source);
    size_t length = strlen(line);
    if (length == sizeof line - 1 && line[length - 1] != ';')
        return -1;
    return length > 0 && line[length - 1] == '\\';
}

/* The one-element trailing array is over-allocated, as GNU C allows. */

struct packet { unsigned short length; unsigned char body[1]; };

static struct packet *packet_new(unsigned short length)
{
    struct packet *p = malloc(sizeof *p + length);
    if (p)
        p->length = length;
    return p;
}

struct packet *ping_packet(void)
{
    struct packet *p = packet_new(8);
    if (!p)
        return NULL;
    memcpy(p->body, "PING", 4);
    for (int i = 4; i < 8; i++)
        p->body[i] = 0xff;
    return p;
}

/* TAILQ_REMOVE updates the head through the element's back pointer. */

struct ticket { int number; TAILQ_ENTRY(ticket) link; };
TAILQ_HEAD(backlog, ticket);

int backlog_add(struct backlog *all, int number)
{
    struct ticket *t = malloc(sizeof *t);
    if (!t)
        return -1;
    t->number = number;
    TAILQ_INSERT_TAIL(all, t, link);
    return 0;
}

void backlog_flush(struct backlog *all, FILE *log)
{
    while (!TAILQ_EMPTY(all)) {
        struct ticket *t = TAILQ_FIRST(all);
        fprintf(log, "dropping %d\n", t->number);
        TAILQ_REMOVE(all, t, link);
        free(t);
    }
}

/* Printing the race's address does not change lanes, so both loops cover the same cells. */

struct race { unsigned char lanes; };

int print_lanes(const struct race *r)
{
    if (r->lanes == 0)
        return 0;
    unsigned *stagger = malloc(r->lanes * sizeof *stagger);
    if (!stagger)
        return -1;
    for (unsigned i = 0; i < r->lanes; i++)
        stagger[i] = 7 * i;
    fprintf(stderr, "race %p\n", (const void *)r);
    for (unsigned i = 0; i < r->lanes; i++)
        printf("lane %u: %u m\n", i + 1, stagger[i] + 400);
    free(stagger);
    return 0;
}

/* The first timer never has a predecessor, so unlinking it advances the head. */

struct timer { struct timer *prev, *next; long due; };
static struct timer *timers;

int timer_start(long due)
{
    struct timer *t = malloc(sizeof *t);
    if (!t)
        return -1;
    *t = (struct timer){ NULL, timers, due };
    if (timers)
        timers->prev = t;
    timers = t;
    return 0;
}

static void timer_cancel(struct timer *t)
{
    if (t->prev)
        t->prev->next = t->next;
    else
        timers = t->next;
    if (t->next)
        t->next->prev = t->prev;
    free(t);
}

void timer_cancel_all(void)
{
    while (timers)
        timer_cancel(timers);
}

/* The handler changes the volatile flag, so the loop ends and the divisor is not zero. */

static volatile sig_atomic_t alarms;

static void on_alarm(int number)
{
    (void)number;
    alarms = 1;
}

unsigned long ticks_per_alarm(void)
{
    unsigned long ticks = 0;
    alarms = 0;
    if (signal(SIGALRM, on_alarm) == SIG_ERR)
        return 0;
    alarm(1);
    while (alarms == 0)
        ticks++;
    return ticks / (unsigned long)alarms;
}

/* Writing the tag array leaves the pointer beside it alone. */

struct banner { char tag[16]; char *rule; };

int print_banner(unsigned char level)
{
    struct banner b;
    b.rule = calloc(41, 1);
    if (!b.rule)
        return -1;
    snprintf(b.tag, sizeof b.tag, "level %u", level);
    memset(b.rule, '=', 40);
    printf("%s %s\n", b.tag, b.rule);
    free(b.rule);
    return 0;
}

/* Each buffer starts zeroed and its last byte is never written. */

int link_points_to(const char *link, const char *expected)
{
    char target[256] = { 0 };
    if (readlink(link, target, sizeof target - 1) < 0)
        return 0;
    return strcmp(target, expected) == 0;
}

void print_short(const char *name)
{
    char shown[12];
    memset(shown, 0, sizeof shown);
    strncpy(shown, name, sizeof shown - 1);
    puts(shown);
}

/* Binary search stays inside. */
int is_small_prime(int n) {
    static const int primes[8] = { 2, 3, 5, 7, 11, 13, 17, 19 };
    int lo = 0, hi = 7;
    while (lo <= hi) {
        int mid = lo + (hi - lo) / 2;
        if (primes[mid] == n)
            return 1;
        if (primes[mid] < n)
            lo = mid + 1;
        else
            hi = mid - 1;
    }
    return 0;
}

/* Buffers swapped each round. */
double relax(unsigned rounds) {
    double *a = calloc(8, sizeof *a), *b = calloc(8, sizeof *b), result = -1;
    if (a && b) {
        for (unsigned r = 0; r < rounds; r++) {
            for (int i = 1; i < 7; i++)
                b[i] = (a[i - 1] + a[i + 1]) / 2 + 1;
            double *t = a;
            a = b;
            b = t;
        }
        result = a[3];
    }
    free(a);
    free(b);
    return result;
}

/* Checked addition and product. */
int safe_add(int a, int b) {
    if ((b > 0 && a > INT_MAX - b) || (b < 0 && a < INT_MIN - b))
        return 0;
    return a + b;
}

int safe_square(int v) {
    if (v < -46340 || v > 46340)
        return INT_MAX;
    return v * v;
}

/* Clamped before narrowing. */
uint8_t to_pixel(int v) {
    if (v < 0)
        v = 0;
    else if (v > 255)
        v = 255;
    return v;
}

int16_t to_sample(long v) {
    return v > INT16_MAX ? INT16_MAX : v < INT16_MIN ? INT16_MIN : v;
}

/* Context pushed and popped. */
struct frame { const struct frame *up; const char *name; };
static const struct frame *top;

static void dump(void) {
    for (const struct frame *f = top; f; f = f->up)
        puts(f->name);
}

void traced(const char *name) {
    struct frame here = { top, name };
    top = &here;
    dump();
    top = here.up;
}

/* Count guards unset slots. */
unsigned first_even_sum(unsigned limit) {
    unsigned found[8], count = 0, sum = 0;
    for (unsigned v = 0; v < limit && count < 8; v++)
        if (v % 2 == 0)
            found[count++] = v;
    for (unsigned i = 0; i < count; i++)
        sum += found[i];
    return sum;
}

/* Dash means standard input. */
int first_char(const char *path) {
    FILE *in = strcmp(path, "-") == 0 ? stdin : fopen(path, "r");
    if (!in)
        return -1;
    int c = fgetc(in);
    if (in != stdin)
        fclose(in);
    return c;
}

/* Digits written backwards. */
void print_unsigned(uint32_t value) {
    char text[11];
    char *p = text + sizeof text;
    *--p = '\0';
    do {
        *--p = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    puts(p);
}

/* Directory stream adopts descriptor. */
int has_entries(const char *path) {
    int fd = open(path, O_RDONLY | O_DIRECTORY);
    if (fd < 0)
        return -1;
    DIR *d = fdopendir(fd);
    if (!d) {
        close(fd);
        return -1;
    }
    int any = readdir(d) != NULL;
    closedir(d);
    return any;
}

/* Divisor forced positive. */
static unsigned at_least_one(unsigned n) { return n ? n : 1; }

unsigned per_worker(unsigned jobs, unsigned workers) { return jobs / at_least_one(workers); }

unsigned odd_step(unsigned hash, unsigned seed) { return hash % ((seed & 0xFF) | 1); }

/* Dummy head on the stack. */
struct node { struct node *next; int key; };

struct node *merge(struct node *a, struct node *b) {
    struct node head, *tail = &head;
    while (a && b) {
        struct node **least = a->key <= b->key ? &a : &b;
        tail->next = *least;
        tail = *least;
        *least = tail->next;
    }
    tail->next = a ? a : b;
    return head.next;
}

/* Exhaustive enum switch. */
enum side { LEFT, RIGHT };

const char *side_name(enum side s) {
    switch (s) {
    case LEFT: return "left";
    case RIGHT: return "right";
    }
    abort();
}

/* Fixed width field with precision. */
void show_tag(const char *chunk) {
    char tag[4];
    memcpy(tag, chunk, 4);
    if (strncmp(tag, "WAVE", 4) == 0)
        printf("%.4s\n", tag);
}

/* Flag mirrors allocation. */
void render(size_t n) {
    char small[64];
    char *buf = small;
    bool on_heap = n > sizeof small;
    if (on_heap && !(buf = malloc(n)))
        return;
    memset(buf, '-', n);
    fwrite(buf, 1, n, stdout);
    if (on_heap)
        free(buf);
}

/* Free and null macro. */
#define RELEASE(p) do { if (p) { free(p); (p) = NULL; } } while (0)

int tidy(int early) {
    char *a = malloc(4);
    if (!a)
        return -1;
    a[0] = 'x';
    int first = a[0];
    if (early)
        RELEASE(a);
    RELEASE(a);
    return first;
}

/* Lock dropped around callback. */
struct pump { pthread_mutex_t lock; pthread_cond_t wake; int stop; unsigned jobs; void (*run)(void); };

void pump_loop(struct pump *p) {
    pthread_mutex_lock(&p->lock);
    while (!p->stop) {
        while (p->jobs == 0 && !p->stop)
            pthread_cond_wait(&p->wake, &p->lock);
        if (p->stop)
            break;
        p->jobs--;
        pthread_mutex_unlock(&p->lock);
        p->run();
        pthread_mutex_lock(&p->lock);
    }
    pthread_mutex_unlock(&p->lock);
}

/* Longjmp reports failure. */
static jmp_buf on_error;

static void fail(void) { longjmp(on_error, 1); }

long guarded_length(const char *text) {
    if (setjmp(on_error))
        return -1;
    if (!text)
        fail();
    return (long)strlen(text);
}

/* Measured then formatted. */
char *format_new(const char *format, ...) {
    va_list args;
    va_start(args, format);
    int n = vsnprintf(NULL, 0, format, args);
    va_end(args);
    if (n < 0)
        return NULL;
    char *text = malloc((size_t)n + 1);
    if (!text)
        return NULL;
    va_start(args, format);
    vsnprintf(text, (size_t)n + 1, format, args);
    va_end(args);
    return text;
}

/* Register polled until ready. */
struct uart { volatile uint32_t status, data; };
#define UART0 ((struct uart *)0x40001000u)

void uart_put(uint8_t byte) {
    while (!(UART0->status & 0x80))
        ;
    UART0->data = byte;
    UART0->status = 1;
    UART0->status = 0;
}

/* Rows unwound on failure. */
int **grid_new(size_t n) {
    int **rows = calloc(n, sizeof *rows);
    if (!rows)
        return NULL;
    for (size_t i = 0; i < n; i++) {
        rows[i] = calloc(n, sizeof **rows);
        if (!rows[i]) {
            while (i--)
                free(rows[i]);
            free(rows);
            return NULL;
        }
    }
    return rows;
}

/* State machine allocates first. */
void scan_words(const char *s) {
    enum { OUTSIDE, INSIDE } state = OUTSIDE;
    const char *start = NULL;
    for (;; s++) {
        int letter = *s != ' ' && *s != '\0';
        if (state == OUTSIDE && letter) {
            start = s;
            state = INSIDE;
        } else if (state == INSIDE && !letter) {
            printf("%c %td\n", *start, s - start);
            state = OUTSIDE;
        }
        if (*s == '\0')
            return;
    }
}

/* Static flag selects sink. */
static int sink_owns;

static void sink(long *p) {
    printf("%ld\n", *p);
    if (sink_owns)
        free(p);
}

void keep_then_release(void) {
    long *p = calloc(1, sizeof *p);
    if (!p)
        return;
    sink_owns = 0;
    sink(p);
    sink_owns = 1;
    sink(p);
}

/* Tagged low bit pointer. */
uintptr_t box_make(void) {
    long *cell = calloc(1, sizeof *cell);
    return cell ? (uintptr_t)cell | 1 : 0;
}

void box_drop(uintptr_t box) {
    if (box & 1)
        free((void *)(box & ~(uintptr_t)1));
}

/* Thread owns its argument. */
static void *worker(void *arg) {
    printf("%d\n", *(int *)arg);
    free(arg);
    return NULL;
}

int spawn(pthread_t *thread, int id) {
    int *arg = malloc(sizeof *arg);
    if (!arg)
        return -1;
    *arg = id;
    if (pthread_create(thread, NULL, worker, arg) != 0) {
        free(arg);
        return -1;
    }
    return 0;
}

/* Trylock then lock. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned total, waits;

void contended_add(unsigned n) {
    if (pthread_mutex_trylock(&lock) != 0) {
        pthread_mutex_lock(&lock);
        waits++;
    }
    total += n;
    pthread_mutex_unlock(&lock);
}

/* Union bytes of a word. */
int is_little_endian(void) {
    union { uint32_t word; uint8_t bytes[4]; } probe;
    probe.word = 1;
    return probe.bytes[0] == 1 && probe.bytes[3] == 0;
}

/* Varint shift is bounded. */
int varint(const uint8_t *p, size_t n, uint64_t *out) {
    uint64_t value = 0;
    unsigned shift = 0;
    for (size_t i = 0; i < n; i++) {
        if (shift > 63)
            return -1;
        value |= (uint64_t)(p[i] & 0x7F) << shift;
        if (!(p[i] & 0x80)) {
            *out = value;
            return 0;
        }
        shift += 7;
    }
    return -1;
}

/* Vector grows before push. */
struct vector { int *items; size_t len, cap; };

int vector_push(struct vector *v, int item) {
    if (v->len == v->cap) {
        size_t cap = v->cap ? v->cap * 2 : 4;
        int *items = realloc(v->items, cap * sizeof *items);
        if (!items)
            return -1;
        v->items = items;
        v->cap = cap;
    }
    v->items[v->len++] = item;
    return 0;
}

int three_items(void) {
    struct vector v = { NULL, 0, 0 };
    int last = -1;
    if (vector_push(&v, 1) == 0 && vector_push(&v, 2) == 0 && vector_push(&v, 3) == 0)
        last = v.items[2];
    free(v.items);
    return last;
}

/* Wide buffer exactly full. */
size_t wide_exact(void) {
    wchar_t text[7];
    wcscpy(text, L"abc");
    wcscat(text, L"def");
    return wcslen(text);
}
