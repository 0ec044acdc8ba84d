/* The cache's folder stays within its bound, drops what was used least recently, and touches nothing else. */
#include "analyzer/schedule/seal.h"
#include "analyzer/schedule/store.h"

#include <criterion/criterion.h>
#include <glib/gstdio.h>

/* Keys that are multiples of 16 share a subfolder, which has a sixteenth of the bound: room for three
 * entries. */
enum { ENTRY_BYTES = 300000, BOUND = 16 * 1000000, FILE_CLOCK_MICROSECONDS = 20000 };

static void put(Store *store, uint64_t key) {
    g_autoptr(GString) envelope = seal_begin();
    g_string_append_printf(envelope, "%*s", ENTRY_BYTES, "");
    store_put(store, key, envelope);
    g_usleep(FILE_CLOCK_MICROSECONDS);
}

static bool has(Store *store, uint64_t key) {
    g_autoptr(GBytes) entry = store_get(store, key);
    return entry && g_bytes_get_size(entry) == ENTRY_BYTES;
}

Test(store, is_bounded_and_keeps_what_is_used) {
    g_autofree char *folder = g_dir_make_tmp("ssalint-store-XXXXXX", NULL);
    g_autofree char *shard = g_build_filename(folder, "0", NULL),
                    *foreign = g_build_filename(shard, "notes", NULL);
    Store *store = store_open(folder, BOUND);
    put(store, 0);
    cr_assert(g_file_set_contents(foreign, "mine", -1, NULL));
    for (uint64_t key = 16; key <= 64; key += 16)
        put(store, key);
    cr_assert(has(store, 0));
    store_close(store);

    store = store_open(folder, 0);
    cr_assert(has(store, 0) && has(store, 48) && has(store, 64));
    cr_assert(!has(store, 16) && !has(store, 32));
    put(store, 0);
    store_close(store);
    cr_assert(g_remove(foreign) == 0 && g_rmdir(shard) == 0 && g_rmdir(folder) == 0);
}
