/* Each defect is followed by its mended look-alike. */
#include <dirent.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Directory scan returns on match. */
int dir_contains(const char *path, const char *name) {
    struct dirent *ent;
    DIR *dir = opendir(path);
    if (!dir)
        return -1;
    while ((ent = readdir(dir)) != NULL) {
        if (strcmp(ent->d_name, name) == 0) {
            return 1; // expect: resource-leak
        }
    }
    closedir(dir);
    return 0;
}

int dir_contains_mended(const char *path, const char *name) {
    struct dirent *ent;
    DIR *dir = opendir(path);
    if (!dir)
        return -1;
    while ((ent = readdir(dir)) != NULL) {
        if (strcmp(ent->d_name, name) == 0) {
            closedir(dir);
            return 1;
        }
    }
    closedir(dir);
    return 0;
}

/* Pipe write end kept. */
int reader_for_text(const char *text) {
    int ends[2];
    size_t len = strnlen(text, 512);
    if (pipe(ends) != 0)
        return -1;
    if (write(ends[1], text, len) < 0) {
        close(ends[0]);
        close(ends[1]);
        return -1;
    }
    return ends[0]; // expect: resource-leak
}

int reader_for_text_mended(const char *text) {
    int ends[2];
    size_t len = strnlen(text, 512);
    if (pipe(ends) != 0)
        return -1;
    if (write(ends[1], text, len) < 0) {
        close(ends[0]);
        close(ends[1]);
        return -1;
    }
    close(ends[1]);
    return ends[0];
}

/* Short header leaves file open. */
int is_archive(const char *path) {
    char magic[4];
    FILE *f = fopen(path, "rb");
    if (!f)
        return -1;
    if (fread(magic, 1, sizeof magic, f) != sizeof magic) {
        return 0; // expect: resource-leak
    }
    fclose(f);
    return memcmp(magic, "PAK1", 4) == 0;
}

int is_archive_mended(const char *path) {
    char magic[4];
    FILE *f = fopen(path, "rb");
    if (!f)
        return -1;
    if (fread(magic, 1, sizeof magic, f) != sizeof magic) {
        fclose(f);
        return 0;
    }
    fclose(f);
    return memcmp(magic, "PAK1", 4) == 0;
}

/* Socket option failure. */
static int set_option(int fd, int name, int value) {
    return setsockopt(fd, SOL_SOCKET, name, &value, sizeof value);
}

int control_socket(int option, int value) {
    int fd = socket(AF_UNIX, SOCK_DGRAM, 0);
    if (fd < 0)
        return -1;
    if (set_option(fd, SO_SNDBUF, 65536) < 0)
        goto fail;
    if (option != 0 && set_option(fd, option, value) < 0)
        return -1; // expect: resource-leak
    return fd;
fail:
    close(fd);
    return -1;
}

int control_socket_mended(int option, int value) {
    int fd = socket(AF_UNIX, SOCK_DGRAM, 0);
    if (fd < 0)
        return -1;
    if (set_option(fd, SO_SNDBUF, 65536) < 0)
        goto fail;
    if (option != 0 && set_option(fd, option, value) < 0)
        goto fail;
    return fd;
fail:
    close(fd);
    return -1;
}

/* Accepted client over limit. */
int admit(int listener, unsigned *clients, unsigned limit) {
    int client = accept(listener, NULL, NULL);
    if (client < 0)
        return -1;
    if (*clients >= limit) {
        return -1; // expect: resource-leak
    }
    ++*clients;
    return client;
}

int admit_mended(int listener, unsigned *clients, unsigned limit) {
    int client = accept(listener, NULL, NULL);
    if (client < 0)
        return -1;
    if (*clients >= limit) {
        close(client);
        return -1;
    }
    ++*clients;
    return client;
}

/* Copy leaves source open. */
int copy_file(const char *from, const char *to) {
    FILE *in = fopen(from, "rb");
    if (!in)
        return -1;
    FILE *out = fopen(to, "wb");
    if (!out) {
        return -1; // expect: resource-leak
    }
    for (int c; (c = fgetc(in)) != EOF;)
        fputc(c, out);
    fclose(in);
    return fclose(out);
}

int copy_file_mended(const char *from, const char *to) {
    FILE *in = fopen(from, "rb");
    if (!in)
        return -1;
    FILE *out = fopen(to, "wb");
    if (!out) {
        fclose(in);
        return -1;
    }
    for (int c; (c = fgetc(in)) != EOF;)
        fputc(c, out);
    fclose(in);
    return fclose(out);
}

/* Descriptor in struct to idle sink. */
struct source { int kind; int fd; };

static void sink(struct source s) {
    printf("kind %d\n", s.kind);
}

void open_source(const char *path) {
    struct source s = { 1, open(path, O_RDONLY) };
    sink(s);
} // expect: resource-leak

static void sink_mended(struct source s) {
    printf("kind %d\n", s.kind);
    if (s.fd >= 0)
        close(s.fd);
}

void open_source_mended(const char *path) {
    struct source s = { 1, open(path, O_RDONLY) };
    sink_mended(s);
}

/* Fdopen failure keeps temp. */
FILE *temp_stream(char *pattern) {
    int fd = mkstemp(pattern);
    if (fd == -1)
        return NULL;
    FILE *f = fdopen(fd, "w+");
    if (f == NULL) {
        unlink(pattern);
    }
    return f; // expect: resource-leak
}

FILE *temp_stream_mended(char *pattern) {
    int fd = mkstemp(pattern);
    if (fd == -1)
        return NULL;
    FILE *f = fdopen(fd, "w+");
    if (f == NULL) {
        unlink(pattern);
        close(fd);
    }
    return f;
}

/* Saved stdout not closed. */
int with_output_to(int target, void (*work)(void)) {
    int saved = dup(STDOUT_FILENO);
    if (saved < 0)
        return -1;
    dup2(target, STDOUT_FILENO);
    work();
    dup2(saved, STDOUT_FILENO);
    return 0; // expect: resource-leak
}

int with_output_to_mended(int target, void (*work)(void)) {
    int saved = dup(STDOUT_FILENO);
    if (saved < 0)
        return -1;
    dup2(target, STDOUT_FILENO);
    work();
    dup2(saved, STDOUT_FILENO);
    close(saved);
    return 0;
}
