#include "shared/codecs/crc.h"
#include "support/kit.h"

enum { WALLS = 3, REVISION = 5, WALLS_AT = 64 };

static buffer record_at(int32_t x, int32_t y, size_t size) {
    buffer out = {0};
    put_le32(&out, (uint32_t)x);
    put_le32(&out, (uint32_t)y);
    put_until(&out, 0, size);
    return out;
}

static buffer start(void) {
    return with_le16(record_at(0, 1024, 16), 12, 512);
}

/* A triangle from (-1024, 512) to (3072, 2560), whose second wall is an opening. */
static buffer wall(size_t index) {
    static const rd_point corners[WALLS] = {{-1024, 512}, {3072, 512}, {-1024, 2560}};
    buffer out = record_at(corners[index].x, corners[index].y, 32);
    set_le16(&out, 8, (index + 1) % WALLS);
    set_le16(&out, 12, index == 1 ? 0 : 0xffff);
    set_le16(&out, 14, 0x8001);
    set_le16(&out, 16, 20 + index);
    set_le16(&out, 26, 3);
    set_le16(&out, 28, 4);
    return out;
}

/* It lies just left of the walls. */
static buffer sprite(void) {
    buffer out = record_at(-1025, 800, 44);
    set_le32(&out, 8, (uint32_t)-70000);
    set_le16(&out, 12, 1);
    set_le16(&out, 14, 7);
    set_le16(&out, 24, 2);
    set_le16(&out, 28, 1536);
    set_le16(&out, 38, 5);
    set_le16(&out, 40, 6);
    return out;
}

static buffer build_map(void) {
    buffer out = joined(BYTES("\7\0\0\0"), start());
    put_le16(&out, 1);
    put_fill(&out, 0, 40);
    put_le16(&out, WALLS);
    for (size_t i = 0; i < WALLS; i++) {
        put_and_free(&out, wall(i));
    }
    put_le16(&out, 1);
    return joined(out, sprite());
}

static void put_under(buffer *out, buffer record, bool is_ciphered, size_t key) {
    for (size_t i = 0; i < record.size && is_ciphered; i++) {
        record.data[i] ^= (uint8_t)(key + i);
    }
    put_and_free(out, record);
}

/* Its sector, its first wall and its sprite have extras. */
static buffer blood_map(unsigned version) {
    bool is_ciphered = version >= 0x700;
    buffer out = BYTES("BLM\x1a");
    put_le16(&out, version);
    buffer header = followed_by(start(), 0, 11);
    put_le32(&header, REVISION);
    put_le16(&header, 1);
    put_le16(&header, WALLS);
    put_le16(&header, 1);
    put_under(&out, header, is_ciphered, 0x4d);
    if (is_ciphered) {
        put_under(&out, with_le16(with_le16(with_le16(filled(0, 128), 64, 56), 68, 24), 72, 60),
                  true, WALLS);
    }
    put_le16(&out, 0);
    put_under(&out, with_le16(filled(0, 40), 38, 1), is_ciphered, 40 * REVISION);
    put_fill(&out, 0xee, 60);
    for (size_t i = 0; i < WALLS; i++) {
        put_under(&out, with_le16(wall(i), 30, i == 0), is_ciphered, 40 * REVISION | 0x4d);
        put_fill(&out, 0xee, i == 0 ? 24 : 0);
    }
    put_under(&out, with_le16(sprite(), 42, 1), is_ciphered, 44 * REVISION | 0x4d);
    put_fill(&out, 0xee, 56);
    put_le32(&out, crc32_add(0, out.data, out.size));
    return out;
}

static void expect_triangle(const harness_result *result, const char *format) {
    expect_ok(result, format);
    expect_facts(result, "info.json",
                 "{'wall_count':3,'sprite_count':1,'start_y':1024,'left':-1024,'top':512}");
    const artifact *plan = expect_picture(result, "level.png", 137, 73, NULL);
    expect_region(plan, 3, 4, 3, 2, (const uint8_t *)"\0\2\2\0\2\0");
    expect_region(plan, 34, 20, 5, 1, (const uint8_t *)"\0\5\5\5\0");
    expect_region(plan, 68, 36, 1, 1, (const uint8_t *)"\1");
}

TEST(every_kind_of_map_gives_the_same_level) {
    expect_triangle(decode_named("NAMELESS", build_map()), "build-map");
    expect_triangle(decode_named("A.MAP", blood_map(0x700)), "blood-map");
    expect_triangle(decode_named("A.MAP", blood_map(0x603)), "blood-map");
}

TEST(the_widest_level_is_scaled_to_fit) {
    buffer file = build_map();
    set_le32(&file, WALLS_AT, 0x80000000);
    set_le32(&file, WALLS_AT + 32, 0x7fffffff);
    expect_picture(decode_named("A.MAP", file), "level.png", 2056, 9, NULL);
}

TEST(damage_to_a_map_is_named) {
    expect_error(decode_named("A.MAP", cut_by(build_map(), 1)), STATUS_PARTIAL, RD_TRUNCATED,
                 "ends");
    expect_unknown(decode_named("NAMELESS", cut_by(build_map(), 1)));
    expect_error(decode_named("A.MAP", with_le16(build_map(), WALLS_AT + 8, 3)), STATUS_PARTIAL,
                 RD_CORRUPT, "does not exist: 1 of 3");
    expect_error(decode_named("A.MAP", with_byte(blood_map(0x700), 60, 0)), STATUS_PARTIAL,
                 RD_CORRUPT, "checksum");
    expect_error(decode_named("A.MAP", with_byte(blood_map(0x603), 22, 9)), STATUS_FAILED,
                 RD_CORRUPT, "sky");
    expect_error(decode_named("A.MAP", blood_map(0x800)), STATUS_FAILED, RD_UNSUPPORTED, "0x800");
}

TEST(maps_know_their_ends) {
    expect_ends_checked((decode_case){.name = "A.MAP", .bytes = build_map()});
    expect_ends_checked((decode_case){.name = "A.MAP", .bytes = blood_map(0x700)});
}

CORPUS(maps) {
    add_file(out, "build-map", "ROOM.MAP", build_map());
    add_file(out, "blood-map", "CRYPT.MAP", blood_map(0x700));
    add_seed(out, "build-map", "seeds/NAMELESS", NULL, build_map());
    add_seed(out, "build-map", "seeds/LOOSE.MAP", NULL, with_le16(build_map(), WALLS_AT + 8, 3));
    add_seed(out, "blood-map", "seeds/PLAIN.MAP", NULL, blood_map(0x603));
    add_seed(out, "blood-map", "seeds/SKY.MAP", NULL, with_byte(blood_map(0x603), 22, 9));
    add_seed(out, "blood-map", "seeds/LATER.MAP", NULL, blood_map(0x800));
}
