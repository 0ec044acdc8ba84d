/* Builtins that the front end spells out in plain operations. */
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

#define SHOW(value) printf("%d: %lld\n", __LINE__, (long long)(value))

static void bits(unsigned long long wide) {
    unsigned word = (unsigned)wide;
    SHOW(word ? __builtin_clz(word) * 100 + __builtin_ctz(word) : -1);
    SHOW(wide ? __builtin_clzll(wide) * 100 + __builtin_ctzll(wide) : -1);
    SHOW(__builtin_popcountll(wide) * 2 + __builtin_parity(word));
    SHOW(__builtin_ffs((int)word) * 100 + __builtin_ffsll((long long)wide));
    SHOW(__builtin_clrsb((int)word));
    SHOW(__builtin_bswap16((uint16_t)word) ^ __builtin_bswap32(word) ^ __builtin_bswap64(wide));
}

static void checked(long long left, long long right) {
    int8_t small;
    unsigned word;
    long long wide;
    unsigned long long size;
    SHOW(__builtin_add_overflow(left, right, &small));
    SHOW(__builtin_sub_overflow((int)left, (unsigned)right, &word));
    SHOW(__builtin_smulll_overflow(left, right, &wide));
    SHOW(__builtin_mul_overflow((unsigned long long)left, (unsigned long long)right, &size));
    printf("%d %u %lld %llu\n", small, word, wide, size);
}

static void classes(double value) {
    SHOW(!!isnan(value) + 2 * !!isinf(value) + 4 * !!isfinite(value) + 8 * !!isnormal(value));
    SHOW(fpclassify(value) + 10 * fpclassify((float)value) + 100 * fpclassify((long double)value));
    SHOW(!!signbit(value) + 2 * !!signbit((long double)value));
    SHOW(isgreater(value, 1.0) + 2 * islessequal(value, 1.0) + 4 * islessgreater(value, 1.0) + 8 * isunordered(value, 1.0));
    printf("%g %g\n", __builtin_fabs(value), __builtin_copysign(2, value));
}

static void atomics(void) {
    int plain = 12, expected = 3, result;
    SHOW(__atomic_fetch_nand(&plain, 6, __ATOMIC_SEQ_CST));
    SHOW(__atomic_xor_fetch(&plain, 9, __ATOMIC_RELAXED));
    SHOW(__atomic_compare_exchange_n(&plain, &expected, 7, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
    SHOW(__atomic_compare_exchange_n(&plain, &expected, 7, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
    __atomic_exchange(&plain, &expected, &result, __ATOMIC_SEQ_CST);
    SHOW(result * 100 + plain);
    SHOW(__sync_sub_and_fetch(&plain, 2));
    SHOW(__sync_val_compare_and_swap(&plain, plain, 5));
    SHOW(__sync_bool_compare_and_swap(&plain, 4, 1));
    SHOW(__sync_lock_test_and_set(&plain, 1));
    __sync_lock_release(&plain);
    SHOW(plain);
    atomic_flag flag = ATOMIC_FLAG_INIT;
    SHOW(atomic_flag_test_and_set(&flag));
    SHOW(atomic_flag_test_and_set(&flag));
}

int main(void) {
    static const long long numbers[] = {0, 1, -1, 100, 0x80000000, 0x123456789a0, LLONG_MIN, LLONG_MAX};
    static const double reals[] = {0.0, -0.0, 1, -2.5, DBL_MIN / 2, 1e-40, DBL_MAX, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        bits((unsigned long long)numbers[i]);
        for (size_t j = 0; j < sizeof numbers / sizeof *numbers; j++)
            checked(numbers[i], numbers[j]);
    }
    for (size_t i = 0; i < sizeof reals / sizeof *reals; i++)
        classes(reals[i]);
    atomics();
    return 0;
}
