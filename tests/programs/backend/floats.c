/* Arithmetic, comparisons and conversions of each floating type. */
#include <complex.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>

static const long double samples[] = {0, -0.0, 1, -1.5, 0.1L, 255.75, 3e4, 4e9, 1.5e19L, 1e30L, INFINITY, NAN};
enum { COUNT = sizeof samples / sizeof *samples };
static const uint64_t integers[] = {0, 1, 200, 0x80000001, 0x7fffffffffffffff, 0x8000008000000001, -1};

static void show(long double value) {
    if (value != value)
        printf(" nan");
    else
        printf(" %La", value);
}

#define TRY(name, Type)                                                                               \
    static void name##_pair(Type a, Type b) {                                                         \
        show((Type)(a + b)), show((Type)(a - b)), show((Type)(a * b)), show((Type)(a / b));           \
        printf(" %d%d%d%d%d%d%d\n", a == b, a != b, a < b, a <= b, a > b, a >= b, !(a < b) ? 1 : 0);  \
    }                                                                                                 \
    static void name##_one(Type a) {                                                                  \
        show(-a), show((float)a), show((double)a), show((_Float16)a), show((__float128)a), show(!a);  \
        if (a > -2 && a < 256)                                                                        \
            printf(" %d %d %ld", (short)a, (int)a, (long)a);                                          \
        if (a >= 0 && a < 1.8e19L)                                                                    \
            printf(" %lu %u", (uint64_t)a, a < 4.2e9 ? (unsigned)a : 0);                              \
        if (a >= 0 && a < 1e35L)                                                                      \
            printf(" %lu %ld", (uint64_t)((unsigned __int128)a >> 40), (long)((__int128)-a >> 40));   \
    }                                                                                                 \
    static void name(void) {                                                                          \
        for (int i = 0; i < COUNT; i++) {                                                             \
            name##_one((Type)samples[i]);                                                             \
            for (int k = 0; k < COUNT; k++)                                                           \
                name##_pair((Type)samples[i], (Type)samples[k]);                                      \
        }                                                                                             \
        for (unsigned i = 0; i < sizeof integers / sizeof *integers; i++) {                           \
            uint64_t n = integers[i];                                                                 \
            show((Type)n), show((Type)(int64_t)n), show((Type)(unsigned)n), show((Type)(int8_t)n);    \
            show((Type)((unsigned __int128)n << 64)), show((Type)(-(__int128)n));                     \
        }                                                                                             \
    }
TRY(half, _Float16) TRY(single, float) TRY(twice, double) TRY(extended, long double) TRY(quad, __float128)

#define TRY_COMPLEX(Type)                                                          \
    for (int i = 2; i < 6; i++) {                                                  \
        Type complex a = (Type)samples[i] + 2 * I, b = 4 - (Type)i * I;            \
        Type complex results[] = {a + b, a - b, a * b, a / 2, (a * 2) / (2 * I), -a, ~a}; \
        for (int k = 0; k < 7; k++)                                                \
            show(__real__ results[k]), show(__imag__ results[k]);                  \
        printf(" %d\n", a == b);                                                   \
    }

int main(void) {
    half(), single(), twice(), extended(), quad();
    TRY_COMPLEX(float) TRY_COMPLEX(double) TRY_COMPLEX(long double)
    for (int i = 0; i < COUNT; i++) {
        double value = (double)samples[i];
        printf("%d %d %d %d", !!isnan(value), !!isinf(value), !!isfinite(value), fpclassify(value) == FP_ZERO);
        show(fabs(value)), show(copysign(2, value)), show(sqrt(value));
    }
    return 0;
}
