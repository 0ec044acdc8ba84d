/* Streams, descriptors and the other handles of POSIX. */
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <netdb.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

void fdopen_takes_the_descriptor(const char *path) {
    int fd = open(path, O_RDONLY);
    if (fd < 0)
        return;
    FILE *file = fdopen(fd, "r");
    if (file)
        fclose(file);
    close(fd); // expect: invalid-handle
}

void popen_needs_pclose(void) {
    FILE *output = popen("true", "r");
    if (output)
        fclose(output); // expect: invalid-free
}

void pipe_opens_two_ends(void) {
    int ends[2];
    if (pipe(ends) != 0)
        return;
    close(ends[1]);
    close(ends[0]);
    close(ends[1]); // expect: invalid-handle
}

void socket_may_fail(void) {
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    listen(fd, 1); // expect: invalid-handle
    close(fd);
}

void opendir_may_fail(const char *path) {
    DIR *listing = opendir(path);
    closedir(listing); // expect: unchecked-null-result
}

int getaddrinfo_allocates(const char *host) {
    struct addrinfo *list;
    if (getaddrinfo(host, NULL, NULL, &list) != 0)
        return -1;
    int family = list->ai_family;
    freeaddrinfo(list);
    return family ^ list->ai_protocol; // expect: use-after-free
}

void *a_library_in_use_stays_open(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    if (!library)
        return NULL;
    void *entry = dlsym(library, "entry");
    if (!entry)
        dlclose(library);
    return entry;
}

void readlink_may_fill_the_buffer(const char *path) {
    char target[32];
    ssize_t size = readlink(path, target, sizeof target);
    if (size >= 0)
        target[size] = 0; // expect: out-of-bounds
}

long fstat_and_getsockopt_fill_their_buffers(int fd) {
    struct stat status;
    int pending;
    socklen_t size = sizeof pending;
    fstat(fd, &status);
    getsockopt(fd, SOL_SOCKET, SO_ERROR, &pending, &size);
    return pending ? -1 : status.st_size;
}

int getc_may_give_the_end(FILE *file) {
    static const char classes[256] = {1};
    return classes[getc(file)]; // expect: out-of-bounds
}
