#include "fixture.h"
#include "support/variants.h"

static game_files small_game(void) {
    return hocus_pack(build_game((game_plan){0}));
}

static const harness_result *decode_pair(buffer data, buffer program) {
    return decode_files((game_files){data, program}, (decode_case){.no_render = true});
}

TEST(members_are_named_by_number_and_signature) {
    archive *game = build_game((game_plan){0});
    game->members[game->count] = (buffer){0};
    put_text(&game->members[game->count++], "MTh");
    const harness_result *result = decode_game(game);
    expect_ok(result, "hocus-dat");
    expect_facts(result, "info.json", "{'table_offset': %d, 'member_count': 25}", PROGRAM_TABLE_AT);
    expect_bytes(result, "members/000.bin", NULL, 720);
    expect_artifact(result, "members/001.pcx");
    expect_bytes(result, "members/004.bin", RD_LITERAL("\1\0\2\0wWxXyYzZ"));
    expect_artifact(result, "members/022.mid");
    expect_artifact(result, "members/023.voc");
    expect_bytes(result, "members/024.bin", RD_LITERAL("MTh"));
}

TEST(images_come_back_although_the_beta_shifts_their_numbers) {
    rng random = {1};
    for (unsigned round = 0; round < 6; round++) {
        static uint8_t pixels[320 * 200];
        unsigned width = round == 0 ? 320 : 4 * rng_between(&random, 1, 80);
        unsigned height = round == 0 ? 200 : rng_between(&random, 1, 200);
        rng_fill(&random, pixels, sizeof pixels);
        const harness_result *result = decode_game(build_game(
            (game_plan){.is_beta = round % 2, .image = hocus_encode_image(pixels, width, height)}));
        expect_ok(result, "hocus-dat");
        expect_picture(result, round % 2 ? "images/005.png" : "images/004.png", width, height,
                       pixels);
    }
}

TEST(an_image_past_the_limit_is_left_out) {
    static const uint8_t pixels[512 * 257];
    const harness_result *result =
        decode_game(build_game((game_plan){.image = hocus_encode_image(pixels, 512, 257)}));
    expect_error(result, STATUS_PARTIAL, RD_LIMIT, "image 4 has more than 131072 pixels");
    expect_artifact(result, "sprites/000.png");
}

TEST(the_palette_is_two_members) {
    uint8_t levels[768] = {[3 * 127] = 63, [3 * 128 + 1] = 63};
    const harness_result *result = decode_game(build_game((game_plan){.levels = levels}));
    const artifact *swatch = expect_picture(result, "palette.png", 16, 16, NULL);
    assert_memory_equal(&swatch->palette.colors[127], "\xFF\0\0\xFF\0\xFF\0\xFF", 8);
    levels[767] = 64;
    expect_error(decode_game(build_game((game_plan){.levels = levels})), STATUS_PARTIAL, RD_CORRUPT,
                 "palette in member 3");
}

TEST(a_refusal_names_the_program) {
    game_files files = small_game();
    const harness_result *result = decode((decode_case){.name = "HOCUS.DAT", .bytes = files.data});
    expect_error(result, STATUS_FAILED, RD_MISSING_COMPANION, "HOCUS.EXE is missing");
    expect_missing(result, "HOCUS.EXE");
    expect_error(decode_pair(files.data, cut_to(files.program, PROGRAM_TABLE_AT + 11)),
                 STATUS_FAILED, RD_MISSING_COMPANION, "HOCUS.EXE beside it holds no table");
}

TEST(padding_is_ignored_and_the_table_may_end_the_program) {
    game_files files = small_game();
    expect_ok(decode_pair(followed_by(files.data, 0x1A, 77),
                          cut_to(files.program, PROGRAM_TABLE_AT + 24 * 8)),
              "hocus-dat");
}

TEST(a_table_that_does_not_fit_gives_only_whole_members) {
    game_files files = small_game();
    const harness_result *result = decode_pair(cut_by(files.data, 1), files.program);
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "HOCUS.EXE lists");
    expect_facts(result, "info.json", "{'member_count': 24}");
    assert_int_equal(result->artifact_count, 23 + 1);

    files = small_game();
    result = decode_pair(files.data, with_le16(files.program, PROGRAM_TABLE_AT + 2 * 8 + 4, 0));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "different versions");
    assert_int_equal(result->artifact_count, 2 + 1);
}

TEST(an_unknown_arrangement_gives_only_the_members) {
    for (unsigned round = 0; round < 3; round++) {
        archive *game = build_game((game_plan){0});
        const unsigned sought[] = {game->palette, game->first_level, game->first_level + 1};
        game->members[sought[round]].size--;
        const harness_result *result = decode_game(game);
        expect_error(result, STATUS_PARTIAL, RD_UNSUPPORTED, "any known version");
        assert_int_equal(result->artifact_count, 24 + 1);
    }
}

TEST(a_thousand_members_are_the_limit) {
    for (unsigned count = 1000; count <= 1001; count++) {
        archive *game = build_game((game_plan){0});
        while (game->count < count) {
            game->members[game->count++] = filled(1, 1);
        }
        const harness_result *result = decode_game(game);
        if (count == 1000) {
            expect_artifact(result, "members/999.bin");
        } else {
            expect_error(result, STATUS_FAILED, RD_LIMIT, "more than 1000 members");
        }
    }
}
