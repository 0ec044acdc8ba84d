/* What a failed stat leaves unset counts only where the code expects the failure. */
#include <stdio.h>
#include <sys/stat.h>

long size_after_a_logged_failure(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        perror(path);
    return status.st_size; // expect: uninitialized-read
}

long size_after_a_handled_failure(const char *path) {
    struct stat status;
    return stat(path, &status) < 0 ? -1 : status.st_size;
}

long size_of_a_file_that_is_open(int descriptor) {
    struct stat status;
    fstat(descriptor, &status);
    return status.st_size;
}
