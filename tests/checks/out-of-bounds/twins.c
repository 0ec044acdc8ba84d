/* Each defect is followed by its mended look-alike. */
#include <ctype.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

/* Clear uses larger struct size. */
struct short_desc { uint32_t addr, len; };
struct long_desc { uint64_t addr; uint32_t len, flags; };

uint64_t encode_short(uint32_t addr, uint32_t len) {
    struct short_desc d;
    memset(&d, 0, sizeof(struct long_desc)); // expect: out-of-bounds
    d.addr = addr;
    if (len <= 0xffff)
        d.len = len;
    return (uint64_t)d.addr << 32 | d.len;
}

uint64_t encode_short_mended(uint32_t addr, uint32_t len) {
    struct short_desc d;
    memset(&d, 0, sizeof d);
    d.addr = addr;
    if (len <= 0xffff)
        d.len = len;
    return (uint64_t)d.addr << 32 | d.len;
}

/* Copy has no room for terminator. */
struct header { char *name; unsigned hash; };

int header_set_name(struct header *h, const char *name) {
    char *copy = malloc(strlen(name));
    if (!copy)
        return -1;
    strcpy(copy, name); // expect: out-of-bounds
    free(h->name);
    h->name = copy;
    h->hash = 0;
    return 0;
}

int header_set_name_mended(struct header *h, const char *name) {
    char *copy = malloc(strlen(name) + 1);
    if (!copy)
        return -1;
    strcpy(copy, name);
    free(h->name);
    h->name = copy;
    h->hash = 0;
    return 0;
}

/* Join forgets separator. */
static char *append(char *at, const char *s, size_t n) {
    memcpy(at, s, n);
    return at + n;
}

char *path_join(const char *dir, const char *name) {
    size_t dir_len = strlen(dir), name_len = strlen(name);
    char *path = malloc(dir_len + name_len + 1);
    if (!path)
        return NULL;
    char *at = append(path, dir, dir_len);
    *at++ = '/';
    at = append(at, name, name_len);
    *at = '\0'; // expect: out-of-bounds
    return path;
}

char *path_join_mended(const char *dir, const char *name) {
    size_t dir_len = strlen(dir), name_len = strlen(name);
    char *path = malloc(dir_len + name_len + 2);
    if (!path)
        return NULL;
    char *at = append(path, dir, dir_len);
    *at++ = '/';
    at = append(at, name, name_len);
    *at = '\0';
    return path;
}

/* Length checked against whole frame. */
enum { FRAME_MAX = 64, HEADER_LEN = 4 };

static void put_header(unsigned char *frame, unsigned char type, size_t len) {
    frame[0] = 0xa5;
    frame[1] = type;
    frame[2] = (unsigned char)(len >> 8);
    frame[3] = (unsigned char)len;
}

int send_frame(int fd, unsigned char type, const void *body, size_t len) {
    unsigned char frame[FRAME_MAX];
    if (len > sizeof frame)
        return -1;
    put_header(frame, type, len);
    memcpy(frame + HEADER_LEN, body, len); // expect: out-of-bounds
    return write(fd, frame, HEADER_LEN + len) < 0 ? -1 : 0;
}

int send_frame_mended(int fd, unsigned char type, const void *body, size_t len) {
    unsigned char frame[FRAME_MAX];
    if (len > sizeof frame - HEADER_LEN)
        return -1;
    put_header(frame, type, len);
    memcpy(frame + HEADER_LEN, body, len);
    return write(fd, frame, HEADER_LEN + len) < 0 ? -1 : 0;
}

/* Level guard admits count. */
enum { LEVEL_DEBUG, LEVEL_INFO, LEVEL_WARN, LEVEL_ERROR, LEVEL_COUNT };

static const char *const level_names[LEVEL_COUNT] = {
    "debug", "info", "warn", "error",
};

const char *level_name(int level) {
    if (level < 0 || level > LEVEL_COUNT)
        return "unknown";
    return level_names[level]; // expect: out-of-bounds
}

const char *level_name_mended(int level) {
    if (level < 0 || level >= LEVEL_COUNT)
        return "unknown";
    return level_names[level];
}

/* Opcode mask wider than table. */
struct cpu { uint32_t acc; };
typedef void (*op_fn)(struct cpu *, uint32_t);

static void op_load(struct cpu *c, uint32_t v) { c->acc = v; }
static void op_add(struct cpu *c, uint32_t v) { c->acc += v; }
static void op_sub(struct cpu *c, uint32_t v) { c->acc -= v; }
static void op_and(struct cpu *c, uint32_t v) { c->acc &= v; }
static void op_or(struct cpu *c, uint32_t v) { c->acc |= v; }
static void op_xor(struct cpu *c, uint32_t v) { c->acc ^= v; }

static const op_fn ops[] = { op_load, op_add, op_sub, op_and, op_or, op_xor };

int cpu_step(struct cpu *c, uint32_t insn) {
    unsigned opcode = (insn >> 24) & 7;
    if (opcode == 7)
        return -1;
    ops[opcode](c, insn & 0xffffff); // expect: out-of-bounds
    return 0;
}

int cpu_step_mended(struct cpu *c, uint32_t insn) {
    unsigned opcode = (insn >> 24) & 7;
    if (opcode >= sizeof ops / sizeof ops[0])
        return -1;
    ops[opcode](c, insn & 0xffffff);
    return 0;
}

/* Pool chain last iteration. */
#define POOL_SIZE 100

struct slot { struct slot *next; unsigned generation; };
static struct slot pool[POOL_SIZE];

struct slot *pool_reset(unsigned generation) {
    struct slot *head = NULL;
    for (int i = 0; i <= POOL_SIZE; i++) {
        struct slot *s = pool + i;
        s->generation = generation; // expect: out-of-bounds
        s->next = head;
        head = s;
    }
    return head;
}

static struct slot pool_mended[POOL_SIZE];

struct slot *pool_reset_mended(unsigned generation) {
    struct slot *head = NULL;
    for (int i = 0; i < POOL_SIZE; i++) {
        struct slot *s = pool_mended + i;
        s->generation = generation;
        s->next = head;
        head = s;
    }
    return head;
}

/* Prefix sums need one more. */
size_t *line_offsets(const size_t *lengths, size_t n) {
    if (n == 0 || n > 1000000)
        return NULL;
    size_t *offset = malloc(n * sizeof *offset);
    if (!offset)
        return NULL;
    offset[0] = 0;
    for (size_t i = 1; i <= n; i++)
        offset[i] = offset[i - 1] + lengths[i - 1]; // expect: out-of-bounds
    return offset;
}

size_t *line_offsets_mended(const size_t *lengths, size_t n) {
    if (n == 0 || n > 1000000)
        return NULL;
    size_t *offset = malloc((n + 1) * sizeof *offset);
    if (!offset)
        return NULL;
    offset[0] = 0;
    for (size_t i = 1; i <= n; i++)
        offset[i] = offset[i - 1] + lengths[i - 1];
    return offset;
}

/* Search counter used after loop. */
#define MAX_PEERS 32

struct peer { int in_use; unsigned address; };
static struct peer peers[MAX_PEERS];

int peer_register(unsigned address) {
    int i;
    for (i = 0; i < MAX_PEERS; i++) {
        if (!peers[i].in_use)
            break;
    }
    peers[i].in_use = 1; // expect: out-of-bounds
    peers[i].address = address;
    return i;
}

static struct peer peers_mended[MAX_PEERS];

int peer_register_mended(unsigned address) {
    int i;
    for (i = 0; i < MAX_PEERS; i++) {
        if (!peers_mended[i].in_use)
            break;
    }
    if (i == MAX_PEERS)
        return -1;
    peers_mended[i].in_use = 1;
    peers_mended[i].address = address;
    return i;
}

/* Terminator after full read. */
long read_pid(int fd) {
    char text[16];
    ssize_t n = read(fd, text, sizeof text);
    if (n <= 0)
        return -1;
    text[n] = '\0'; // expect: out-of-bounds
    long pid = strtol(text, NULL, 10);
    return pid > 1 ? pid : -1;
}

long read_pid_mended(int fd) {
    char text[16];
    ssize_t n = read(fd, text, sizeof text - 1);
    if (n <= 0)
        return -1;
    text[n] = '\0';
    long pid = strtol(text, NULL, 10);
    return pid > 1 ? pid : -1;
}

/* Word buffer filled to the brim. */
int starts_with_word(const char *src, const char *expected) {
    char word[16];
    size_t n = 0;
    while (isalpha((unsigned char)*src)) {
        if (n == sizeof word)
            break;
        word[n++] = *src++;
    }
    word[n] = '\0'; // expect: out-of-bounds
    return strcmp(word, expected) == 0;
}

int starts_with_word_mended(const char *src, const char *expected) {
    char word[16];
    size_t n = 0;
    while (isalpha((unsigned char)*src)) {
        if (n == sizeof word - 1)
            break;
        word[n++] = *src++;
    }
    word[n] = '\0';
    return strcmp(word, expected) == 0;
}

/* Argument vector without null slot. */
char **make_argv(char *const *words, size_t count) {
    if (count == 0 || count > 1024)
        return NULL;
    char **argv = malloc(count * sizeof *argv);
    if (!argv)
        return NULL;
    for (size_t i = 0; i < count; i++)
        argv[i] = words[i];
    argv[count] = NULL; // expect: out-of-bounds
    return argv;
}

char **make_argv_mended(char *const *words, size_t count) {
    if (count == 0 || count > 1024)
        return NULL;
    char **argv = malloc((count + 1) * sizeof *argv);
    if (!argv)
        return NULL;
    for (size_t i = 0; i < count; i++)
        argv[i] = words[i];
    argv[count] = NULL;
    return argv;
}

/* Atoi index admits minus one. */
static unsigned char gain[8];

int select_channel(const char *text) {
    int channel = atoi(text);
    if (channel < -1 || channel >= 8)
        return -1;
    return gain[channel]++; // expect: out-of-bounds
}

static unsigned char gain_mended[8];

int select_channel_mended(const char *text) {
    int channel = atoi(text);
    if (channel < 0 || channel >= 8)
        return -1;
    return gain_mended[channel]++;
}

/* Bubble sort peeks past end. */
static void bubble(int *a, int n) {
    for (int pass = 0; pass < n; pass++)
        for (int i = 0; i < n; i++)
            if (a[i] > a[i + 1]) {
                int t = a[i];
                a[i] = a[i + 1];
                a[i + 1] = t;
            }
}

int sort_readings(void) {
    int readings[5] = { 9, 4, 7, 1, 3 };
    bubble(readings, 5); // expect: out-of-bounds
    return readings[2];
}

static void bubble_mended(int *a, int n) {
    for (int pass = 0; pass < n; pass++)
        for (int i = 0; i < n - 1; i++)
            if (a[i] > a[i + 1]) {
                int t = a[i];
                a[i] = a[i + 1];
                a[i + 1] = t;
            }
}

int sort_readings_mended(void) {
    int readings[5] = { 9, 4, 7, 1, 3 };
    bubble_mended(readings, 5);
    return readings[2];
}

/* Countdown passes zero. */
void clear_down(void) {
    short *cells = malloc(6 * sizeof *cells);
    if (!cells)
        return;
    for (int i = 5; i >= -1; i--)
        cells[i] = 0; // expect: out-of-bounds
    free(cells);
}

void clear_down_mended(void) {
    short *cells = malloc(6 * sizeof *cells);
    if (!cells)
        return;
    for (int i = 5; i >= 0; i--)
        cells[i] = 0;
    free(cells);
}

/* Index from callee. */
static int last_index(void) { return 5; }

long put_last(void) {
    long cells[5] = { 0 };
    cells[last_index()] = 1; // expect: out-of-bounds
    return cells[0];
}

static int last_index_mended(void) { return 4; }

long put_last_mended(void) {
    long cells[5] = { 0 };
    cells[last_index_mended()] = 1;
    return cells[0];
}

/* Length byte into short field. */
int parse_ssid(const uint8_t *element) {
    char ssid[33];
    uint8_t len = element[0];
    if (len > 200)
        return -1;
    memcpy(ssid, element + 1, len); // expect: out-of-bounds
    ssid[len] = '\0';
    return puts(ssid);
}

int parse_ssid_mended(const uint8_t *element) {
    char ssid[33];
    uint8_t len = element[0];
    if (len > 32)
        return -1;
    memcpy(ssid, element + 1, len);
    ssid[len] = '\0';
    return puts(ssid);
}

/* Mac address text buffer. */
void print_mac(const unsigned char mac[6]) {
    char text[17];
    sprintf(text, "%02x:%02x:%02x:%02x:%02x:%02x", mac[0], mac[1], mac[2], mac[3], mac[4], mac[5]); // expect: out-of-bounds
    puts(text);
}

void print_mac_mended(const unsigned char mac[6]) {
    char text[18];
    sprintf(text, "%02x:%02x:%02x:%02x:%02x:%02x", mac[0], mac[1], mac[2], mac[3], mac[4], mac[5]);
    puts(text);
}

/* Member copy sized by struct. */
struct record { char name[16]; void *owner; void *group; };

void *fill_record(void) {
    struct record r = { "", NULL, NULL };
    memcpy(r.name, "0123456789abcdef0123456789abcde", sizeof r); // expect: out-of-bounds
    r.name[15] = '\0';
    puts(r.name);
    return r.owner;
}

void *fill_record_mended(void) {
    struct record r = { "", NULL, NULL };
    memcpy(r.name, "0123456789abcdef0123456789abcde", sizeof r.name);
    r.name[15] = '\0';
    puts(r.name);
    return r.owner;
}

/* Month names from one. */
const char *month_name(int month) {
    static const char *const names[12] = { "Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                           "Jul", "Aug", "Sep", "Oct", "Nov", "Dec" };
    if (month < 1 || month > 12)
        return "?";
    return names[month]; // expect: out-of-bounds
}

const char *month_name_mended(int month) {
    static const char *const names[12] = { "Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                           "Jul", "Aug", "Sep", "Oct", "Nov", "Dec" };
    if (month < 1 || month > 12)
        return "?";
    return names[month - 1];
}

/* Newline stripped from empty line. */
void chomp_copy(const char *text) {
    size_t len = strlen(text);
    char *copy = malloc(len + 1);
    if (!copy)
        return;
    memcpy(copy, text, len + 1);
    if (len == 0)
        puts("(empty line)");
    if (copy[len - 1] == '\n') // expect: out-of-bounds
        copy[len - 1] = '\0';
    puts(copy);
    free(copy);
}

void chomp_copy_mended(const char *text) {
    size_t len = strlen(text);
    char *copy = malloc(len + 1);
    if (!copy)
        return;
    memcpy(copy, text, len + 1);
    if (len == 0)
        puts("(empty line)");
    if (len > 0 && copy[len - 1] == '\n')
        copy[len - 1] = '\0';
    puts(copy);
    free(copy);
}

/* Pointer before buffer to memcpy. */
void underwrite(void) {
    char buffer[40] = "";
    char source[16] = "fifteen letters";
    char *data = buffer - 8;
    memcpy(data, source, sizeof source); // expect: out-of-bounds
    puts(buffer);
}

void underwrite_mended(void) {
    char buffer[40] = "";
    char source[16] = "fifteen letters";
    char *data = buffer + 8;
    memcpy(data, source, sizeof source);
    puts(buffer);
}

/* Pointer walk over struct array. */
struct point { int x, y; };

int zero_points(void) {
    struct point points[4];
    for (struct point *p = points; p <= points + 4; p++)
        p->x = p->y = 0; // expect: out-of-bounds
    return points[3].x;
}

int zero_points_mended(void) {
    struct point points[4];
    for (struct point *p = points; p < points + 4; p++)
        p->x = p->y = 0;
    return points[3].x;
}

/* Rand modulo one too many. */
static unsigned short faces[6];

void throw_die(void) {
    faces[rand() % 6 + 1]++; // expect: out-of-bounds
}

static unsigned short faces_mended[6];

void throw_die_mended(void) {
    faces_mended[rand() % 6]++;
}

/* Suffix appended to full name. */
void backup_name(void) {
    char name[12];
    strcpy(name, "config.ini");
    strcat(name, ".bak"); // expect: out-of-bounds
    puts(name);
}

void backup_name_mended(void) {
    char name[16];
    strcpy(name, "config.ini");
    strcat(name, ".bak");
    puts(name);
}

/* Third dimension constant. */
static double cube[2][3][4];

int cube_corner(void) {
    cube[1][2][4] = 1.0; // expect: out-of-bounds
    return cube[0][0][0] > 0;
}

static double cube_mended[2][3][4];

int cube_corner_mended(void) {
    cube_mended[1][2][3] = 1.0;
    return cube_mended[0][0][0] > 0;
}

/* Transposed loop bounds. */
enum { ROWS = 3, COLS = 5 };
static unsigned board[ROWS][COLS];

void transpose_demo(void) {
    for (unsigned r = 0; r < ROWS; r++)
        for (unsigned c = 0; c < COLS; c++)
            board[c][r] = r * c; // expect: out-of-bounds
}

static unsigned board_mended[ROWS][COLS];

void transpose_demo_mended(void) {
    for (unsigned r = 0; r < ROWS; r++)
        for (unsigned c = 0; c < COLS; c++)
            board_mended[r][c] = r * c;
}

/* Uart ring wraps late. */
#define RX_SIZE 32
static struct { uint8_t data[RX_SIZE]; uint8_t head; } rx;

void uart_receive(int byte) {
    if (rx.head > RX_SIZE)
        rx.head = 0;
    rx.data[rx.head++] = (uint8_t)byte; // expect: out-of-bounds
}

void uart_receive_mended(int byte) {
    if (rx.head >= RX_SIZE)
        rx.head = 0;
    rx.data[rx.head++] = (uint8_t)byte;
}

/* Wide copy into half size. */
void wide_copy(void) {
    wchar_t source[40];
    wmemset(source, L'C', 39);
    source[39] = L'\0';
    wchar_t *target = malloc(20 * sizeof *target);
    if (!target)
        return;
    wcscpy(target, source); // expect: out-of-bounds
    printf("%d\n", (int)target[0]);
    free(target);
}

void wide_copy_mended(void) {
    wchar_t source[40];
    wmemset(source, L'C', 39);
    source[39] = L'\0';
    wchar_t *target = malloc(40 * sizeof *target);
    if (!target)
        return;
    wcscpy(target, source);
    printf("%d\n", (int)target[0]);
    free(target);
}

/* The second text goes after its own length. */
char *pack_paths(const char *from, const char *to) {
    size_t from_size = strlen(from) + 1, to_size = strlen(to) + 1;
    char *both = malloc(from_size + to_size);
    if (!both)
        return NULL;
    memcpy(both, from, from_size);
    memcpy(both + to_size, to, to_size); // expect: out-of-bounds
    return both;
}

char *pack_paths_mended(const char *from, const char *to) {
    size_t from_size = strlen(from) + 1, to_size = strlen(to) + 1;
    char *both = malloc(from_size + to_size);
    if (!both)
        return NULL;
    memcpy(both, from, from_size);
    memcpy(both + from_size, to, to_size);
    return both;
}

/* The size leaves out one of the parts. */
char *qualified(const char *scope, const char *name) {
    char *text = malloc(strlen(scope) + 2);
    if (text)
        sprintf(text, "%s.%s", scope, name); // expect: out-of-bounds
    return text;
}

char *numbered(const char *name, int number) {
    char *text = malloc(strlen(name) + 2);
    if (text)
        sprintf(text, "%s.%d", name, number); // expect: out-of-bounds
    return text;
}

char *numbered_mended(const char *name, int number) {
    char *text = malloc(strlen(name) + 16);
    if (text)
        sprintf(text, "%s.%d", name, number);
    return text;
}

/* The limit of strncat does not count the terminator. */
void greet(const char *name) {
    char text[32] = "hello ";
    strncat(text, name, sizeof text - strlen(text)); // expect: out-of-bounds
    puts(text);
}

void greet_mended(const char *name) {
    char text[32] = "hello ";
    strncat(text, name, sizeof text - strlen(text) - 1);
    puts(text);
}

/* A tiny member is no placeholder if its object is too small as well. */
struct tag { int kind; char code[4]; };

int clear_code(void) {
    struct tag tag = { 1, "" };
    memset(tag.code, 0, 100); // expect: out-of-bounds
    return tag.kind;
}

/* One bad index is one finding. */
static int stock[4], stock_limits[4];

int has_room(unsigned kind) {
    if (kind > 4)
        return 0;
    int held = stock[kind]; // expect: out-of-bounds
    return held < stock_limits[kind];
}
