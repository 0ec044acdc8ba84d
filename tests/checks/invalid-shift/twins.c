/* Each defect is followed by its mended look-alike. */
#include <stdint.h>
#include <stdlib.h>

/* Narrow one in wide cpu mask. */
#define MAX_CPUS 64

struct cpu_info { int online, isolated; };

uint64_t schedulable_mask(const struct cpu_info cpus[MAX_CPUS]) {
    uint64_t mask = 0;
    for (int i = 0; i < MAX_CPUS; i++) {
        if (cpus[i].online && !cpus[i].isolated)
            mask |= 1u << i; // expect: invalid-shift
    }
    return mask;
}

uint64_t schedulable_mask_mended(const struct cpu_info cpus[MAX_CPUS]) {
    uint64_t mask = 0;
    for (int i = 0; i < MAX_CPUS; i++) {
        if (cpus[i].online && !cpus[i].isolated)
            mask |= UINT64_C(1) << i;
    }
    return mask;
}

/* Netmask for zero prefix. */
static uint32_t prefix_mask(int prefix) {
    return UINT32_MAX << (32 - prefix);
}

int in_subnet(uint32_t address, uint32_t network, int prefix) {
    if (prefix < 0 || prefix > 32)
        return -1;
    uint32_t mask = prefix_mask(prefix); // expect: invalid-shift
    return (address & mask) == (network & mask);
}

int in_subnet_mended(uint32_t address, uint32_t network, int prefix) {
    if (prefix < 0 || prefix > 32)
        return -1;
    if (prefix == 0)
        return 1;
    uint32_t mask = prefix_mask(prefix);
    return (address & mask) == (network & mask);
}

/* Count from array on long. */
unsigned long high_bit(void) {
    int counts[3] = { 8, 32, 64 };
    return 1UL << counts[2]; // expect: invalid-shift
}

unsigned long high_bit_mended(void) {
    int counts[3] = { 8, 32, 63 };
    return 1UL << counts[2];
}

/* Little endian load of eight. */
uint64_t load_le64(const uint8_t *bytes) {
    uint64_t value = 0;
    for (unsigned i = 0; i < 8; i++)
        value |= (uint32_t)bytes[i] << (8 * i); // expect: invalid-shift
    return value;
}

uint64_t load_le64_mended(const uint8_t *bytes) {
    uint64_t value = 0;
    for (unsigned i = 0; i < 8; i++)
        value |= (uint64_t)bytes[i] << (8 * i);
    return value;
}

/* Negative count from callee. */
static int exponent(int level) { return level - 3; }

unsigned scale_down(unsigned value) {
    return value >> exponent(2); // expect: invalid-shift
}

unsigned scale_down_mended(unsigned value) {
    return value >> exponent(4);
}

/* Rand count. */
unsigned random_bit(void) {
    return 1u << (rand() % 40); // expect: invalid-shift
}

unsigned random_bit_mended(void) {
    return 1u << (rand() % 32);
}

/* Rotate by masked zero. */
uint32_t rotate_left(uint32_t word, unsigned count) {
    count &= 31;
    return (word << count) | (word >> (32 - count)); // expect: invalid-shift
}

uint32_t rotate_left_mended(uint32_t word, unsigned count) {
    count &= 31;
    return (word << count) | (word >> ((32 - count) & 31));
}
