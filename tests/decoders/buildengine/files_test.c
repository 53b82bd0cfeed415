/* The containers, the tiles and the palette. */
#include "support/kit.h"

static buffer grp(member_list members) {
    buffer out = BYTES("KenSilverman");
    put_le32(&out, members.count);
    for (size_t i = 0; i < members.count; i++) {
        put_text_field(&out, members.at[i].name, 12, 0);
        put_le32(&out, members.at[i].bytes.size);
    }
    for (size_t i = 0; i < members.count; i++) {
        put_bytes(&out, members.at[i].bytes.data, members.at[i].bytes.size);
    }
    return out;
}

/* Every other entry is ciphered. */
static buffer rff(member_list members, unsigned version) {
    buffer out = followed_by(BYTES("RFF\x1a"), 0, 28);
    buffer rows = {0};
    for (size_t i = 0; i < members.count; i++) {
        named_file member = members.at[i];
        put_fill(&rows, 0, 16);
        put_le32(&rows, out.size);
        put_le32(&rows, member.bytes.size);
        put_fill(&rows, 0, 8);
        put_u8(&rows, i % 2 == 0 ? 16 : 0);
        put_text_field(&rows, rd_extension(member.name), 3, 0);
        put_text_field(&rows, rd_print("%.*s", rd_stem_length(member.name), member.name).chars, 12,
                       0);
        for (size_t at = 0; at < member.bytes.size; at++) {
            put_u8(&out, member.bytes.data[at] ^ (i % 2 == 0 && at < 256 ? at / 2 : 0));
        }
    }
    set_le16(&out, 4, version);
    set_le32(&out, 8, out.size);
    set_le32(&out, 12, members.count);
    for (size_t at = 0; at < rows.size && version != 0x200; at++) {
        rows.data[at] ^= (uint8_t)(out.size + (at + (version == 0x300)) / 2);
    }
    return joined(out, rows);
}

/* Tiles 5 to 7: one of 3 by 2 that is animated, an empty one, and the creature. */
static buffer tiles(void) {
    buffer out = BYTES("\1\0\0\0"
                       "\0\0\0\0\5\0\0\0\7\0\0\0"
                       "\3\0\0\0\x10\0"
                       "\2\0\0\0\x10\0"
                       "\x82\xfe\3\4\0\0\0\0\0\0\0\0"
                       "adbecf");
    buffer sprite = art_sprite_bytes(16, 16, 0, 255);
    for (size_t i = 0; i < sprite.size; i++) {
        put_u8(&out, sprite.data[i % 16 * 16 + i / 16]);
    }
    buffer_free(&sprite);
    return out;
}

static buffer palette_file(void) {
    return followed_by(joined(art_palette_bytes(), BYTES("\1\0")), 0, 256 + 65536);
}

TEST(a_group_gives_its_members) {
    expect_members(decode_named("STUFF.DAT", grp(sample_members())), "build-grp", sample_members());
    expect_member_lost(decode_named("A.GRP", cut_by(grp(sample_members()), 1)), sample_members(), 2,
                       RD_TRUNCATED, "past the end");
    expect_tail_unread((decode_case){.name = "A.GRP", .bytes = grp(sample_members())});
}

TEST(each_version_of_rff_is_deciphered) {
    static const unsigned versions[] = {0x200, 0x300, 0x301};
    member_list members = sample_members();
    members.at[1].name = "STORY";
    for (size_t i = 0; i < RD_COUNT(versions); i++) {
        expect_members(decode_named("A.RFF", rff(members, versions[i])), "blood-rff", members);
    }
    expect_error(decode_named("A.RFF", rff(members, 0x400)), STATUS_FAILED, RD_UNSUPPORTED,
                 "0x400");
    expect_member_lost(decode_named("A.RFF", cut_by(rff(members, 0x301), 1)), members, 2,
                       RD_TRUNCATED, "ends");
}

TEST(tiles_run_down_columns) {
    const harness_result *result = decode_named("NAMELESS", tiles());
    expect_ok(result, "build-art");
    expect_missing(result, "PALETTE.DAT");
    expect_picture(result, "tiles/0005.png", 3, 2, (const uint8_t *)"abcdef");
    expect_facts(result, "info.json",
                 "{'tile_count':2,'palette_source':'grey','tiles':[{'x_offset':-2,'y_offset':3,"
                 "'frames':2,'animation':'forward','speed':4},{'number':7}]}");
}

static void expect_palette_source(named_file companion, const char *options, const char *source) {
    decode_case input = {
        .name = "A.ART", .bytes = tiles(), .options = options, .companions = {companion}};
    expect_facts(decode_and_free(input), "info.json", "{'palette_source':'%s'}", source);
}

TEST(tiles_find_their_palette) {
    expect_palette_source((named_file){"palette.dat", art_palette_bytes()}, NULL, "PALETTE.DAT");
    expect_palette_source((named_file){"PALETTE.DAT", art_palette_rgb()}, NULL, "grey");
    expect_palette_source((named_file){"BLOOD.PAL", art_palette_rgb()}, NULL, "BLOOD.RFF");
    expect_palette_source((named_file){"MINE", art_palette_rgb()}, "palette=MINE", "option");
}

TEST(cut_tiles_are_known_only_by_their_name) {
    expect_error(decode_named("A.ART", cut_by(tiles(), 1)), STATUS_PARTIAL, RD_TRUNCATED, "ends");
    expect_unknown(decode_named("NAMELESS", cut_by(tiles(), 1)));
    expect_unknown(decode_named("A.ART", with_le16(tiles(), 16, 0xffff)));
    expect_ends_checked((decode_case){.name = "A.ART", .bytes = tiles()});
}

TEST(a_palette_has_either_size) {
    expect_facts(decode_named("A", palette_file()), "info.json", "{'shade_count':1}");
    const harness_result *result = decode_named("A", followed_by(palette_file(), 7, 8192));
    expect_ok(result, "build-palette");
    expect_unread(result, 0, 0);
}

CORPUS(files) {
    add_file(out, "build-grp", "ART.GRP", grp(sample_members()));
    add_file(out, "blood-rff", "ART.RFF", rff(sample_members(), 0x301));
    add_file(out, "build-art", "TILES000.ART", tiles());
    add_file(out, "build-palette", "PALETTE.DAT", palette_file());
    add_seed(out, "blood-rff", "seeds/PLAIN.RFF", NULL, rff(sample_members(), 0x200));
    add_seed(out, "blood-rff", "seeds/EARLY.RFF", NULL, rff(sample_members(), 0x300));
    add_seed(out, "blood-rff", "seeds/LATER.RFF", NULL, rff(sample_members(), 0x400));
    add_seed(out, "build-art", "seeds/CUT.ART", NULL, cut_by(tiles(), 260));
    add_seed(out, "build-art", "seeds/COLORED.ART", "palette=NONE.PAL", tiles());
    add_seed(out, "build-art", "seeds/blood/TILES000.ART", NULL, tiles());
    add_seed(out, NULL, "seeds/blood/BLOOD.PAL", NULL, art_palette_rgb());
}
