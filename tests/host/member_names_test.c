/* From the names that containers store to the names of artifacts. */
#include "protocol/names.h"
#include "runtime/member_names.h"
#include "support/cmocka_all.h"
#include "support/rng.h"

#include <strings.h>

typedef struct renaming {
    const char *stored, *chosen;
} renaming;

static rd_text choose(member_names *taken, rd_member member, const char *folder,
                      const char *suffix) {
    rd_text name;
    assert_true(member_names_choose(taken, &member, folder, suffix, &name));
    assert_true(is_artifact_name(name.chars));
    return name;
}

/* The names are those of one container, in its order. */
static void expect_names(uint32_t flags, const renaming *names, size_t count) {
    member_names taken = {0};
    for (uint32_t i = 0; i < count; i++) {
        rd_member member = {.flags = flags,
                            .index = i,
                            .name = names[i].stored,
                            .name_size = strlen(names[i].stored)};
        rd_text expected = rd_print("files/%s", names[i].chosen);
        assert_string_equal(choose(&taken, member, "files", "").chars, expected.chars);
    }
    member_names_free(&taken);
}

#define EXPECT_NAMES(flags, ...) \
    expect_names(flags, (renaming[]){__VA_ARGS__}, RD_COUNT(((renaming[]){__VA_ARGS__})))

static void unsafe_bytes_become_underscores(void **state) {
    (void)state;
    EXPECT_NAMES(0, {"VILE[1", "VILE_1"}, {"PROGRA~1", "PROGRA_1"}, {"a b\n\x9A-", "a_b__-"},
                 {"C:x", "C_x"});
}

static void no_part_starts_with_a_dot(void **state) {
    (void)state;
    EXPECT_NAMES(0, {".", "_"}, {"../../etc", "_./_./etc"}, {".a.b.", "_a.b."});
}

static void either_slash_parts_folders_unless_there_are_none(void **state) {
    (void)state;
    EXPECT_NAMES(0, {"ART\\A", "ART/A"}, {"/ART//B/", "ART/B"});
    EXPECT_NAMES(RD_NO_FOLDERS, {"VILE[1", "VILE_1"}, {"VILE\\1", "001-VILE_1"}, {"/.a", "_.a"});
}

static void a_nameless_member_has_its_number(void **state) {
    (void)state;
    EXPECT_NAMES(0, {"", "000.bin"}, {"//", "001.bin"}, {"003.BIN", "003.BIN"},
                 {"", "003-003.bin"});
}

static void twins_in_any_case_are_numbered(void **state) {
    (void)state;
    EXPECT_NAMES(0, {"a/x", "a/x"}, {"A/X", "A/001-X"}, {"a/003-x", "a/003-x"},
                 {"a/x", "a/003-2-x"});
}

static void no_part_ends_like_the_folder_of_a_members_artifacts(void **state) {
    (void)state;
    EXPECT_NAMES(0, {"a", "a"}, {"a.d", "a_d"}, {"b.D/c", "b_D/c"}, {"A_D", "003-A_D"});
}

static void a_file_and_a_folder_never_share_a_name(void **state) {
    (void)state;
    EXPECT_NAMES(0, {"a/x", "a/x"}, {"A", "001-A"}, {"b", "b"}, {"B/x", "003-B/x"});
}

static void a_suffix_follows_the_name_or_the_number(void **state) {
    (void)state;
    member_names taken = {0};
    rd_member member = {.name = "A.B", .name_size = 3, .index = 7};
    assert_string_equal(choose(&taken, member, "files", "").chars, "files/A.B");
    assert_string_equal(choose(&taken, member, "images", ".png").chars, "images/A.B.png");
    member.name_size = 0;
    assert_string_equal(choose(&taken, member, "images", ".png").chars, "images/007.png");
    member_names_free(&taken);
}

/* Decoders go by extensions, and so do people. */
static void a_long_name_keeps_its_extension(void **state) {
    (void)state;
    char stored[1000];
    memset(stored, 'x', sizeof stored);
    memcpy(stored + sizeof stored - sizeof ".PCX", ".PCX", sizeof ".PCX");
    member_names taken = {0};
    rd_member member = {.name = stored, .name_size = strlen(stored)};
    assert_true(rd_name_matches(choose(&taken, member, "files", "").chars, "files/xx*x.PCX"));
    stored[10] = stored[500] = '/';
    assert_true(rd_name_matches(choose(&taken, member, "files", "").chars, "files/x*/x*x.PCX"));
    member_names_free(&taken);
}

static rd_member random_member(rng *random, uint8_t *stored, size_t room) {
    static const char likely[] = "aAdD..//\\_-01";
    rd_member member = {.name = stored};
    member.flags = rng_chance(random, 20) ? RD_NO_FOLDERS : 0;
    member.index = rng_chance(random, 20) ? UINT32_MAX : rng_below(random, 3);
    member.name_size = rng_below(random, rng_chance(random, 20) ? room : 6);
    bool is_noise = rng_chance(random, 20);
    for (size_t i = 0; i < member.name_size; i++) {
        stored[i] = is_noise ? rng_byte(random) : (uint8_t)likely[rng_below(random, sizeof likely)];
    }
    return member;
}

/* Whether writing one, or its artifacts in NAME.d, would get in the other's way. */
static bool covers(const rd_text *file, const rd_text *other) {
    if (strncasecmp(file->chars, other->chars, file->length) != 0) {
        return false;
    }
    const char *rest = other->chars + file->length;
    return *rest == '\0' || *rest == '/' || rd_name_matches(rest, ".d") ||
           rd_name_matches(rest, ".d/*");
}

static void any_bytes_give_safe_names_that_never_collide(void **state) {
    (void)state;
    enum { ROUNDS = 40, MEMBERS = 150 };
    rng random = {12};
    for (int round = 0; round < ROUNDS; round++) {
        member_names taken = {0};
        rd_text names[MEMBERS];
        for (size_t i = 0; i < MEMBERS; i++) {
            uint8_t stored[400];
            rd_member member = random_member(&random, stored, sizeof stored);
            const char *suffix = rng_chance(&random, 30) ? ".png" : "";
            names[i] = choose(&taken, member, "files", suffix);
            assert_true(rd_name_matches(names[i].chars, rd_print("files/*%s", suffix).chars));
            for (size_t k = 0; k < i; k++) {
                assert_false(covers(&names[k], &names[i]) || covers(&names[i], &names[k]));
            }
        }
        member_names_free(&taken);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unsafe_bytes_become_underscores),
        cmocka_unit_test(no_part_starts_with_a_dot),
        cmocka_unit_test(either_slash_parts_folders_unless_there_are_none),
        cmocka_unit_test(a_nameless_member_has_its_number),
        cmocka_unit_test(twins_in_any_case_are_numbered),
        cmocka_unit_test(no_part_ends_like_the_folder_of_a_members_artifacts),
        cmocka_unit_test(a_file_and_a_folder_never_share_a_name),
        cmocka_unit_test(a_suffix_follows_the_name_or_the_number),
        cmocka_unit_test(a_long_name_keeps_its_extension),
        cmocka_unit_test(any_bytes_give_safe_names_that_never_collide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
