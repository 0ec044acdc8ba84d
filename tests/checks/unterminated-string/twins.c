/* Each defect is followed by its mended look-alike. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

/* Chunk tag printed. */
static void report(const char *tag, unsigned size) {
    printf("%s: %u bytes\n", tag, size);
}

int describe_chunk(const unsigned char *chunk, size_t len) {
    char tag[4];
    if (len < 6)
        return -1;
    memcpy(tag, chunk, 4);
    report(tag, (unsigned)chunk[4] << 8 | chunk[5]); // expect: unterminated-string
    return 0;
}

int describe_chunk_mended(const unsigned char *chunk, size_t len) {
    char tag[5] = "";
    if (len < 6)
        return -1;
    memcpy(tag, chunk, 4);
    report(tag, (unsigned)chunk[4] << 8 | chunk[5]);
    return 0;
}

/* Readlink target duplicated. */
static ssize_t link_target(const char *path, char *buf, size_t size) {
    ssize_t n = readlink(path, buf, size);
    if (n < 0)
        return -1;
    return n;
}

char *resolve_link(const char *path) {
    char target[32];
    if (link_target(path, target, sizeof target) < 0)
        return NULL;
    return strdup(target); // expect: unterminated-string
}

static ssize_t link_target_mended(const char *path, char *buf, size_t size) {
    ssize_t n = readlink(path, buf, size - 1);
    if (n < 0)
        return -1;
    buf[n] = '\0';
    return n;
}

char *resolve_link_mended(const char *path) {
    char target[32];
    if (link_target_mended(path, target, sizeof target) < 0)
        return NULL;
    return strdup(target);
}

/* Strncpy fills interface name. */
size_t interface_base_length(const char *requested) {
    char name[16];
    strncpy(name, requested, sizeof name);
    size_t len = strlen(name); // expect: unterminated-string
    while (len > 0 && name[len - 1] >= '0' && name[len - 1] <= '9')
        len--;
    return len;
}

size_t interface_base_length_mended(const char *requested) {
    char name[16];
    strncpy(name, requested, sizeof name);
    name[sizeof name - 1] = '\0';
    size_t len = strlen(name);
    while (len > 0 && name[len - 1] >= '0' && name[len - 1] <= '9')
        len--;
    return len;
}

/* Exact size initializer. */
void show_magic(void) {
    const char magic[4] = "RIFF";
    printf("%zu\n", strlen(magic)); // expect: unterminated-string
}

void show_magic_mended(void) {
    const char magic[5] = "RIFF";
    printf("%zu\n", strlen(magic));
}

/* Sysfs value parsed raw. */
long read_brightness(int fd) {
    char text[16];
    ssize_t n = read(fd, text, sizeof text - 1);
    if (n <= 0)
        return -1;
    return strtol(text, NULL, 10); // expect: unterminated-string
}

long read_brightness_mended(int fd) {
    char text[16];
    ssize_t n = read(fd, text, sizeof text - 1);
    if (n <= 0)
        return -1;
    text[n] = '\0';
    return strtol(text, NULL, 10);
}

/* Wide ncpy fills buffer. */
size_t wide_prefix(void) {
    wchar_t prefix[4];
    wcsncpy(prefix, L"abcdefgh", 4);
    return wcslen(prefix); // expect: unterminated-string
}

size_t wide_prefix_mended(void) {
    wchar_t prefix[4];
    wcsncpy(prefix, L"abcdefgh", 4);
    prefix[3] = L'\0';
    return wcslen(prefix);
}

/* Text is appended where a copy has ended. */
char *with_slash(const char *path) {
    size_t length = strlen(path);
    char *copy = malloc(length + 2);
    if (!copy)
        return NULL;
    memcpy(copy, path, length);
    strcat(copy + length, "/"); // expect: unterminated-string
    return copy;
}

char *with_slash_mended(const char *path) {
    size_t length = strlen(path);
    char *copy = malloc(length + 2);
    if (!copy)
        return NULL;
    memcpy(copy, path, length);
    strcpy(copy + length, "/");
    return copy;
}

/* Parts are joined without a terminator. */
void show_pair(const char *key, const char *value, int terminates) {
    size_t key_length = strlen(key), value_length = strlen(value);
    char *pair = malloc(key_length + value_length + 2);
    if (!pair)
        return;
    memcpy(pair, key, key_length);
    pair[key_length] = '=';
    memcpy(pair + key_length + 1, value, value_length);
    if (terminates) {
        pair[key_length + 1 + value_length] = '\0';
        puts(pair);
    } else {
        puts(pair); // expect: unterminated-string
    }
    free(pair);
}

/* The part before a separator is copied. */
void show_key(const char *pair) {
    char key[64];
    const char *equals = strchr(pair, '=');
    if (!equals || equals - pair >= 64)
        return;
    memcpy(key, pair, equals - pair);
    puts(key); // expect: unterminated-string
}

void show_key_mended(const char *pair) {
    char key[64];
    const char *equals = strchr(pair, '=');
    if (!equals || equals - pair >= 64)
        return;
    memcpy(key, pair, equals - pair);
    key[equals - pair] = '\0';
    puts(key);
}
