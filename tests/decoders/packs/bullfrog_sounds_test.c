#include "support/kit.h"

enum { ROW_SIZE = 32, OFFSET_AT = 18, SIZE_AT = 26 };

static buffer sounds_of(member_list members) {
    buffer out = {0};
    for (size_t i = 0; i < members.count; i++) {
        put_bytes(&out, members.at[i].bytes.data, members.at[i].bytes.size);
    }
    return out;
}

static buffer table_of(member_list members) {
    buffer out = filled(0, ROW_SIZE);
    size_t offset = 0;
    for (size_t i = 0; i < members.count; i++) {
        put_text_field(&out, members.at[i].name != NULL ? members.at[i].name : "", OFFSET_AT, 0);
        put_le32(&out, offset);
        put_le32(&out, 0);
        put_le32(&out, members.at[i].bytes.size);
        put_le16(&out, 0);
        offset += members.at[i].bytes.size;
    }
    set_le32(&out, SIZE_AT, offset);
    return out;
}

static member_list nameless(void) {
    member_list members = sample_members();
    for (size_t i = 0; i < members.count; i++) {
        members.at[i].name = NULL;
    }
    return members;
}

static buffer wav(size_t samples) {
    buffer out = BYTES("RIFF");
    put_le32(&out, 36 + samples);
    put_bytes(&out, RD_LITERAL("WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\x08\0data"));
    put_le32(&out, samples);
    return joined(out, art_tune_bytes(samples, 0));
}

static buffer one_file(void) {
    member_list members = {2, {{"SHORT.WAV", wav(100)}, {"LONG.WAV", wav(300)}}};
    buffer out = sounds_of(members);
    size_t table = out.size;
    put_and_free(&out, table_of(members));
    size_t header = out.size;
    put_fill(&out, 0, 234);
    set_le32(&out, header + 50, table);
    set_le32(&out, header + 58, header - table);
    put_le32(&out, header);
    buffer_free(&members.at[0].bytes);
    buffer_free(&members.at[1].bytes);
    return out;
}

static const harness_result *decode_pair(buffer table, buffer sounds) {
    return decode_and_free(
        (decode_case){"SOUND-0.TAB", table, .companions = {{"sound-0.dat", sounds}}});
}

TEST(a_tab_cuts_its_dat_into_sounds) {
    const harness_result *result = decode_pair(table_of(nameless()), sounds_of(nameless()));
    expect_members(result, "bullfrog-sounds", nameless());
    expect_facts(result, "info.json", "{'entry_count': 3, 'member_count': 3}");
    expect_unread(result, 0, 0);
}

TEST(a_tab_may_be_padded) {
    expect_padding_ignored((decode_case){"A.TAB", table_of(nameless()),
                                         .companions = {{"A.DAT", sounds_of(nameless())}}});
}

TEST(a_tab_without_its_last_row_is_cut) {
    expect_error(decode_pair(cut_by(table_of(nameless()), ROW_SIZE), sounds_of(nameless())),
                 STATUS_PARTIAL, RD_TRUNCATED, "the table ends");
}

TEST(a_cut_dat_is_named) {
    expect_member_lost(decode_pair(table_of(nameless()), cut_by(sounds_of(nameless()), 1)),
                       nameless(), 2, RD_TRUNCATED, "its companion");
}

TEST(a_tab_fails_without_its_dat) {
    const harness_result *result = decode_named("SOUND-0.TAB", table_of(nameless()));
    expect_error(result, STATUS_FAILED, RD_MISSING_COMPANION, "SOUND-0.DAT");
    expect_missing(result, "SOUND-0.DAT");
}

TEST(other_tables_are_refused) {
    expect_unknown(decode_named("A.TAB", with_byte(table_of(nameless()), 0, 1)));
    expect_unknown(decode_named("A.TAB", with_le16(table_of(nameless()), SIZE_AT, 1)));
    expect_unknown(decode_named("A.TAB", with_byte(table_of(nameless()), ROW_SIZE + OFFSET_AT, 1)));
}

TEST(a_bank_of_wavs_is_not_taken_for_its_first) {
    const harness_result *result = decode_named("SOUND.DAT", one_file());
    expect_ok(result, "bullfrog-sounds");
    expect_unread(result, 0, 0);
    buffer second = wav(300);
    expect_bytes(result, "files/LONG.WAV", second.data, second.size);
    buffer_free(&second);
}

CORPUS(bullfrog_sounds) {
    add_file(out, "bullfrog-sounds", "sounds/SOUND-0.TAB", table_of(nameless()));
    add_file(out, NULL, "sounds/SOUND-0.DAT", sounds_of(nameless()));
    add_file(out, "bullfrog-sounds", "sounds/SOUND.DAT", one_file());
}
