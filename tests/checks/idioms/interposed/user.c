#include <fcntl.h>
#include <unistd.h>

void touch(const char *path) {
    int descriptor = open(path, O_RDONLY);
    if (descriptor >= 0)
        close(descriptor);
}
