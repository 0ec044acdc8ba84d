#include "shared.h"

#include <stdio.h>

static int counter;

#define CROWD 1, 2, 3, 4, 5, .5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5

#define F(field) value.field = ++counter % 100;
#define DEFINE_MAKER(name, members, fields) \
    static struct name make_##name(void) {  \
        struct name value = {0};            \
        fields return value;                \
    }
RECORDS(DEFINE_MAKER)
#undef F

#define F(field) printf(" %g", (double)value.field);
#define TRY_RECORD(name, members, fields)                                    \
    {                                                                        \
        struct name a = make_##name(), b = make_##name(), value;             \
        printf("\n" #name ":");                                              \
        value = name##_alone(a);                                             \
        fields value = name##_crowded(CROWD, a, -7, 8.25, b);                \
        fields name##_variadic(6, a, 1, b, 2, a, 3, b, 4, value, 5, a, 6);   \
    }

#define TRY_SCALAR(name, Type)                                               \
    {                                                                        \
        Type a = (Type)(100 + 2 * I), b = (Type)(3 - I);                     \
        printf("\n" #name ":");                                              \
        long double complex alone = name##_alone(a), crowded = name##_crowded(CROWD, a, -7, 8.25, b); \
        printf(" %Lg %Lg %Lg %Lg", __real__ alone, __imag__ alone, __real__ crowded, __imag__ crowded); \
    }

static void forward(const char *kinds, ...) {
    va_list list;
    va_start(list, kinds);
    print_list(kinds, list);
    va_end(list);
}

static long mix(long number, double fraction) {
    return number * 3 + (long)fraction;
}

int main(void) {
    RECORDS(TRY_RECORD)
    SCALARS(TRY_SCALAR)
    __int128 wide = (__int128)1 << 100;
    print_scalars("iLdwiiwdzddddzdiL", 1, 2.5L, 3.5, wide, 4, 5, -wide, 6.5, 7.0 * I, .1, .2, .3, .4, 8.0 * I, .5, 9, 1e400L);
    forward("wLiiiidi", wide, 2.5L, 1, 2, 3, 4, 5.5, 6);
    per_thread += 2;
    printf("\n%d %ld %d\n", around_empty(1, (struct empty){}, 2), call_back(mix, 10), per_thread);
    printf("%d %d %d\n", table_end[-1], table_end == table + 4, hook == around_empty);
    return 0;
}
