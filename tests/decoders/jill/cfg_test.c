#include "encoders/jill/encode.h"
#include "support/decode.h"

static const char *truth(bool value) {
    return value ? "true" : "false";
}

TEST(settings_come_back_with_names_that_fill_their_field) {
    rng random = {1};
    for (unsigned round = 0; round < 8; round++) {
        cfg_plan plan = {.names = {"ten chars!", "x"},
                         .scores = {rng_below(&random, UINT32_MAX)},
                         .saves = {[5] = "twelve chars"},
                         .joystick = round & 1,
                         .music = round & 2,
                         .sound = round & 4};
        buffer file = cfg_encode(&plan);
        put_fill(&file, 0x1A, round);
        const harness_result *result = decode((decode_case){.name = "jill3.cfg", .bytes = file});
        expect_ok(result, "jill-cfg");
        expect_facts(result, "info.json",
                     "{'high_scores': [{'name': 'ten chars!', 'score': %u}, {'name': 'x'},"
                     " {}, {}, {}, {}, {}, {}, {}, {}], 'video_mode': 4,"
                     " 'save_names': ['', '', '', '', '', 'twelve chars'],"
                     " 'joystick': %s, 'music': %s, 'sound': %s}",
                     plan.scores[0], truth(plan.joystick), truth(plan.music), truth(plan.sound));
        buffer_free(&file);
    }
}

TEST(another_name_or_size_is_not_taken) {
    decode_case input = {.name = "GAME.CFG", .bytes = cfg_encode(&(cfg_plan){.names = {"name"}})};
    expect_unknown(decode(input));
    input.name = "JILL1.CFG";
    put_text(&input.bytes, "more");
    expect_unknown(decode(input));
    input.format = "jill-cfg";
    expect_error(decode(input), STATUS_FAILED, RD_UNSUPPORTED, "254 bytes");
    buffer_free(&input.bytes);
}
