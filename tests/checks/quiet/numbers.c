/* Correct code whose numbers only look bad. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void consume(void *data);
int next_code(void);

/* One loop counts what the next one stores. */
int *line_starts(const char *text, const char *end) {
    int count = 0;
    for (const char *at = text; at < end; at++)
        if (*at == '\n')
            count++;
    int *starts = malloc(count * sizeof *starts);
    if (!starts)
        return NULL;
    size_t used = 0;
    for (const char *at = text; at < end; at++)
        if (*at == '\n')
            starts[used++] = (int)(at - text);
    return starts;
}

/* All nodes of a list are of one kind. */
struct node { struct node *next; long *extra; };

void copy_nodes(const struct node *node) {
    size_t size = sizeof *node;
    if (node->extra)
        size += sizeof(long);
    for (; node; node = node->next) {
        struct node *copy = malloc(size);
        if (!copy)
            return;
        *copy = *node;
        if (node->extra)
            *(long *)(copy + 1) = *node->extra;
        consume(copy);
        free(copy);
    }
}

/* The data decides how far a total gets. */
extern const unsigned char reversed[256];

unsigned sum_codes(const unsigned short *counts) {
    unsigned key = 0, step = 128, sum = 0;
    for (int bits = 1; bits <= 5; bits++, step >>= 1)
        for (int left = counts[bits]; left != 0; left--) {
            sum += reversed[key];
            key += step;
        }
    return sum;
}

/* A test for a sentinel is no bound of an index. */
uint32_t remap(uint32_t position) {
    static uint32_t map[100];
    consume(map);
    return position < UINT32_MAX ? map[position] : position;
}

/* The smaller of two lengths is at most the digest's. */
void take_digest(unsigned char *out, size_t wanted, size_t digest_size) {
    unsigned char digest[64] = {0};
    if (wanted > 128)
        return;
    consume(digest);
    memcpy(out, digest, wanted > digest_size ? digest_size : wanted);
}

/* A test that only saves a move says nothing of the capacity. */
struct list { int *items; int count, capacity; };

void insert(struct list *list, int position, int item) {
    if (list->count + 1 > list->capacity) {
        list->capacity = list->capacity * 2 < list->count + 1 ? list->count + 1 : list->capacity * 2;
        list->items = realloc(list->items, list->capacity * sizeof(int));
        if (!list->items)
            abort();
    }
    list->count++;
    if (position < list->count)
        memmove(list->items + position + 1, list->items + position, (list->count - position - 1) * sizeof(int));
    list->items[position] = item;
}

/* An accessor's mask is wider than the values that occur. */
static unsigned char busy[6];

static unsigned endpoint_number(unsigned char address) { return address & 15; }

void mark_busy(unsigned char address) { busy[endpoint_number(address)] = 1; }

/* Only this file packs the selector. */
static int field_of(unsigned selector) { return busy[(selector >> 4) & 15]; }

int (*const field_reader)(unsigned) = field_of;

/* Only what was pushed is popped. */
int evaluate(void) {
    int stack[16], depth = 0, value = 0;
    for (int code = next_code(); code; code = next_code()) {
        if (code == 1 && depth < 16)
            stack[depth++] = value;
        else if (code == 2)
            value = stack[--depth];
    }
    return value;
}

/* The terminator ends the scan first. */
void clean_name(const char *raw) {
    char name[32];
    snprintf(name, sizeof name, "%s", raw);
    for (char *at = name; *at && at < name + sizeof name; at++)
        if (*at == ' ')
            *at = '_';
    consume(name);
}

/* A struct is laid over two members. */
struct number { uint32_t length; uint64_t limbs[]; };
struct small_number { uint64_t head[1], limb[1]; };

static struct number *as_number(struct small_number *small) {
    small->limb[0] = 1;
    return (struct number *)small->head;
}

static uint64_t first_limb(const struct number *number) { return number->limbs[0]; }

uint64_t one(void) {
    struct small_number small;
    return first_limb(as_number(&small));
}

/* Rows are farther apart than they are wide. */
void repeat_row(unsigned char *row, size_t width) { memcpy(row, row - 32, width); }

/* The program stores only the levels that it knows. */
struct volume { int level; unsigned disks; };

static unsigned data_disks(const struct volume *volume) {
    switch (volume->level) {
    case 1: return 1;
    case 5: return volume->disks - 1;
    case 6: return volume->disks - 2;
    default: return 0;
    }
}

unsigned per_disk(const struct volume *volume, unsigned size) { return size / data_disks(volume); }

/* A test of the sign does not expect zero. */
long rounded(long a, long b) { return (a < 0) == (b < 0) ? (a + b / 2) / b : (a - b / 2) / b; }

double not_a_number(void) {
    double zero = 0;
    return zero / zero;
}

/* A number is split into bytes. */
void put_flags(unsigned char *out) {
    unsigned short flags = 0x8000;
    out[0] = flags >> 8;
    out[1] = flags;
}

void random_byte(unsigned char *out) { *out = rand(); }

/* The field holds 32 bits of either sign. */
int set_value(int32_t *field, int64_t value) {
    if (value < INT32_MIN || value > UINT32_MAX)
        return -1;
    *field = value;
    return 0;
}

int32_t step_back(void) {
    int32_t difference = 0;
    difference -= 1024u;
    return difference;
}

/* A failure is not the expected count either. */
int write_all(int fd, const char *bytes, uint32_t size) {
    uint32_t written = write(fd, bytes, size);
    return written == size;
}

/* A record comes with its terminators. */
struct report { char name[16]; int id; };

void show_report(int fd) {
    struct report report;
    if (read(fd, &report, sizeof report) == sizeof report)
        puts(report.name);
}

/* Only the variant that is used has room. */
struct entry { int kind; union { char *pointer; char text[48]; } name; };

struct entry *short_entry(char *name) {
    struct entry *entry = malloc(sizeof *entry - 48 + sizeof(char *));
    if (entry)
        entry->name.pointer = name;
    return entry;
}

void remember(struct report *report);

void remember_id(int id) {
    void *copy = malloc(sizeof id);
    if (copy)
        remember(memcpy(copy, &id, sizeof id));
}

/* A parser's stack holds what a rule takes from it. */
int reduce(void) {
    int values[16] = {0}, *top = values;
    for (int rule = next_code(); rule; rule = next_code())
        if (rule == 1 && top < values + 15)
            *++top = rule;
        else if (rule == 2)
            return top[-2];
    return 0;
}

/* A stored count bounds the index, and the other exit is for another array. */
struct table { int count; int fields[8]; };

void gather(const struct table *table, int all[64]) {
    for (int i = 0; i < table->count; i++) {
        all[i] = table->fields[i];
        if (i + 1 >= 64)
            break;
    }
}

/* A small member marks the start of a range. */
struct header { int magic; char rest[4]; int words[15]; };

int same_rest(const struct header *left, const struct header *right) { return memcmp(left->rest, right->rest, 64); }

/* A text is shorter than its array, whatever a callee allows. */
static void add_label(char *domain, const char *label, size_t length) {
    if (length <= 63)
        memcpy(domain, label, length);
}

void add_number(char *domain) {
    char digits[4];
    consume(digits);
    add_label(domain, digits, strlen(digits));
}

/* The copy includes the terminator of a text of known length. */
const char *digest_text(void);

void show_digest(void) {
    char text[50];
    memcpy(text, digest_text(), 41);
    puts(text);
}

/* An alphabet has no negative characters. */
static const char alphabet[] = "0123456789abcdefghijklmnopqrstuvwxyz";
static char positions[256];

void index_alphabet(void) {
    for (size_t i = 0; i < sizeof alphabet - 1; i++)
        positions[(int)alphabet[i]] = (char)i;
}

/* Data of any length follows a tiny last member. */
struct message { int type; char payload[3]; };

void fill_message(struct message *message, const char *payload, size_t length) {
    if (length < 1000)
        memcpy(message->payload, payload, length);
}

/* The other members of a union give an array room. */
union constant { long double number; int words[2]; };

int top_word(const union constant *constant) { return constant->words[2]; }

void clear_matrix(void) {
    int matrix[4][16];
    memset(&matrix[0][0], 0, sizeof matrix);
    consume(matrix);
}

/* The linker names the start of a section. */
extern char section_start;

int first_word(void) { return *(int *)&section_start; }

/* A line that starts with something is not empty. */
int is_complete_comment(FILE *file) {
    char line[80];
    if (!fgets(line, sizeof line, file) || strncmp(line, "//", 2) != 0)
        return 0;
    return line[strlen(line) - 1] == '\n';
}

/* A macro provides for tables that this code never has. */
#define TABLE_SIZE(bits) ((bits) == -1 ? 0 : 1UL << (bits))

unsigned long load_factor(unsigned long used, int bits) { return used / TABLE_SIZE(bits); }

/* Values from the limit on are no registers. */
int register_class(unsigned value) {
    static const int classes[4] = {1, 2, 4, 8};
    return value < 0x80 ? classes[value] : 0;
}

/* A callee splits a number into bytes. */
static void put_16(unsigned char *out, int value) {
    out[0] = value >> 0;
    out[1] = value >> 8;
}

void put_magic(unsigned char *out) { put_16(out, 0x4952); }

void link_previous(int *previous) {
    for (unsigned n = 0; n < 100; n++)
        previous[n] = n - 1;
}

/* The guard is for targets with a narrow size_t. */
void *allocate_items(unsigned count) { return count > (size_t)-1 / 24 - 1 ? NULL : malloc((size_t)count * 24); }

/* A literal -1 stands for "no limit". */
size_t width_within(const char *text, size_t limit);

static size_t width_of(const char *text, int limit) { return width_within(text, limit); }

size_t full_width(const char *text) { return width_of(text, -1); }

/* Fields of bits are added up. */
void join_digits(unsigned char *out, unsigned high, unsigned low) {
    if (high < 64 && low < 64)
        *out = (high << 4) + (low >> 2);
}
