/* Conditions that another build or target decides otherwise. */
#include <assert.h>
#include <errno.h>
#include <stddef.h>
#include <stdint.h>

#define RELEASE(p) do { if (p) act(0); } while (0)
#define HAS_FEATURE(name) 0
#define LOGGING 0
#ifdef LARGE
#define SLOTS 64
#else
#define SLOTS 4
#endif

enum colour { RED, GREEN };

void act(int);

static int is_supported(void) {
#ifdef FEATURE
    return 1;
#else
    return 0;
#endif
}

void macros(int count) {
    int local = count;
    RELEASE(&local);
    if (HAS_FEATURE(threads))
        act(1);
    if (LOGGING && count)
        act(2);
    if (count > 0 && LOGGING)
        act(3);
    int slots = SLOTS;
    if (slots > 8)
        act(4);
    if (is_supported())
        act(5);
}

void switches(int count) {
    const int checking = 0;
    int debug = 0;
    if (0)
        act(1);
    if (count || 1)
        act(2);
    if (checking)
        act(3);
    if (debug)
        act(4);
}

void sizes(uint64_t wide, uint32_t narrow, long number, enum colour colour) {
    if (sizeof(long) == 4)
        act(1);
    if (narrow > SIZE_MAX / sizeof(int))
        act(2);
    if (wide != (size_t)wide)
        act(3);
    size_t kept = wide;
    if (kept != wide)
        act(4);
    if (number > INT64_MAX)
        act(5);
    if (colour < 0)
        act(6);
}

int set_under_if(void) {
    int method = 0;
#ifdef FEATURE
    method = 1;
#endif
    return method ? 1 : 2;
}

void asserted(unsigned count, const int *item) {
    assert(count >= 0);
    assert(item);
    if (!item)
        return;
    act(*item);
}

int would_block(int error) {
    return error == EAGAIN || error == EWOULDBLOCK;
}
