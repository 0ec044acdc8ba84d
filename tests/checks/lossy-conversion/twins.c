/* Each defect is followed by its mended look-alike. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Jumbo window in sixteen bits. */
struct link_params { uint16_t mtu; uint16_t window; };

static unsigned window_for(unsigned mtu) { return mtu * 8; }

unsigned link_window(int jumbo) {
    struct link_params p;
    p.mtu = jumbo ? 9000 : 1500;
    p.window = window_for(p.mtu); // expect: lossy-conversion
    return p.window;
}

struct link_params_mended { uint16_t mtu; uint32_t window; };

unsigned link_window_mended(int jumbo) {
    struct link_params_mended p;
    p.mtu = jumbo ? 9000 : 1500;
    p.window = window_for(p.mtu);
    return p.window;
}

/* Read error becomes length. */
struct inbuf { unsigned char data[128]; size_t len; };

int inbuf_fill(struct inbuf *in, int fd) {
    ssize_t n = read(fd, in->data, sizeof in->data);
    if (n == 0)
        return 0;
    in->len = n; // expect: lossy-conversion
    return 1;
}

int inbuf_fill_mended(struct inbuf *in, int fd) {
    ssize_t n = read(fd, in->data, sizeof in->data);
    if (n <= 0)
        return 0;
    in->len = n;
    return 1;
}

/* Double beyond int. */
long big_count(void) {
    double estimate = 3e10;
    int count = estimate; // expect: lossy-conversion
    return count;
}

long big_count_mended(void) {
    double estimate = 3e10;
    long count = estimate;
    return count;
}

/* Ftell failure as size. */
size_t stream_size(FILE *f) {
    if (fseek(f, 0, SEEK_END) != 0)
        return 0;
    long end = ftell(f);
    size_t size = end; // expect: lossy-conversion
    return size;
}

size_t stream_size_mended(FILE *f) {
    if (fseek(f, 0, SEEK_END) != 0)
        return 0;
    long end = ftell(f);
    if (end < 0)
        return 0;
    size_t size = end;
    return size;
}

/* Long result into int member. */
struct disk { int bytes; };

static long capacity(void) { return 5000000000L; }

long disk_size(void) {
    struct disk d;
    d.bytes = capacity(); // expect: lossy-conversion
    return d.bytes;
}

struct disk_mended { long bytes; };

long disk_size_mended(void) {
    struct disk_mended d;
    d.bytes = capacity();
    return d.bytes;
}

/* Negative short as copy length. */
void copy_some(void) {
    char source[64] = "text", target[64] = "";
    short count = -1;
    size_t n = count; // expect: lossy-conversion
    memcpy(target, source, n);
    puts(target);
}

void copy_some_mended(void) {
    char source[64] = "text", target[64] = "";
    short count = 5;
    size_t n = count;
    memcpy(target, source, n);
    puts(target);
}

/* Pwm duty in eight bits. */
struct pwm { uint8_t duty; };
static struct pwm motor;

long duty_for(int percent) {
    if (percent < 0 || percent > 100)
        return -1;
    motor.duty = percent * 10; // expect: lossy-conversion
    return motor.duty;
}

struct pwm_mended { uint16_t duty; };
static struct pwm_mended motor_mended;

long duty_for_mended(int percent) {
    if (percent < 0 || percent > 100)
        return -1;
    motor_mended.duty = percent * 10;
    return motor_mended.duty;
}

/* Rand into byte parameter. */
static unsigned char last;

static void remember(unsigned char value) { last = value; }

unsigned draw(void) {
    remember(rand() % 1000); // expect: lossy-conversion
    return last;
}

static unsigned char last_mended;

static void remember_mended(unsigned char value) { last_mended = value; }

unsigned draw_mended(void) {
    remember_mended(rand() % 256);
    return last_mended;
}

/* Short into signed char. */
long narrow(void) {
    short wide = 200;
    signed char small = wide; // expect: lossy-conversion
    return small;
}

long narrow_mended(void) {
    short wide = 200;
    short small = wide;
    return small;
}

/* The test for an error comes after the sign is gone. */
long type_size(unsigned type);

long array_size(unsigned type, unsigned count) {
    uint32_t size = type_size(type); // expect: lossy-conversion
    return size <= 0 ? -1 : (long)size * count;
}

long array_size_mended(unsigned type, unsigned count) {
    long size = type_size(type);
    return size <= 0 ? -1 : size * count;
}

/* A failed read, less the header. */
void take_body(int file, char *body) {
    char packet[512];
    ssize_t count = read(file, packet, sizeof packet);
    memcpy(body, packet + 4, count - 4); // expect: lossy-conversion
}

void take_body_mended(int file, char *body) {
    char packet[512];
    ssize_t count = read(file, packet, sizeof packet);
    if (count >= 4)
        memcpy(body, packet + 4, count - 4);
}
