/* The archives that are only a table of files: what they have in common, then each one's quirks. */
#include <stdlib.h>

#include "support/kit.h"

static size_t size_before(const member_list *members, size_t index) {
    size_t size = 0;
    for (size_t i = 0; i < index; i++) {
        size += members->at[i].bytes.size;
    }
    return size;
}

static size_t size_of_all(const member_list *members) {
    return size_before(members, members->count);
}

static buffer with_files(buffer out, const member_list *members) {
    for (size_t i = 0; i < members->count; i++) {
        put_bytes(&out, members->at[i].bytes.data, members->at[i].bytes.size);
    }
    return out;
}

static member_list named(const char *first, const char *second, const char *third) {
    member_list members = sample_members();
    members.at[0].name = first;
    members.at[1].name = second;
    members.at[2].name = third;
    return members;
}

/* ---- Encoders ------------------------------------------------------------------------------- */

enum { ZERO_ENDING = 4, NAMELESS_ENDING = 5, BOTH_ENDINGS = 9 };

static buffer westwood_pak_ending(member_list members, size_t ending) {
    size_t body = ending;
    for (size_t i = 0; i < members.count; i++) {
        body += 4 + strlen(members.at[i].name) + 1;
    }
    buffer out = {0};
    for (size_t i = 0; i < members.count; i++) {
        put_le32(&out, body + size_before(&members, i));
        put_bytes(&out, members.at[i].name, strlen(members.at[i].name) + 1);
    }
    put_le32(&out, ending == ZERO_ENDING ? 0 : body + size_of_all(&members));
    put_until(&out, 0, body);
    return with_files(out, &members);
}

static buffer westwood_pak(member_list members) {
    return westwood_pak_ending(members, BOTH_ENDINGS);
}

static buffer westwood_mix(member_list members) {
    buffer out = {0};
    put_le16(&out, members.count);
    put_le32(&out, size_of_all(&members));
    for (size_t i = 0; i < members.count; i++) {
        put_le32(&out, strtoul(members.at[i].name, NULL, 16));
        put_le32(&out, size_before(&members, i));
        put_le32(&out, members.at[i].bytes.size);
    }
    return with_files(out, &members);
}

static buffer descent_hog(member_list members) {
    buffer out = BYTES("DHF");
    for (size_t i = 0; i < members.count; i++) {
        put_text_field(&out, members.at[i].name, 13, 0);
        put_le32(&out, members.at[i].bytes.size);
        put_bytes(&out, members.at[i].bytes.data, members.at[i].bytes.size);
    }
    return out;
}

static buffer lucas_gob(member_list members) {
    buffer out = BYTES("GOB\n");
    put_le32(&out, 8 + size_of_all(&members));
    out = with_files(out, &members);
    put_le32(&out, members.count);
    for (size_t i = 0; i < members.count; i++) {
        put_le32(&out, 8 + size_before(&members, i));
        put_le32(&out, members.at[i].bytes.size);
        put_text_field(&out, members.at[i].name, 13, 0);
    }
    return out;
}

static void put_lfd_row(buffer *out, const named_file *member) {
    put_text_field(out, rd_extension(member->name), 4, ' ');
    put_text_field(out, rd_print("%.*s", rd_stem_length(member->name), member->name).chars, 8, 0);
    put_le32(out, member->bytes.size);
}

static buffer lfd_chain(member_list members) {
    buffer out = {0};
    for (size_t i = 0; i < members.count; i++) {
        put_lfd_row(&out, &members.at[i]);
        put_bytes(&out, members.at[i].bytes.data, members.at[i].bytes.size);
    }
    return out;
}

static buffer lucas_lfd(member_list members) {
    buffer out = BYTES("RMAPresource");
    put_le32(&out, 16 * members.count);
    for (size_t i = 0; i < members.count; i++) {
        put_lfd_row(&out, &members.at[i]);
    }
    return joined(out, lfd_chain(members));
}

static buffer quake_pak(member_list members) {
    buffer out = BYTES("PACK");
    put_le32(&out, 12 + size_of_all(&members));
    put_le32(&out, 64 * members.count);
    out = with_files(out, &members);
    for (size_t i = 0; i < members.count; i++) {
        put_text_field(&out, members.at[i].name, 56, 0);
        put_le32(&out, 12 + size_before(&members, i));
        put_le32(&out, members.at[i].bytes.size);
    }
    return out;
}

static buffer terminal_pod(member_list members) {
    buffer out = {0};
    put_le32(&out, members.count);
    put_text_field(&out, "Hills", 80, 0);
    for (size_t i = 0; i < members.count; i++) {
        put_text_field(&out, members.at[i].name, 32, 0);
        put_le32(&out, members.at[i].bytes.size);
        put_le32(&out, 84 + 40 * members.count + size_before(&members, i));
    }
    return with_files(out, &members);
}

static buffer papyrus_dat(member_list members) {
    buffer out = {0};
    put_le16(&out, members.count);
    for (size_t i = 0; i < members.count; i++) {
        put_le16(&out, 5);
        put_le32(&out, members.at[i].bytes.size);
        put_le32(&out, members.at[i].bytes.size);
        put_text_field(&out, members.at[i].name, 13, 0);
        put_le32(&out, 2 + 27 * members.count + size_before(&members, i));
    }
    return with_files(out, &members);
}

static buffer deathrally_bpa(member_list members) {
    buffer out = {0};
    put_le32(&out, members.count);
    for (size_t i = 0; i < members.count; i++) {
        const char *name = members.at[i].name;
        for (size_t k = 0; k < 13; k++) {
            put_u8(&out, k < strlen(name) ? (uint8_t)name[k] + 117U - 3 * k : 0);
        }
        put_le32(&out, members.at[i].bytes.size);
    }
    put_until(&out, 0, 4 + 255 * 17);
    for (size_t i = 0; i < members.count; i++) {
        bool is_song = rd_name_matches(members.at[i].name, "*.CMF");
        for (size_t k = 0; k < members.at[i].bytes.size; k++) {
            uint8_t byte = members.at[i].bytes.data[k];
            unsigned sum = (uint8_t)(byte + 109U + 17 * k);
            put_u8(&out, is_song ? (sum << 8 | sum) >> k % 7 : byte);
        }
    }
    return out;
}

static buffer ea_bundle(member_list members) {
    buffer out = BYTES("wwww");
    put_le32(&out, members.count);
    for (size_t i = 0; i < members.count; i++) {
        put_le32(&out, 8 + 4 * members.count + size_before(&members, i));
    }
    return with_files(out, &members);
}

/* ---- What they have in common --------------------------------------------------------------- */

typedef struct table_format {
    const char *id, *file_name;
    buffer (*encode)(member_list members);
    const char *names[3];
    void (*check_cuts)(decode_case whole);
    bool knows_end;
} table_format;

#define PLAIN_NAMES \
    { "HILLS.PCX", "STORY.TXT", "TUNE.RAW" }

static const table_format formats[] = {
    {"westwood-pak", "DUNES.PAK", westwood_pak, PLAIN_NAMES, expect_cuts_noticed, true},
    {"westwood-mix",
     "ART.MIX",
     westwood_mix,
     {"9000000A.bin", "FFFFFFFF.bin", "0000002B.bin"},
     expect_cuts_noticed,
     true},
    {"descent-hog", "ART.HOG", descent_hog, PLAIN_NAMES, expect_cuts_survived, false},
    {"lucas-gob", "ART.GOB", lucas_gob, PLAIN_NAMES, expect_cuts_noticed, true},
    {"lucas-lfd",
     "ART.LFD",
     lucas_lfd,
     {"hills.DELT", "thestory.TEXT", "tune.RAW"},
     expect_cuts_noticed,
     false},
    {"quake-pak",
     "PAK0.PAK",
     quake_pak,
     {"gfx/hills.pcx", "story.txt", "sound/a/tune.raw"},
     expect_cuts_noticed,
     true},
    {"terminal-pod", "ART.POD", terminal_pod, PLAIN_NAMES, expect_cuts_noticed, true},
    {"papyrus-dat", "TRACK.DAT", papyrus_dat, PLAIN_NAMES, expect_cuts_noticed, true},
    {"deathrally-bpa",
     "ART.BPA",
     deathrally_bpa,
     {"HILLS.PCX", "STORY.TXT", "TUNE.CMF"},
     expect_cuts_noticed,
     false},
    {"ea-bundle", "ART.CFM", ea_bundle, {NULL}, expect_cuts_survived, false},
    {0}};

static member_list members_of(const table_format *format) {
    return named(format->names[0], format->names[1], format->names[2]);
}

static decode_case case_of(const table_format *format) {
    return (decode_case){.name = format->file_name, .bytes = format->encode(members_of(format))};
}

TEST(members_come_out_under_any_file_name) {
    for (const table_format *format = formats; format->id != NULL; format++) {
        const harness_result *result = decode_named("000.bin", case_of(format).bytes);
        expect_members(result, format->id, members_of(format));
        expect_facts(result, "info.json", "{'entry_count': 3, 'member_count': 3}");
        expect_unread(result, 0, 0);
    }
}

TEST(an_empty_entry_is_counted_but_not_written) {
    for (const table_format *format = formats; format->id != NULL; format++) {
        member_list members = members_of(format);
        members.at[1].bytes.size = 0;
        const harness_result *result = decode_named(format->file_name, format->encode(members));
        expect_ok(result, format->id);
        assert_int_equal(result->artifact_count, 3);
        expect_facts(result, "info.json", "{'entry_count': 3, 'member_count': 2}");
    }
}

TEST(cuts_padding_and_tails) {
    for (const table_format *format = formats; format->id != NULL; format++) {
        format->check_cuts(case_of(format));
        if (format->encode != ea_bundle) {
            expect_padding_ignored(case_of(format));
        }
        if (format->knows_end) {
            expect_tail_unread(case_of(format));
        }
    }
}

/* ---- Quirks --------------------------------------------------------------------------------- */

TEST(a_westwood_table_ends_in_three_ways) {
    static const size_t endings[] = {ZERO_ENDING, NAMELESS_ENDING, BOTH_ENDINGS};
    for (size_t i = 0; i < RD_COUNT(endings); i++) {
        buffer file = westwood_pak_ending(sample_members(), endings[i]);
        expect_members(decode_named("A.PAK", file), "westwood-pak", sample_members());
    }
    expect_unknown(decode_named("A.PAK", westwood_pak_ending(sample_members(), 6)));
}

TEST(westwood_names_are_short_and_printable_and_the_first_has_a_dot) {
    rd_text too_long = rd_print("%065u", 1U);
    expect_unknown(decode_named("A.PAK", westwood_pak(named("A", "B.B", "C.C"))));
    expect_unknown(decode_named("A.PAK", westwood_pak(named("A.A", "B\t", "C.C"))));
    expect_unknown(decode_named("A.PAK", westwood_pak(named("A.A", too_long.chars, "C.C"))));
}

TEST(a_cut_mix_needs_its_name_and_keys_must_rise) {
    member_list members = named("00000001.bin", "00000002.bin", "00000003.bin");
    expect_member_lost(decode_named("a.mix", cut_by(westwood_mix(members), 1)), members, 2,
                       RD_TRUNCATED, "entry 2 (00000003.bin) goes 1 byte past the end");
    expect_unknown(decode_named("A.DAT", cut_by(westwood_mix(members), 1)));
    expect_unknown(decode_named("A.MIX", westwood_mix(named("1", "3", "2"))));
}

TEST(a_cut_hog_keeps_its_whole_entries) {
    expect_member_lost(decode_named("A.HOG", cut_by(descent_hog(sample_members()), 9)),
                       sample_members(), 2, RD_TRUNCATED, "9 bytes past the end");
    expect_ok(decode_named("A.HOG", BYTES("DHF is a kind of file, and this is none")), "dos-text");
}

TEST(an_entry_beyond_the_file_costs_only_itself) {
    buffer file = lucas_gob(sample_members());
    set_le32(&file, file.size - 2 * (size_t)21, UINT32_MAX);
    expect_member_lost(decode_named("A.GOB", file), sample_members(), 1, RD_TRUNCATED, "STORY.TXT");
}

TEST(without_its_table_an_archive_fails) {
    expect_error(decode_named("A.GOB", cut_by(lucas_gob(sample_members()), 1)), STATUS_FAILED,
                 RD_TRUNCATED, "ends");
    expect_error(decode_named("A.PAK", cut_by(quake_pak(sample_members()), 1)), STATUS_FAILED,
                 RD_TRUNCATED, "ends");
}

TEST(a_git_pack_is_no_quake_pak) {
    expect_unknown(decode_named("a.pack", followed_by(BYTES("PACK\0\0\0\2\0\0\0\3"), 0x9C, 99)));
}

TEST(an_lfd_without_a_map_needs_its_name_and_its_end) {
    expect_members(decode_named("a.lfd", lfd_chain(sample_members())), "lucas-lfd",
                   sample_members());
    expect_unknown(decode_named("A.DAT", lfd_chain(sample_members())));
    expect_unknown(decode_named("A.LFD", cut_by(lfd_chain(sample_members()), 1)));
    expect_unknown(decode_named("A.LFD", lfd_chain(named("A.A", "B.b", "C.C"))));
}

TEST(stored_names_are_cleaned_and_twins_are_numbered) {
    buffer file = terminal_pod(named("ART\\VILE[1", "art\\vile]1", "..\\UP~1  "));
    expect_members(decode_named("A.POD", file), "terminal-pod",
                   named("ART/VILE_1", "art/001-vile_1", "_./UP_1"));
}

TEST(every_papyrus_row_has_its_mark) {
    expect_unknown(decode_named("A.DAT", with_byte(papyrus_dat(sample_members()), 2 + 27, 4)));
}

TEST(a_song_is_deciphered_past_the_period_of_its_cipher) {
    member_list song = {1, {{"LONG.CMF", art_tune_bytes(5000, 0)}}};
    expect_members(decode_named("A.BPA", deathrally_bpa(song)), "deathrally-bpa", song);
    buffer_free(&song.at[0].bytes);
}

TEST(a_bpa_has_room_for_255_entries) {
    buffer file = with_le16(deathrally_bpa(sample_members()), 0, 256);
    expect_error(decode_and_free((decode_case){"A.BPA", file, .format = "deathrally-bpa"}),
                 STATUS_FAILED, RD_CORRUPT, "room for 255");
}

TEST(the_offsets_of_a_bundle_never_fall) {
    buffer file = with_le16(ea_bundle(sample_members()), 16, 21);
    expect_unknown(decode((decode_case){.name = "A.CFM", .bytes = file}));
    expect_error(decode_and_free((decode_case){"A.CFM", file, .format = "ea-bundle"}),
                 STATUS_PARTIAL, RD_CORRUPT, "entry 1 starts after the next one");
}

CORPUS(tables) {
    for (const table_format *format = formats; format->id != NULL; format++) {
        add_file(out, format->id, format->file_name, case_of(format).bytes);
    }
    add_seed(out, "westwood-pak", "seeds/ZERO.PAK", NULL,
             westwood_pak_ending(sample_members(), ZERO_ENDING));
    add_seed(out, "lucas-lfd", "seeds/NOMAP.LFD", NULL, lfd_chain(sample_members()));
}
