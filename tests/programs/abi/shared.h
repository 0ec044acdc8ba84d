/* Types and functions that cross between caller.c and callee.c. The tests compile one side with cc. */
#include <complex.h>
#include <stdarg.h>

/* Name, members, and a list of the scalars to fill and to print. */
#define RECORDS(X)                                                                                  \
    X(char1, char a;, F(a))                                                                         \
    X(char3, char a[3];, F(a[0]) F(a[1]) F(a[2]))                                                   \
    X(char11, char a[11];, F(a[0]) F(a[8]) F(a[10]))                                                \
    X(short3, short a; short b; short c;, F(a) F(b) F(c))                                           \
    X(float1, float a;, F(a))                                                                       \
    X(float3, float a[3];, F(a[0]) F(a[1]) F(a[2]))                                                 \
    X(int_float, int a; float b;, F(a) F(b))                                                        \
    X(double_int, double a; int b;, F(a) F(b))                                                      \
    X(long_double, long a; double b;, F(a) F(b))                                                    \
    X(long2, long a; long b;, F(a) F(b))                                                            \
    X(double2, double a; double b;, F(a) F(b))                                                      \
    X(long3, long a[3];, F(a[0]) F(a[1]) F(a[2]))                                                   \
    X(large, int a[100];, F(a[0]) F(a[50]) F(a[99]))                                                \
    X(extended, long double a;, F(a))                                                               \
    X(extended_int, long double a; int b;, F(a) F(b))                                               \
    X(wide, __int128 a;, F(a))                                                                      \
    X(quad, __float128 a;, F(a))                                                                    \
    X(bits, int a : 9; unsigned b : 20; float c; long d : 33;, F(a) F(b) F(c) F(d))                 \
    X(packed, char a; int b __attribute__((packed));, F(a) F(b))                                    \
    X(overlaid, union { float a; int unused; }; union { double b; float other[2]; };, F(a) F(b))    \
    X(extended_or_int, union { long double a; int unused; };, F(a))                                 \
    X(padded, _Alignas(16) int a;, F(a))                                                            \
    X(aligned, _Alignas(64) int a; int b;, F(a) F(b))                                               \
    X(nested, struct { float x; } a; struct { float x; char y; } b;, F(a.x) F(b.x) F(b.y))          \
    X(complex_float, float complex a; float b;, F(a) F(b))

#define SCALARS(X)                                                                                  \
    X(signed_char, signed char) X(unsigned_short, unsigned short) X(boolean, _Bool) X(single, float) \
    X(twice, double) X(x87, long double) X(int128, __int128) X(float128, __float128)                \
    X(complex_single, float complex) X(complex_twice, double complex) X(complex_x87, long double complex)

/* `crowded` leaves one register of each kind, so that a pair must go to the stack and a later scalar need not. */
#define DECLARE(name, Type)                                                                         \
    Type name##_alone(Type value);                                                                  \
    Type name##_crowded(int, int, int, int, int, double, double, double, double, double, double, double, \
                        Type first, long after, double later, Type second);
#define DECLARE_RECORD(name, members, fields) \
    struct name { members };                  \
    DECLARE(name, struct name) void name##_variadic(int count, ...);
RECORDS(DECLARE_RECORD)
SCALARS(DECLARE)

struct empty {};
int around_empty(int before, struct empty nothing, int after);
void print_scalars(const char *kinds, ...);
void print_list(const char *kinds, va_list list);
long call_back(long (*function)(long, double), long count);
extern _Thread_local int per_thread;
extern int table[4], *const table_end;
extern int (*const hook)(int, struct empty, int);
