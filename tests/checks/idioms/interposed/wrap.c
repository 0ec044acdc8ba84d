/* A program's own `close` still closes. */
#include <unistd.h>

int (*real_close)(int descriptor);
int tracked;

int close(int descriptor) {
    return descriptor == tracked ? 0 : real_close(descriptor);
}
