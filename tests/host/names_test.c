/* Paths, the cleaning of stored names, and the numbering of twins. */
#include <retrodec/text.h>
#include <stdlib.h>

#include "base/path.h"
#include "input/file_name.h"
#include "input/listing.h"
#include "support/cmocka_all.h"
#include "support/rng.h"

static void spellings_of_one_path_become_equal(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"a//b/", "a/b"}, {"./a/./b/.", "a/b"},
                                           {".", ""},        {"//a", "/a"},
                                           {"/", "/"},       {"../.a", "../.a"}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        rd_text path = rd_print("%s", cases[i][0]);
        path_tidy(path.chars);
        assert_string_equal(path.chars, cases[i][1]);
    }
}

static void the_folder_of_a_path(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"a/b/c", "a/b"}, {"a", ""}, {"/a", "/"}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        char folder[PATH_MAX];
        path_folder(folder, cases[i][0]);
        assert_string_equal(folder, cases[i][1]);
    }
}

static void a_stored_name_is_made_safe_part_by_part(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"/etc/../x", "etc/x"}, {"..\\A\\.\\B", "A/B"},
                                           {"../..", "_"},         {"...", "..."},
                                           {"a\nb\x7F", "a_b_"},   {"ö/\x99", "ö/Ö"}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        char *clean = file_name_clean_packed(cases[i][0]);
        assert_string_equal(clean, cases[i][1]);
        free(clean);
    }
}

static void a_name_too_long_is_cut_between_characters(void **state) {
    (void)state;
    char name[NAME_MAX + 1] = "a";
    memset(name + 1, 0xDB, NAME_MAX - 1); /* three bytes each in UTF-8 */
    char *clean = file_name_clean(name);
    assert_int_equal(strlen(clean), 1 + 3 * 79);
    free(clean);
}

static rd_text final_name(const entry *file) {
    return file->twin != 0 ? rd_print("%s~%u/", file->name, file->twin)
                           : rd_print("%s/", file->name);
}

static void no_entry_lies_in_anothers_folder(void **state) {
    (void)state;
    static const char *const names[] = {"a",     "A",     "a~2", "a~3",  "a/a",
                                        "a~2/a", "a/a/a", "a.b", "a~2~2"};
    for (uint64_t seed = 0; seed < 300; seed++) {
        rng dice = {seed};
        listing files = {0};
        for (uint32_t count = rng_below(&dice, 12); count > 0; count--) {
            listing_add(&files, strdup(names[rng_below(&dice, RD_COUNT(names))]), "");
        }
        listing_settle(&files);
        for (size_t i = 0; i < listing_count(&files); i++) {
            rd_text outer = final_name(listing_at(&files, i));
            for (size_t k = 0; k < listing_count(&files); k++) {
                rd_text inner = final_name(listing_at(&files, k));
                assert_true(i == k || strncmp(inner.chars, outer.chars, outer.length) != 0);
            }
        }
        listing_free(&files);
    }
}

static void a_name_is_found_in_its_own_case_before_any_other(void **state) {
    (void)state;
    static const char *const names[] = {"ab", "AB", "ab", "Ab", "AB"};
    listing files = {0};
    for (size_t i = 0; i < RD_COUNT(names); i++) {
        listing_add(&files, strdup(names[i]), "");
    }
    listing_settle(&files);
    assert_int_equal(listing_find(&files, "ab")->order, 0);
    assert_int_equal(listing_find(&files, "Ab")->order, 3);
    assert_int_equal(listing_find(&files, "aB")->order, 1);
    assert_null(listing_find(&files, "a"));
    assert_int_equal(listing_find_before(&files, "ab", listing_find(&files, "Ab"))->order, 2);
    assert_null(listing_find_before(&files, "Ab", listing_find(&files, "ab")));
    listing_free(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_of_one_path_become_equal),
        cmocka_unit_test(the_folder_of_a_path),
        cmocka_unit_test(a_stored_name_is_made_safe_part_by_part),
        cmocka_unit_test(a_name_too_long_is_cut_between_characters),
        cmocka_unit_test(no_entry_lies_in_anothers_folder),
        cmocka_unit_test(a_name_is_found_in_its_own_case_before_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
