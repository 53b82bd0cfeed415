#include "support/kit.h"

enum { TICK = 303, FIRST_AT = 64, FILE_SIZE = FIRST_AT + 16 };

static void put_entry(buffer *out, unsigned offset, unsigned priority, const char *name) {
    put_le16(out, offset);
    put_le16(out, priority);
    put_text_field(out, name, 12, 0);
}

/* Sounds of two ticks, of a silent one, and of two. */
static buffer effects(void) {
    buffer out = with_le16(followed_by(BYTES("SND"), 0, 13), 4, FILE_SIZE);
    put_entry(&out, FIRST_AT, 200, "JUMP");
    put_entry(&out, FIRST_AT + 6, 0, "UNUSED");
    put_entry(&out, FIRST_AT + 10, 7, "TWELVELETTER");
    return joined(out, BYTES("\0\x80\0\0\xFF\xFF\0\0\xFF\xFF\0\x08\0\x06\xFF\xFF"));
}

TEST(audible_sounds_keep_their_numbers) {
    const harness_result *result = decode_named("A", effects());
    expect_ok(result, "speaker-sounds");
    buffer samples = followed_by(filled(160, TICK), 128, TICK);
    expect_bytes(result, "sounds/000.wav", samples.data, samples.size);
    buffer_free(&samples);
    expect_no_artifact(result, "sounds/001.wav");
    expect_facts(result, "info.json",
                 "{'sounds': [{'priority': 200}, {'number': 2, 'name': 'TWELVELETTER'}]}");
}

TEST(only_a_whole_file_may_lack_the_last_end_mark) {
    const harness_result *result = decode_named("A", cut_by(effects(), 2));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "ends");
    expect_no_artifact(result, "sounds/002.wav");
    result = decode_named("A", with_le16(cut_by(effects(), 2), 4, FILE_SIZE - 2));
    expect_ok(result, "speaker-sounds");
    expect_artifact(result, "sounds/002.wav");
}

TEST(a_table_needs_room) {
    expect_error(decode_named("A", with_le16(effects(), 16, 31)), STATUS_FAILED, RD_CORRUPT,
                 "inside the table");
}

TEST(the_sounds_end_is_known) {
    expect_ends_checked((decode_case){.name = "SOUNDS.CK1", .bytes = effects()});
}

CORPUS(speaker_sounds) {
    add_file(out, "speaker-sounds", "early/SOUNDS.CK1", effects());
    add_seed(out, "speaker-sounds", "early-seeds/CUT.SND", NULL, cut_by(effects(), 2));
    add_seed(out, "speaker-sounds", "early-seeds/OPEN.SND", NULL,
             with_le16(cut_by(effects(), 2), 4, 0));
    add_seed(out, "speaker-sounds", "early-seeds/TABLE.SND", NULL, with_le16(effects(), 16, 0));
}
