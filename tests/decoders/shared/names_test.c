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

TEST(a_name_is_parted_at_its_last_dot) {
    static const char *const cases[][3] = {
        {"A.B.DAT", "A.B.PAL", "HEAD.DAT"}, {"A", "A.PAL", "HEAD"}, {"", ".PAL", "HEAD"}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        const rd_job job = {.input = &(rd_source){.name = cases[i][0]}};
        assert_string_equal(name_with_extension(&job, "PAL").chars, cases[i][1]);
        assert_string_equal(name_with_stem(&job, "HEAD").chars, cases[i][2]);
    }
}
