/* Code that is odd on purpose. */
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

void emit(uint8_t byte);
void emit_word(uint16_t word);

int assigns_in_a_condition(const char *command, int depth) {
    int mode = 0;
    if ((strcmp(command, "a") == 0 && (mode = 1)) || (depth > 3 && ++depth))
        return mode + depth;
    if (mode = 3) // expect: constant-condition
        return mode;
    return 0;
}

void quiets_the_compiler(volatile uint32_t *lock, int time) {
    uint32_t state;
    time = time;
    state = *lock;
    state = *lock;
    state = state;
}

void wants_the_offset_in_a_page(uint16_t address) {
    if (address >= 0xFE00 && address < 0xFF00)
        emit(address);
}

void a_far_guard_is_for_something_else(uint32_t code) {
    if (code <= 0x10FFFF)
        emit(code);
}

void a_near_guard_is_a_slip(uint32_t code) {
    if (code <= 256)
        emit(code); // expect: lossy-conversion
}

void keeps_a_tag_in_a_short(void) {
    short tag = -16372;
    emit_word(tag);
}

struct bits {
    unsigned buffer;
};

void shifts_the_rest_down(struct bits *bits, int bit, uint8_t *out) {
    bits->buffer = bit ? 512 : 257;
    *out = bits->buffer;
    bits->buffer >>= 8;
}

static int64_t lookup(const int64_t *entry) {
    int found(void);
    return found() ? *entry : -1483400188077313;
}

uint64_t passes_a_mark_on(const int64_t *entry) {
    return lookup(entry);
}

uint32_t reads_flash_at_zero(uint32_t index) {
    volatile uint32_t *flash = 0;
    return flash[index];
}

struct point {
    int x, y;
};

int tests_once_more_than_needed(struct point *point) {
    if (!point)
        return 0;
    point->x = 1;
    if (point)
        point->y = 2;
    return 1;
}

int tests_two_names_for_one_code(int status) {
    return status == -EAGAIN || status == -EWOULDBLOCK;
}

int tests_one_name_twice(int status) {
    return status == -EAGAIN || status == -EAGAIN; // expect: constant-condition
}

double adds_nothing_to_quiet_it(double value, double pressure) {
    pressure += 0.0;
    return value;
}

static const double zero = 0.0;

double asks_for_infinity(double value) {
    return value < 1 ? value / zero : value;
}

double divides_by_an_empty_sum(double value, int is_weighted) {
    double weight = 0;
    if (is_weighted)
        weight = 2;
    return value / weight; // expect: division-by-zero
}

int holds_a_lock_until_exit(const char *path) {
    int file = open(path, O_RDWR);
    if (file < 0)
        return -1;
    if (flock(file, LOCK_EX | LOCK_NB) != 0) {
        close(file);
        return -1;
    }
    return 0;
}

int loses_the_file_without_its_lock(const char *path) {
    int file = open(path, O_RDWR);
    if (file < 0)
        return -1;
    if (flock(file, LOCK_EX | LOCK_NB) != 0)
        return -1; // expect: resource-leak
    return 0;
}

int lets_a_device_fill_its_buffer(void) {
    char packet[16];
    *(volatile uintptr_t *)0x4000 = (uintptr_t)packet;
    while (*(volatile int *)0x4010)
        continue;
    return packet[3];
}

int ignores_its_parameter(int unused) {
    return 1;
    unused = unused;
}
