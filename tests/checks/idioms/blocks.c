/* A block may release what it names when the scope ends. */
// flags: -fblocks
#include <fcntl.h>
#include <unistd.h>

static void run(void (^*action)(void)) {
    (*action)();
}

#define DEFER void (^deferred)(void) __attribute__((cleanup(run))) = ^

long closes_at_the_end(const char *path, char *text) {
    int descriptor = open(path, O_RDONLY);
    if (descriptor < 0)
        return -1;
    DEFER {
        close(descriptor);
    };
    return read(descriptor, text, 1);
}

long names_only_one_of_two(const char *path, char *text) {
    int first = open(path, O_RDONLY);
    if (first < 0)
        return -1;
    DEFER {
        close(first);
    };
    int second = open(path, O_RDONLY);
    return second < 0 ? -1 : read(second, text, 1); // expect: resource-leak
}
