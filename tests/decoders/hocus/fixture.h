/* A small game, which a test changes and then decodes. */
#ifndef TESTS_DECODERS_HOCUS_FIXTURE_H
#define TESTS_DECODERS_HOCUS_FIXTURE_H

#include "encoders/hocus/encode.h"
#include "support/decode.h"

/* What the plan leaves out becomes a 4x2 image, a 4x1 sprite and one level. */
static inline archive *build_game(game_plan plan) {
    static const level_plan blank_level;
    static const sprite_plan sprite = {"Dash", 4, 1, 1, (const uint8_t *)"abcdefgh"};
    static archive game;
    if (plan.image.size == 0) {
        plan.image = hocus_encode_image((const uint8_t *)"wxyzWXYZ", 4, 2);
    }
    if (plan.sprites.size == 0) {
        plan.sprites = hocus_encode_sprites(&sprite, 1);
    }
    plan.level = plan.level != NULL ? plan.level : &blank_level;
    plan.level_count = (unsigned)rd_max(plan.level_count, 1);
    hocus_build(&game, &plan);
    return &game;
}

/* Frees the files. */
static inline const harness_result *decode_files(game_files files, decode_case input) {
    input.name = "renamed";
    input.bytes = files.data;
    input.companions[0] = (named_file){"hocus.exe", files.program};
    const harness_result *result = decode(input);
    buffer_free(&files.data);
    buffer_free(&files.program);
    return result;
}

static inline const harness_result *decode_game(archive *game) {
    return decode_files(hocus_pack(game), (decode_case){.no_render = true});
}

#endif
