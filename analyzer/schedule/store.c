/* Keys are spread over a few subfolders, each with an equal share of the bound, so trimming lists only those
 * that a run wrote to. An entry's time of modification is that of its last use. */
#include "analyzer/schedule/store.h"

#include "analyzer/schedule/seal.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SHARD_COUNT = 16, KEY_DIGITS = 16 };

static const char suffix[] = ".ssalint";

struct Store {
    char *folder;
    uint64_t most_bytes;
    bool is_written[SHARD_COUNT];
};

typedef struct {
    char *path;
    uint64_t size;
    struct timespec used;
} Entry;

Store *store_open(const char *folder, uint64_t most_bytes) {
    Store *store = g_new0(Store, 1);
    store->folder = g_strdup(folder);
    store->most_bytes = most_bytes;
    return store;
}

static char *shard_path(const Store *store, unsigned shard) {
    return g_strdup_printf("%s/%x", store->folder, shard);
}

static char *entry_path(const Store *store, uint64_t key) {
    g_autofree char *shard = shard_path(store, key % SHARD_COUNT);
    return g_strdup_printf("%s/%0*" PRIx64 "%s", shard, KEY_DIGITS, key, suffix);
}

GBytes *store_get(Store *store, uint64_t key) {
    g_autofree char *path = entry_path(store, key);
    g_autoptr(GBytes) bytes = read_regular_file(path);
    size_t size = 0;
    const uint8_t *start = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    ByteReader contents;
    if (seal_open(start, size, &contents) || (size_t)(contents.end - contents.next) < sizeof key)
        return NULL;
    ByteReader trailer = bytes_reader(contents.end - sizeof key, sizeof key);
    if (bytes_get_word(&trailer) != key)
        return NULL;
    utimensat(AT_FDCWD, path, NULL, 0);
    return g_bytes_new_from_bytes(bytes, (size_t)(contents.next - start),
                                  (size_t)(contents.end - contents.next) - sizeof key);
}

/* There is no fsync: the checksum catches what a power cut leaves. */
static void write_entry(const char *path, const GString *bytes) {
    g_autofree char *temporary = g_strconcat(path, ".XXXXXX", NULL);
    int file = g_mkstemp_full(temporary, O_WRONLY, 0666);
    if (file < 0)
        return;
    bool is_whole = write(file, bytes->str, bytes->len) == (ssize_t)bytes->len;
    if (close(file) != 0 || !is_whole || rename(temporary, path) != 0)
        unlink(temporary);
}

/* The key ends the contents, so an entry under another's name is a miss. Signals wait until no partial file
 * is left. */
void store_put(Store *store, uint64_t key, GString *envelope) {
    g_autofree char *shard = shard_path(store, key % SHARD_COUNT);
    g_autofree char *path = entry_path(store, key);
    if (!store->is_written[key % SHARD_COUNT] && g_mkdir_with_parents(shard, 0777) != 0)
        return;
    store->is_written[key % SHARD_COUNT] = true;
    bytes_put_word(envelope, key);
    seal_close(envelope);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    write_entry(path, envelope);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/* The folder is the user's choice and may hold other files. What a killed run left counts as an entry. */
static bool is_own_name(const char *name) {
    return strspn(name, "0123456789abcdef") == KEY_DIGITS && g_str_has_prefix(name + KEY_DIGITS, suffix);
}

static void entry_clear(void *entry) {
    g_free(((Entry *)entry)->path);
}

static GArray *list_entries(const char *shard) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, entry_clear);
    g_autoptr(GDir) folder = g_dir_open(shard, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *path = g_build_filename(shard, name, NULL);
        struct stat status;
        if (is_own_name(name) && lstat(path, &status) == 0) {
            Entry entry = {g_steal_pointer(&path), (uint64_t)MAX(status.st_size, status.st_blksize),
                           status.st_mtim};
            g_array_append_val(entries, entry);
        }
    }
    return entries;
}

static int compare_newest_first(const void *left, const void *right) {
    struct timespec a = ((const Entry *)left)->used;
    struct timespec b = ((const Entry *)right)->used;
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec > b.tv_sec ? -1 : 1;
    return (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

static void trim_shard(const Store *store, unsigned shard) {
    g_autofree char *path = shard_path(store, shard);
    g_autoptr(GArray) entries = list_entries(path);
    g_array_sort(entries, compare_newest_first);
    uint64_t total = 0;
    for (unsigned i = 0; i < entries->len; i++) {
        total += g_array_index(entries, Entry, i).size;
        if (total > store->most_bytes / SHARD_COUNT)
            unlink(g_array_index(entries, Entry, i).path);
    }
}

void store_close(Store *store) {
    for (unsigned shard = 0; shard < SHARD_COUNT; shard++)
        if (store->is_written[shard])
            trim_shard(store, shard);
    g_free(store->folder);
    g_free(store);
}
