/* The order of places. */
#include "reports/finding.h"

#include <criterion/criterion.h>

Test(finding, places_are_ordered_by_path_then_position) {
    Place early = {"/a.c", 9, 20, 9, 21};
    Place late = {"/a.c", 10, 1, 10, 2};
    Place other = {"/b.c", 1, 1, 1, 2};
    cr_assert_lt(place_compare(early, late), 0);
    cr_assert_gt(place_compare(other, late), 0);
    cr_assert_eq(place_compare(late, late), 0);
}
