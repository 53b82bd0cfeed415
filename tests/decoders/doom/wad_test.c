#include "support/kit.h"

/* ---- Encoders ------------------------------------------------------------------------------- */

enum { HOLE = -1, NONE = 0xffff };

typedef struct wad {
    buffer lumps, rows;
} wad;

static void add(wad *file, const char *name, buffer bytes) {
    put_le32(&file->rows, 12 + file->lumps.size);
    put_le32(&file->rows, bytes.size);
    put_text_field(&file->rows, name, 8, 0);
    put_and_free(&file->lumps, bytes);
}

static void mark(wad *file, const char *name) {
    add(file, name, (buffer){0});
}

static buffer finish(wad file, const char *magic) {
    buffer out = copy_of(magic, 4);
    put_le32(&out, file.rows.size / 16);
    put_le32(&out, 12 + file.lumps.size);
    return joined(joined(out, file.lumps), file.rows);
}

static buffer words_of(const int *values, size_t count) {
    buffer out = {0};
    for (size_t i = 0; i < count; i++) {
        put_le16(&out, (uint16_t)values[i]);
    }
    return out;
}

#define WORDS(...) words_of((const int[]){__VA_ARGS__}, RD_COUNT(((const int[]){__VA_ARGS__})))

static buffer name_field(const char *name) {
    buffer out = {0};
    put_text_field(&out, name, 8, 0);
    return out;
}

/* Pixels that equal `key` are left out. The origin is the middle of the bottom edge. */
static buffer patch(buffer pixels, int width, int height, int key) {
    buffer out = WORDS(width, height, width / 2, height);
    put_fill(&out, 0, 4 * (size_t)width);
    for (int x = 0; x < width; x++) {
        set_le32(&out, 8 + 4 * (size_t)x, out.size);
        for (int y = 0, end = 0; y < height; y = ++end) {
            while (end < height && pixels.data[end * width + x] != key) {
                end++;
            }
            if (end > y) {
                put_le24(&out, (uint32_t)(y | (end - y) << 8));
                for (int row = y; row < end; row++) {
                    put_u8(&out, pixels.data[row * width + x]);
                }
                put_u8(&out, 0);
            }
        }
        put_u8(&out, 0xff);
    }
    buffer_free(&pixels);
    return out;
}

static buffer square(void) {
    return patch(BYTES("abcd"), 2, 2, HOLE);
}

static buffer sound(int rate, int count) {
    return joined(WORDS(3, rate, count, 0), art_tune_bytes(200, 0));
}

/* A texture of two parts, with the numbers 0 and `second`. */
static buffer texture(const char *name, int side, int second, bool is_strife) {
    buffer out = joined(name_field(name), WORDS(0, 0, side, side));
    return joined(out, is_strife ? WORDS(2, -1, -1, 0, 2, 1, second)
                                 : WORDS(0, 0, 2, -1, -1, 0, 0, 0, 2, 1, second, 0, 0));
}

static buffer texture_list(buffer first, buffer second) {
    buffer header = WORDS(2, 0, 12, 0, 12 + (int)first.size, 0);
    return joined(joined(header, first), second);
}

static buffer side_of(int sector) {
    return joined(filled(0, 28), WORDS(sector));
}

/* A triangle from (-64, -32) to (192, 96). One thing lies outside it. */
static void add_level(wad *file, const char *name, bool is_hexen, int last_vertex) {
    mark(file, name);
    add(file, "THINGS",
        is_hexen ? WORDS(7, 0, 64, -8, 90, 1, 2, 0x0150, 0x0302, 0x0504)
                 : WORDS(0, 64, 90, 1, 7, 100, 80, -45, 3001, 12, -70, 100, 0, 9, 0));
    add(file, "LINEDEFS",
        is_hexen ? WORDS(0, 1, 1, 0x0900, 0, 0, 0, NONE, 1, 2, 4, 0x010c, 0x0302, 0x0504, 0, 1)
                 : WORDS(0, 1, 1, 0, 0, 0, NONE, 1, 2, 4, 0, 0, 0, 1, 2, last_vertex, 0, 11, 5, 9,
                         NONE));
    add(file, "SIDEDEFS", joined(side_of(0), side_of(1)));
    add(file, "VERTEXES", WORDS(-64, 96, 192, 96, -64, -32, 999, 999));
    add(file, "SECTORS", filled(0, 52));
    if (is_hexen) {
        add(file, "BEHAVIOR", BYTES("ACS"));
    }
}

static buffer level_wad(int last_vertex) {
    wad file = {0};
    add_level(&file, "MAP01", false, last_vertex);
    return finish(file, "PWAD");
}

static buffer iwad(void) {
    wad file = {0};
    add(&file, "PLAYPAL", art_palette_rgb());
    add_level(&file, "MAP01", false, 0);
    add_level(&file, "MAP02", true, 0);
    add(&file, "PNAMES", joined(WORDS(2, 0), joined(name_field("square"), name_field("BRICK"))));
    add(&file, "TEXTURE1", texture_list(texture("A", 3, 0, false), texture("WALL", 16, 1, false)));
    add(&file, "DSTUNE", sound(11025, 200));
    add(&file, "STORY", art_story());
    mark(&file, "S_START");
    add(&file, "BUG\\1", patch(art_sprite_bytes(16, 16, 0, 0), 16, 16, 0));
    mark(&file, "S_END");
    mark(&file, "P1_START");
    add(&file, "SQUARE", square());
    add(&file, "BRICK", patch(art_tiles_bytes(16, 16, 1), 16, 16, HOLE));
    mark(&file, "P1_END");
    mark(&file, "FF_START");
    add(&file, "SQUARE", art_scene_bytes(64, 64, 0));
    mark(&file, "F_END");
    return finish(file, "IWAD");
}

static buffer pwad(void) {
    wad file = {0};
    add(&file, "TITLE", square());
    add(&file, "TEXTURE2", texture_list(texture("A", 3, 0, true), texture("B", 3, 2, true)));
    return finish(file, "PWAD");
}

static buffer lone(const char *name, buffer bytes) {
    wad file = {0};
    add(&file, name, bytes);
    return finish(file, "PWAD");
}

static buffer tall_patch(void) {
    return joined(WORDS(1, 258, 0, 0, 12, 0), BYTES("\xfe\1\0a\0\2\3\0bcd\0\xff"));
}

static buffer patch_of_every_index(void) {
    buffer pixels = {0};
    for (unsigned i = 0; i < 256; i++) {
        put_u8(&pixels, i);
    }
    /* Its header states a row more than its posts fill. */
    return with_le16(patch(pixels, 16, 16, HOLE), 2, 17);
}

static buffer rott_wad(void) {
    wad file = {0};
    mark(&file, "WALLSTRT");
    add(&file, "WALL1", with_byte(filled(1, 4096), 1, 9));
    mark(&file, "UPDNSTRT");
    add(&file, "PAL", art_palette_rgb());
    add(&file, "AP_PAL", filled(7, 768));
    add(&file, "AP_WRLD", joined(WORDS(2, 2, 0, 0), BYTES("acbd")));
    add(&file, "PLANES", BYTES("\1\2aebfcgd\xff\0\0"));
    add(&file, "GUARD", joined(WORDS(64, 1, 3, -5, -6, 12), BYTES("\1\1a\0\1b\xff")));
    add(&file, "WINDOW", joined(WORDS(64, 1, 3, 0, 0, 9, 14), BYTES("\0\2\xfe\2\1a\xff")));
    add(&file, "NOTE", BYTES("abc"));
    return finish(file, "IWAD");
}

static buffer oddities(void) {
    wad file = {0};
    add(&file, "TALL", tall_patch());
    add(&file, "ALL", patch_of_every_index());
    add(&file, "CUT", cut_by(square(), 1));
    add(&file, "DSLONG", sound(11025, 300));
    add(&file, "LONG", sound(11025, 300));
    add(&file, "DSSLOW", sound(3999, 200));
    add(&file, "E2PAL", filled(7, 768));
    add(&file, "E2END", square());
    add_level(&file, "MAP01", false, 0);
    add(&file, "LEAFS", BYTES("x"));
    mark(&file, "F_START");
    add(&file, "ODD", square());
    mark(&file, "F_END");
    mark(&file, "SS_START");
    add(&file, "DSNOT", sound(11025, 200));
    return finish(file, "PWAD");
}

static buffer screens(void) {
    wad file = {0};
    add(&file, "TITLE", filled(0xff, 64000));
    add(&file, "AUTOPAGE", filled(0xff, 50560));
    return finish(file, "PWAD");
}

static buffer bad_textures(void) {
    return lone("TEXTURE1",
                texture_list(texture("A", 0, 0, false), cut_by(texture("B", 3, 0, false), 1)));
}

/* ---- Tests ---------------------------------------------------------------------------------- */

#define PIXELS(text) ((const uint8_t *)(text))
#define TEXTURE_A \
    PIXELS("d\xff\xff\xff\xff" \
           "a\xff\xff" \
           "c")

TEST(a_game_gives_its_pictures_and_sounds) {
    const harness_result *result = decode_named("GAME.WAD", iwad());
    expect_ok(result, "doom-wad");
    expect_picture(result, "patches/SQUARE.png", 2, 2, PIXELS("abcd"));
    expect_picture(result, "flats/026-SQUARE.png", 64, 64, NULL);
    expect_picture(result, "sprites/BUG_1.png", 16, 16, NULL);
    expect_picture(result, "textures/A.png", 3, 3, TEXTURE_A);
    buffer tune = art_tune_bytes(200, 0);
    expect_bytes(result, "sounds/DSTUNE.wav", tune.data, tune.size);
    buffer_free(&tune);
    expect_facts(result, "info.json",
                 "{'palette_source':'own','picture_count':4,'texture_count':2,'sound_count':1,"
                 "'offsets':[{'picture':'sprites/BUG_1.png','left':8,'top':16},{},{}],"
                 "'levels':[{'name':'MAP01','layout':'doom','left':-64,'top':96,'sector_count':2},"
                 "{'layout':'hexen','line_count':2,'thing_count':1}]}");
}

TEST(a_plan_has_its_inks) {
    const artifact *plan =
        expect_picture(decode_named("A.WAD", level_wad(0)), "levels/MAP01.png", 73, 41, NULL);
    expect_region(plan, 3, 4, 3, 2, PIXELS("\0\3\2\0\3\0"));
    expect_region(plan, 18, 12, 5, 1, PIXELS("\0\5\5\5\0"));
    expect_region(plan, 45, 8, 1, 1, PIXELS("\4"));
    expect_region(plan, 36, 20, 1, 1, PIXELS("\1"));
    expect_no_artifact(
        decode_and_free((decode_case){.name = "A.WAD", .bytes = level_wad(0), .no_render = true}),
        "levels/MAP01.png");
}

TEST(a_pwad_borrows_palette_and_patches) {
    const harness_result *result = decode_and_free(
        (decode_case){.name = "A.WAD",
                      .bytes = pwad(),
                      .companions = {{"DOOM2.WAD", BYTES("not a WAD")}, {"heretic.wad", iwad()}}});
    expect_picture(result, "textures/A.png", 3, 3, TEXTURE_A);
    expect_facts(result, "info.json", "{'palette_source':'iwad','texture_count':1}");

    result = decode_named("A.WAD", pwad());
    expect_ok(result, "doom-wad");
    expect_missing(result, "DOOM2.WAD");
    expect_facts(result, "info.json", "{'palette_source':'grey','texture_count':0}");
}

static const harness_result *decode_beside_other(const char *options, buffer other) {
    return decode_and_free((decode_case){
        .name = "A.WAD", .bytes = pwad(), .options = options, .companions = {{"OTHER", other}}});
}

TEST(the_user_names_the_iwad_or_the_palette) {
    expect_facts(decode_beside_other("iwad=OTHER", iwad()), "info.json",
                 "{'palette_source':'iwad','texture_count':1}");
    expect_facts(decode_beside_other("palette=OTHER", art_palette_bytes()), "info.json",
                 "{'palette_source':'option'}");
    expect_error(decode_beside_other("iwad=OTHER", pwad()), STATUS_FAILED, RD_BAD_OPTION,
                 "no WAD with a palette");
    expect_error(decode_beside_other("iwad=ABSENT", pwad()), STATUS_FAILED, RD_BAD_OPTION,
                 "no file");
}

TEST(odd_lumps_are_no_damage) {
    const harness_result *result = decode_named("A.WAD", oddities());
    expect_ok(result, "doom-wad");
    expect_region(expect_picture(result, "graphics/TALL.png", 1, 258, NULL), 0, 254, 1, 4,
                  PIXELS("a\xff"
                         "bc"));
    expect_bytes(result, "graphics/ALL.png", NULL, 16 * 17 * 4);
    expect_bytes(result, "sounds/DSLONG.wav", NULL, 200);
    expect_facts(result, "info.json", "{'picture_count':3,'sound_count':1,'levels':[]}");
}

TEST(heretic_has_raw_screens) {
    const harness_result *result = decode_named("A.WAD", screens());
    expect_picture(result, "graphics/TITLE.png", 320, 200, NULL);
    expect_picture(result, "graphics/AUTOPAGE.png", 320, 158, NULL);
}

TEST(rise_of_the_triad_has_its_own_pictures) {
    const harness_result *result = decode_named("A.WAD", rott_wad());
    expect_region(expect_picture(result, "walls/WALL1.png", 64, 64, NULL), 0, 0, 2, 2,
                  PIXELS("\1\1\x09\1"));
    expect_picture(result, "graphics/AP_WRLD.png", 2, 2, PIXELS("abcd"));
    expect_picture(result, "graphics/PLANES.png", 4, 2, PIXELS("abcdefg\xff"));
    expect_picture(result, "sprites/GUARD.png", 1, 3, PIXELS("ba\xff"));
    expect_picture(result, "sprites/WINDOW.png", 1, 3,
                   PIXELS("\xff\xff"
                          "a"));
}

static const harness_result *decode_rott_walls_beside(const char *name) {
    wad walls = {0};
    mark(&walls, "WALLSTRT");
    add(&walls, "WALL1", filled(1, 4096));
    mark(&walls, "UPDNSTRT");
    return decode_and_free((decode_case){
        .name = "A.WAD", .bytes = finish(walls, "PWAD"), .companions = {{name, rott_wad()}}});
}

TEST(rise_of_the_triad_borrows_the_palette_of_the_wad_that_it_misses) {
    const harness_result *alone = decode_rott_walls_beside("OTHER.WAD");
    expect_facts(alone, "info.json", "{'palette_source':'grey'}");
    assert_string_equal((const char *)alone->missing.data, "DARKWAR.WAD");
    expect_facts(decode_rott_walls_beside("DARKWAR.WAD"), "info.json", "{'palette_source':'iwad'}");
}

TEST(damage_costs_only_its_part) {
    const harness_result *result = decode_named("A.WAD", level_wad(4));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "vertex that does not exist: 1 of 3");
    expect_facts(result, "info.json", "{'levels':[{'line_count':2}]}");
    expect_error(decode_named("A.WAD", bad_textures()), STATUS_PARTIAL, RD_CORRUPT, "a side");
    expect_error(decode_named("A.WAD", lone("TEXTURE1", WORDS(9, 0))), STATUS_PARTIAL, RD_CORRUPT,
                 "too short");
    expect_error(decode_named("A.WAD", cut_by(iwad(), 20)), STATUS_PARTIAL, RD_TRUNCATED, "ends");
    expect_error(decode_named("A.WAD", cut_to(iwad(), 99)), STATUS_FAILED, RD_TRUNCATED, "ends");
}

TEST(a_wad_knows_its_end) {
    expect_ends_checked((decode_case){.name = "A.WAD", .bytes = lone("TITLE", square())});
}

static void add_wad_seed(corpus *out, const char *name, const char *options, buffer bytes) {
    add_seed(out, "doom-wad", rd_print("seeds/%s", name).chars, options, bytes);
}

CORPUS(wad) {
    add_file(out, "doom-wad", "DOOM2.WAD", iwad());
    add_file(out, "doom-wad", "ADDON.WAD", pwad());
    add_file(out, "doom-wad", "TRIAD.WAD", rott_wad());
    add_seed(out, "doom-wad", "NAMED.WAD", "iwad=DOOM2.WAD", pwad());
    add_wad_seed(out, "ABSENT.WAD", "iwad=NONE.WAD", pwad());
    add_wad_seed(out, "WRONG.WAD", "iwad=ALONE.WAD", pwad());
    add_wad_seed(out, "COLORED.WAD", "palette=NONE.PAL", pwad());
    add_wad_seed(out, "ALONE.WAD", NULL, pwad());
    add_wad_seed(out, "ODD.WAD", NULL, oddities());
    add_wad_seed(out, "SCREENS.WAD", NULL, screens());
    add_wad_seed(out, "VERTEX.WAD", NULL, level_wad(4));
    add_wad_seed(out, "RECORDS.WAD", NULL, bad_textures());
    add_wad_seed(out, "COUNT.WAD", NULL, lone("TEXTURE1", WORDS(9, 0)));
    add_wad_seed(out, "CUT.WAD", NULL, cut_by(pwad(), 20));
}
