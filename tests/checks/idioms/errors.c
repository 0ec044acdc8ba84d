/* A helper that clears errno lets its caller tell success by it. */
#include <errno.h>
#include <unistd.h>

static int should_retry(long count) {
    if (count != -1) {
        errno = 0;
        return 0;
    }
    return errno == EINTR;
}

static int read_fully(int fd, unsigned char *bytes, int size) {
    long count;
    for (long done = 0; done < size; done += count) {
        do {
            count = read(fd, bytes + done, (size_t)(size - done));
            if (count == 0)
                return 0;
        } while (should_retry(count));
        if (errno != 0)
            return 0;
    }
    return 1;
}

int next_byte(int fd) {
    unsigned char byte;
    return read_fully(fd, &byte, 1) ? byte : -1;
}

void high_bytes(char *text) {
    for (int byte = 0xfc; byte < 0xfe; byte++)
        text[byte - 0xfc] = byte;
}

int unset_on_success(long count) {
    int status;
    should_retry(count);
    if (errno != 0)
        status = -1;
    return status; // expect: uninitialized-read
}
