#include "shared.h"

#include <stdio.h>
#include <stdlib.h>

#define F(field) printf(" %g", (double)value.field), value.field += 1;
#define DEFINE_RECORD(name, members, fields)                                                              \
    struct name name##_alone(struct name value) {                                                         \
        fields return value;                                                                              \
    }                                                                                                     \
    struct name name##_crowded(int a, int b, int c, int d, int e, double f, double g, double h, double i, \
                               double j, double k, double l, struct name first, long after, double later, \
                               struct name second) {                                                      \
        printf(" %d %g %ld %g", a + b + c + d + e, f + g + h + i + j + k + l, after, later);              \
        name##_alone(first);                                                                              \
        return name##_alone(second);                                                                      \
    }                                                                                                     \
    void name##_variadic(int count, ...) {                                                                \
        va_list list;                                                                                     \
        va_start(list, count);                                                                            \
        while (count-- > 0) {                                                                             \
            name##_alone(va_arg(list, struct name));                                                      \
            printf(" %d", va_arg(list, int));                                                             \
        }                                                                                                 \
        va_end(list);                                                                                     \
    }
RECORDS(DEFINE_RECORD)

#define DEFINE_SCALAR(name, Type)                                                                            \
    Type name##_alone(Type value) {                                                                          \
        return value * 3;                                                                                    \
    }                                                                                                        \
    Type name##_crowded(int a, int b, int c, int d, int e, double f, double g, double h, double i, double j, \
                        double k, double l, Type first, long after, double later, Type second) {             \
        printf(" %d %g %ld %g", a + b + c + d + e, f + g + h + i + j + k + l, after, later);                 \
        return first - second;                                                                               \
    }
SCALARS(DEFINE_SCALAR)

int around_empty(int before, struct empty nothing, int after) {
    (void)nothing;
    return before * 10 + after;
}

void print_list(const char *kinds, va_list list) {
    for (; *kinds; kinds++) {
        switch (*kinds) {
        case 'i': printf(" %d", va_arg(list, int)); break;
        case 'd': printf(" %g", va_arg(list, double)); break;
        case 'L': printf(" %Lg", va_arg(list, long double)); break;
        case 'w': printf(" %g", (double)va_arg(list, __int128)); break;
        case 'z': printf(" %g", cimag(va_arg(list, double complex))); break;
        default: abort();
        }
    }
}

void print_scalars(const char *kinds, ...) {
    va_list list;
    va_start(list, kinds);
    print_list(kinds, list);
    va_end(list);
}

/* Keeps more values across the calls than there are callee-saved registers. */
long call_back(long (*function)(long, double), long count) {
    long a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8;
    double x = 0.5;
    for (long n = 0; n < count; n++) {
        a += function(h, x), b += a, c ^= b, d += c, e ^= d, f += e, g ^= f, h += g % 7;
        x += 1;
    }
    return a + b + c + d + e + f + g + h;
}

_Thread_local int per_thread = 40;
int table[4] = {1, 2, 3, 4}, *const table_end = table + 4;
int (*const hook)(int, struct empty, int) = around_empty;
