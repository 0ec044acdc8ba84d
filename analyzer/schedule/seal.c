/* An envelope is the magic, the build's identity, the checksum of the contents, and the contents. */
#include "analyzer/schedule/seal.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* The line ends and the high bit show a transfer in text mode at once. */
static const char magic[] = "\x89ssalint\r\n";

enum { MOST_FILE_BYTES = 1 << 30 };

static size_t header_size(void) {
    return sizeof magic + strlen(build_identity) + sizeof(uint64_t);
}

GString *seal_begin(void) {
    GString *envelope = g_string_new_len(magic, sizeof magic);
    bytes_put_word(g_string_append(envelope, build_identity), 0);
    return envelope;
}

void seal_close(GString *envelope) {
    uint64_t checksum =
        GUINT64_TO_LE(bytes_hash(envelope->str + header_size(), envelope->len - header_size()));
    memcpy(envelope->str + header_size() - sizeof checksum, &checksum, sizeof checksum);
}

const char *seal_open(const void *bytes, size_t size, ByteReader *contents) {
    const char *start = bytes;
    if (size < sizeof magic || memcmp(start, magic, sizeof magic) != 0)
        return "the file was not written by 'ssalint compile'";
    if (size < header_size())
        return "the module is damaged: it is cut short";
    if (memcmp(start + sizeof magic, build_identity, strlen(build_identity)) != 0)
        return "the module was written by another version of ssalint";
    *contents =
        bytes_reader(start + header_size() - sizeof(uint64_t), size - header_size() + sizeof(uint64_t));
    uint64_t checksum = bytes_get_word(contents);
    return checksum == bytes_hash(contents->next, size - header_size())
               ? NULL
               : "the module is damaged: its checksum is wrong";
}

GBytes *read_regular_file(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    if (!S_ISREG(status.st_mode) || status.st_size > MOST_FILE_BYTES) {
        errno = S_ISREG(status.st_mode) ? EFBIG : S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return NULL;
    }
    char *bytes;
    gsize size;
    return g_file_get_contents(path, &bytes, &size, NULL) ? g_bytes_new_take(bytes, size) : NULL;
}
