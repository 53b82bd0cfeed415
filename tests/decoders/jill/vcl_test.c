#include "encoders/jill/encode.h"
#include "support/decode.h"

static const harness_result *decode_as(const char *name, buffer file) {
    return decode((decode_case){.name = name, .bytes = file});
}

TEST(sounds_and_texts_keep_their_slots) {
    rng random = {1};
    for (unsigned slot = 0; slot < 50; slot += 7) {
        uint8_t samples[600];
        rng_fill(&random, samples, sizeof samples);
        size_t size = rng_between(&random, 1, sizeof samples);
        buffer file = {0};
        vcl_add_entry(&file, slot, rng_between(&random, 4000, 48000), samples, size);
        vcl_add_entry(&file, slot % 40, 0, RD_LITERAL("7Text\r\n\x1A"));
        put_fill(&file, 0x1A, slot);
        const harness_result *result = decode_as("renamed", file);
        expect_ok(result, "jill-vcl");
        expect_bytes(result, rd_print("sounds/%03u.wav", slot).chars, samples, size);
        expect_bytes(result, rd_print("texts/%03u.txt", slot % 40).chars,
                     RD_LITERAL("7Text\r\n\x1A"));
        expect_facts(result, "info.json", "{'sound_count': 1, 'text_count': 1}");
        buffer_free(&file);
    }
}

TEST(damage_costs_only_its_own_entry) {
    enum { SECOND_RATE_AT = 302 };
    buffer file = {0};
    vcl_add_entry(&file, 0, 6000, RD_LITERAL("one"));
    vcl_add_entry(&file, 1, 6000, RD_LITERAL("two"));
    vcl_add_entry(&file, 0, 0, RD_LITERAL("three"));
    file.size--;
    expect_unknown(decode_as("renamed", file));
    expect_error(decode_as("AUDIO.XR1", file), STATUS_PARTIAL, RD_TRUNCATED, "before text 0");
    file.size++;
    set_le16(&file, SECOND_RATE_AT, 0);
    const harness_result *result = decode_as("JILL1.VCL", file);
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "sound 1");
    expect_facts(result, "info.json", "{'sound_count': 1, 'text_count': 1}");
    buffer_free(&file);
}
