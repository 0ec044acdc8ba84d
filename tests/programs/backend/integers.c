/* Every integer operation and conversion at every width, on boundary values. */
#include <stdint.h>
#include <stdio.h>

typedef unsigned __int128 uint128;
static uint64_t hash;

static void note(uint128 value) {
    hash = (hash ^ (uint64_t)value ^ (uint64_t)(value >> 64) * 31) * 0x100000001b3 + (hash >> 29);
}

#define BIT(n) ((uint128)1 << (n))
static const uint128 samples[] = {0, 1, 2, 3, 7, 127, 128, 255, 32767, 32768, BIT(31) - 1, BIT(31), BIT(32), BIT(63) - 1,
                                  BIT(63), BIT(64) - 1, BIT(64), BIT(100) + 12345, BIT(127) - 1, BIT(127), -9, -2, -1};
enum { COUNT = sizeof samples / sizeof *samples };

#define TRY(name, Type)                                                                              \
    static void name##_pair(Type a, Type b) {                                                        \
        int count = (unsigned char)b % (8 * sizeof a);                                               \
        Type result;                                                                                 \
        note(a & b), note(a | b), note(a ^ b), note((Type)~a), note(!a), note(a >> count);           \
        note((Type)((uint128)a << count));                                                           \
        note(a == b), note(a != b), note(a < b), note(a <= b), note(a > b), note(a >= b);            \
        note(__builtin_add_overflow(a, b, &result)), note(result);                                   \
        note(__builtin_sub_overflow(a, b, &result)), note(result);                                   \
        note(__builtin_mul_overflow(a, b, &result)), note(result);                                   \
        if (b != 0 && b != (Type)-1)                                                                 \
            note(a / b), note(a % b);                                                                \
        note(a / 8), note(a % 8), note(a / 1), note(a / 10), note(a % 1000000000039), note(a / (1L << 40)); \
        note((int8_t)a), note((uint8_t)a), note((int16_t)a), note((uint16_t)a), note((int32_t)a);    \
        note((uint32_t)a), note((int64_t)a), note((uint64_t)a), note((_Bool)a);                      \
    }                                                                                                \
    static void name(void) {                                                                         \
        for (int i = 0; i < COUNT; i++)                                                              \
            for (int k = 0; k < COUNT; k++)                                                          \
                name##_pair((Type)samples[i], (Type)samples[k]);                                     \
        printf(#name " %016lx\n", hash);                                                             \
    }
TRY(i8, int8_t) TRY(u8, uint8_t) TRY(i16, int16_t) TRY(u16, uint16_t) TRY(i32, int32_t) TRY(u32, uint32_t)
TRY(i64, int64_t) TRY(u64, uint64_t) TRY(i128, __int128) TRY(u128, uint128)

static void bits(uint64_t wide) {
    uint32_t narrow = (uint32_t)wide;
    if (narrow)
        note(__builtin_clz(narrow)), note(__builtin_ctz(narrow));
    if (wide)
        note(__builtin_clzll(wide)), note(__builtin_ctzll(wide));
    note(__builtin_popcount(narrow)), note(__builtin_popcountll(wide)), note(__builtin_parityll(wide));
    note(__builtin_ffs((int)narrow)), note(__builtin_ffsll((long long)wide));
    note(__builtin_bswap16((uint16_t)wide)), note(__builtin_bswap32(narrow)), note(__builtin_bswap64(wide));
}

int main(void) {
    i8(), u8(), i16(), u16(), i32(), u32(), i64(), u64(), i128(), u128();
    for (int i = 0; i < COUNT; i++)
        bits((uint64_t)samples[i]);
    printf("bits %016lx\n", hash);
    return 0;
}
