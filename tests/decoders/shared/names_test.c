#include "shared/names.h"
#include "support/decode.h"

TEST(an_ending_fits_the_names_that_it_does_behind_a_star) {
    static const char *const names[] = {"",      ".",     "A",       ".PAL",      "PAL",
                                        "a.pal", "A.PAL", "A.PAL.1", "A.PAL.PAL", "A.12"};
    static const char *const endings[] = {"", ".PAL", ".#", ".##", "?.P?L", "A.PAL.PAL.PAL"};
    for (size_t i = 0; i < RD_COUNT(names); i++) {
        for (size_t k = 0; k < RD_COUNT(endings); k++) {
            assert_int_equal(name_ends_with(names[i], endings[k]),
                             rd_name_matches(names[i], rd_print("*%s", endings[k]).chars));
        }
    }
}
