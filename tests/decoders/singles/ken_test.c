#include "support/codecs/lzw_pack.h"
#include "support/kit.h"
#include "support/layouts.h"

enum { SIDE = 64, PIXELS = SIDE * SIDE };

static buffer walls(bool is_packed) {
    static const lzw_style style = {
        .order = LSB_FIRST, .literal_width = 8, .most_width = 13, .early = 1};
    uint8_t rows[PIXELS];
    art_scene(rows, SIDE, SIDE, 0);
    buffer columns = {0};
    put_by_columns(&columns, rows, SIDE, SIDE);
    buffer wall = is_packed ? lzw_pack((rd_span){columns.data, PIXELS}, &style, 0)
                            : copy_of(columns.data, PIXELS);
    buffer_free(&columns);
    buffer out = filled(0, 1);
    put_le16(&out, wall.size);
    put_le16(&out, is_packed);
    return joined(out, wall);
}

static buffer sounds(void) {
    return joined(BYTES("\2\0\x0E\0\0\0\3\0\x11\0\0\0\x40\0abc"), art_tune_bytes(64, 0));
}

/* One track, which plays a note for a second. */
static buffer song(void) {
    buffer out = joined(filled(0, 16), filled(16, 16));
    put_until(&out, 1, 33);
    put_until(&out, 0, 64);
    put_until(&out, 63, 80);
    return joined(out, BYTES("\2\0\x58\0\0\0\x18\0\x0F\0"));
}

static buffer songs(void) {
    return joined(BYTES("\1\0TUNE\0\0\0\0\x0E\0\0\0"), song());
}

TEST(walls_are_turned_and_shaded) {
    uint8_t pixels[PIXELS];
    art_scene(pixels, SIDE, SIDE, 0);
    for (int is_packed = 0; is_packed <= 1; is_packed++) {
        const harness_result *result = decode_named("walls.kzp", walls(is_packed));
        expect_ok(result, "ken-walls");
        const artifact *wall = expect_picture(result, "walls/000.png", SIDE, SIDE, pixels);
        assert_int_equal(wall->palette.colors[15].blue, 239);
        assert_int_equal(wall->palette.colors[255].alpha, 0);
    }
}

TEST(walls_must_add_up_to_the_file) {
    expect_error(decode_named("WALLS.KZP", cut_by(walls(true), 1)), STATUS_FAILED, RD_UNSUPPORTED,
                 "cut short");
    expect_padding_ignored((decode_case){.name = "WALLS.KZP", .bytes = walls(true)});
}

TEST(sounds_come_out) {
    const harness_result *result = decode_named("SOUNDS.KZP", sounds());
    expect_ok(result, "ken-sounds");
    expect_bytes(result, "sounds/000.wav", RD_LITERAL("abc"));
    expect_ends_checked((decode_case){.name = "SOUNDS.KZP", .bytes = sounds()});
}

TEST(songs_are_members_that_need_their_instruments) {
    const harness_result *result = decode_named("SONGS.KZP", songs());
    expect_ok(result, "ken-songs");
    expect_bytes(result, "files/TUNE.KSM", NULL, 90);
    expect_error(decode_named("TUNE.KSM", song()), STATUS_FAILED, RD_MISSING_COMPANION,
                 "insts.dat");
}

CORPUS(ken) {
    add_file(out, "ken-walls", "ken/WALLS.KZP", walls(true));
    add_file(out, "ken-sounds", "ken/SOUNDS.KZP", sounds());
    add_file(out, "ken-songs", "ken/SONGS.KZP", songs());
    add_file(out, NULL, "ken/INSTS.DAT", filled(0, 33)); /* one silent instrument */
    add_seed(out, "ken-walls", "plain/WALLS.KZP", NULL, walls(false));
    add_seed(out, "ken-walls", "cut/WALLS.KZP", NULL, cut_by(walls(true), 1));
    add_seed(out, "ken-walls", "bad/WALLS.KZP", NULL, with_le16(walls(true), 6, 0xFFFF));
    add_seed(out, "ken-sounds", "cut/SOUNDS.KZP", NULL, cut_by(sounds(), 1));
}
