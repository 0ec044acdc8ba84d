/* Equal paths are one string, however many there are. */
#include "ir/core/paths.h"

#include <criterion/criterion.h>
#include <glib.h>

/* Enough for the table to grow, which must leave LeakSanitizer nothing to find. */
enum { PATH_COUNT = 5000 };

Test(paths, a_restored_path_is_interned) {
    for (unsigned n = 0; n < PATH_COUNT; n++) {
        g_autofree char *whole = g_strdup_printf("/root/%u.c", n);
        const char *restored = path_restored("/root", path_within("/root", whole));
        cr_assert_eq(restored, g_ref_string_new_intern(whole));
    }
}
