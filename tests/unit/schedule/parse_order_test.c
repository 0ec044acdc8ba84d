/* Large files come first, and then the files that may share compiled headers stand together. */
#include "analyzer/schedule/parse_order.h"

#include <criterion/criterion.h>

enum { SMALL_COUNT = 300, KIN_COUNT = 3, LARGE_SIZE = 100000 };

Test(parse_order, large_files_lead_and_kin_stay_together) {
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(ParseJob));
    for (uint32_t unit = 0; unit < SMALL_COUNT + KIN_COUNT; unit++) {
        ParseJob job = {unit, unit < SMALL_COUNT ? unit : LARGE_SIZE + unit, unit % KIN_COUNT};
        g_array_append_val(jobs, job);
    }
    parse_jobs_sort(jobs, 2);
    const ParseJob *sorted = (const ParseJob *)jobs->data;
    for (uint32_t i = 0; i < KIN_COUNT; i++)
        cr_assert_eq(sorted[i].unit, jobs->len - 1 - i);
    unsigned changes = 0;
    for (uint32_t i = KIN_COUNT + 1; i < jobs->len; i++) {
        changes += sorted[i].kin != sorted[i - 1].kin;
        cr_assert(sorted[i].kin != sorted[i - 1].kin || sorted[i].size < sorted[i - 1].size);
    }
    cr_assert_eq(changes, KIN_COUNT - 1);
}
