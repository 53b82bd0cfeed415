#include "encoders/jill/encode.h"
#include "support/decode.h"

static const int8_t values[5] = {-1, 1, 2, 3, 'q'};

static const harness_result *decode_mac(buffer file) {
    return decode((decode_case){.name = "JN1DEMO.MAC", .bytes = file});
}

TEST(ticks_of_both_lengths_count_from_the_start) {
    rng random = {1};
    for (unsigned round = 0; round < 20; round++) {
        unsigned early = rng_below(&random, 128);
        unsigned late = rng_between(&random, 128, 32767);
        buffer file = {0};
        mac_add_event(&file, 0, 1, values);
        mac_add_event(&file, early, 14, values);
        mac_add_event(&file, late, 16, values);
        put_fill(&file, round % 2 ? 0x1A : 0, round);
        const harness_result *result = decode_mac(file);
        expect_ok(result, "jill-mac");
        expect_facts(result, "info.json",
                     "{'last_tick': %u, 'events': [{'tick': 0, 'dx': -1},"
                     " {'tick': %u, 'dy': 1, 'fire1': 2, 'fire2': 3}, {'key': 113}]}",
                     late, early);
        buffer_free(&file);
    }
}

TEST(other_files_of_that_extension_are_left_alone) {
    buffer file = {0};
    put_fill(&file, 0, 512);
    expect_unknown(decode_mac(file));
    put_text(&file, "a blank header, then something else");
    expect_unknown(decode_mac(file));
    buffer_free(&file);
}

TEST(a_long_recording_keeps_the_events_before_its_damage) {
    buffer file = {0};
    for (unsigned tick = 0; tick < 20; tick++) {
        mac_add_event(&file, tick, 1, values);
    }
    mac_add_event(&file, 5, 1, values);
    expect_error(decode_mac(file), STATUS_PARTIAL, RD_CORRUPT, "tick 5 comes after tick 19");
    file.size -= 4;
    const harness_result *result = decode_mac(file);
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "ends");
    expect_facts(result, "info.json", "{'event_count': 19, 'last_tick': 18}");
    file.data[file.size - 1] = 32;
    expect_error(decode_mac(file), STATUS_PARTIAL, RD_CORRUPT, "control");
    buffer_free(&file);
}
