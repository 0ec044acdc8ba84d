/* Each defect is followed by its mended look-alike. */
#include <dirent.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Descriptor closed after fclose. */
int first_byte(const char *path) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return -1;
    FILE *in = fdopen(fd, "r");
    if (!in) {
        close(fd);
        return -1;
    }
    int c = fgetc(in);
    fclose(in);
    close(fd); // expect: invalid-handle
    return c;
}

int first_byte_mended(const char *path) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return -1;
    FILE *in = fdopen(fd, "r");
    if (!in) {
        close(fd);
        return -1;
    }
    int c = fgetc(in);
    fclose(in);
    return c;
}

/* Helper closes on short read. */
static int read_exact(int fd, void *buf, size_t len) {
    ssize_t n = read(fd, buf, len);
    if (n < 0 || (size_t)n != len) {
        close(fd);
        return -1;
    }
    return 0;
}

int load_seed(const char *path, unsigned long *seed) {
    int fd = open(path, O_RDONLY);
    if (fd < 0)
        return -1;
    int rc = read_exact(fd, seed, sizeof *seed);
    close(fd); // expect: invalid-handle
    return rc;
}

int load_seed_mended(const char *path, unsigned long *seed) {
    int fd = open(path, O_RDONLY);
    if (fd < 0)
        return -1;
    int rc = read_exact(fd, seed, sizeof *seed);
    if (rc == 0)
        close(fd);
    return rc;
}

/* Open failure only logged. */
int append_record(const char *path, const void *record, size_t len) {
    int fd = open(path, O_WRONLY | O_APPEND);
    if (fd == -1) {
        fprintf(stderr, "cannot open %s\n", path);
    }
    ssize_t n = write(fd, record, len); // expect: invalid-handle
    close(fd);
    return n < 0 ? -1 : 0;
}

int append_record_mended(const char *path, const void *record, size_t len) {
    int fd = open(path, O_WRONLY | O_APPEND);
    if (fd == -1) {
        fprintf(stderr, "cannot open %s\n", path);
        return -1;
    }
    ssize_t n = write(fd, record, len);
    close(fd);
    return n < 0 ? -1 : 0;
}

/* Size queried after close. */
int file_size(const char *path, off_t *size) {
    struct stat st;
    int fd = open(path, O_RDONLY);
    if (fd < 0)
        return -1;
    close(fd);
    *size = lseek(fd, 0, SEEK_END); // expect: invalid-handle
    int rc = fstat(fd, &st);
    return rc == 0 && S_ISREG(st.st_mode) ? 0 : -1;
}

int file_size_mended(const char *path, off_t *size) {
    struct stat st;
    int fd = open(path, O_RDONLY);
    if (fd < 0)
        return -1;
    *size = lseek(fd, 0, SEEK_END);
    int rc = fstat(fd, &st);
    close(fd);
    return rc == 0 && S_ISREG(st.st_mode) ? 0 : -1;
}

/* Directory rewound after close. */
int has_two_passes(const char *path) {
    DIR *d = opendir(path);
    if (!d)
        return 0;
    int first = readdir(d) != NULL;
    closedir(d);
    rewinddir(d); // expect: invalid-handle
    int second = readdir(d) != NULL;
    return first && second;
}

int has_two_passes_mended(const char *path) {
    DIR *d = opendir(path);
    if (!d)
        return 0;
    int first = readdir(d) != NULL;
    rewinddir(d);
    int second = readdir(d) != NULL;
    closedir(d);
    return first && second;
}

/* Global descriptor closed by sink. */
static int device;

static void finish(void) { close(device); }

void ping_device(const char *path) {
    device = open(path, O_WRONLY);
    if (device < 0)
        return;
    finish();
    if (write(device, "p", 1) != 1) // expect: invalid-handle
        perror("write");
}

static int device_mended;

static void finish_mended(void) { close(device_mended); }

void ping_device_mended(const char *path) {
    device_mended = open(path, O_WRONLY);
    if (device_mended < 0)
        return;
    if (write(device_mended, "p", 1) != 1)
        perror("write");
    finish_mended();
}

/* Open tested against zero. */
long first_word(const char *path) {
    long word = 0;
    int fd = open(path, O_RDONLY);
    if (!fd)
        return -1;
    if (read(fd, &word, sizeof word) != sizeof word) // expect: invalid-handle
        word = -1;
    close(fd);
    return word;
}

long first_word_mended(const char *path) {
    long word = 0;
    int fd = open(path, O_RDONLY);
    if (fd < 0)
        return -1;
    if (read(fd, &word, sizeof word) != sizeof word)
        word = -1;
    close(fd);
    return word;
}

/* Pipe end closed twice. */
int notify_pipe(void) {
    int ends[2];
    if (pipe(ends) != 0)
        return -1;
    if (write(ends[1], "!", 1) != 1) {
        close(ends[1]);
        close(ends[0]);
        return -1;
    }
    close(ends[1]);
    close(ends[1]); // expect: invalid-handle
    return ends[0];
}

int notify_pipe_mended(void) {
    int ends[2];
    if (pipe(ends) != 0)
        return -1;
    if (write(ends[1], "!", 1) != 1) {
        close(ends[1]);
        close(ends[0]);
        return -1;
    }
    close(ends[1]);
    return ends[0];
}

/* Stream closed through alias. */
void stamp(const char *path) {
    FILE *log = fopen(path, "a");
    if (!log)
        return;
    FILE *same = log;
    fputs("stamp\n", same);
    fclose(same);
    fclose(log); // expect: invalid-handle
}

void stamp_mended(const char *path) {
    FILE *log = fopen(path, "a");
    if (!log)
        return;
    FILE *same = log;
    fputs("stamp\n", same);
    fclose(same);
}
