#include "support/corpus.h"

#include "encoders/skyroads/encode.h"
#include "support/art.h"
#include "support/variants.h"

enum { WIDTH = SKYROADS_SCREEN_WIDTH, HEIGHT = SKYROADS_SCREEN_HEIGHT, SPRITE_SIDE = 24 };

/* Places in the small files below. */
enum { FIRST_PICTURE = 5 + 5 * 4, ANIM_FIRST_PATCH = 6 + 5 + 5 * UINT8_MAX + 2, ROAD_TABLE = 8 };

static void put_sprite(buffer *out, uint32_t x, uint32_t y, unsigned variant) {
    uint8_t pixels[SPRITE_SIDE * SPRITE_SIDE];
    art_sprite(pixels, SPRITE_SIDE, SPRITE_SIDE, variant, 0);
    skyroads_put_picture(out, (skyroads_area){x, y, SPRITE_SIDE, SPRITE_SIDE}, pixels);
}

static buffer intro(void) {
    uint8_t pixels[WIDTH * HEIGHT];
    art_scene(pixels, WIDTH, HEIGHT, 0);
    buffer out = {0};
    skyroads_put_colors(&out, UINT8_MAX);
    skyroads_put_picture(&out, (skyroads_area){0, 0, WIDTH, HEIGHT}, pixels);
    skyroads_put_colors(&out, 16);
    skyroads_put_colors(&out, 160);
    put_sprite(&out, 148, 120, 1);
    put_sprite(&out, 0, 120, 2);
    return out;
}

static buffer small_image(void) {
    buffer out = {0};
    skyroads_put_colors(&out, 4);
    put_sprite(&out, 0, 0, 3);
    put_sprite(&out, 30, 0, 4);
    return out;
}

/* The sun crosses the sky, and rests in the last frame. */
static buffer animation(unsigned frame_count) {
    enum { BAND_TOP = 38, BAND_HEIGHT = 44 };
    uint8_t pixels[WIDTH * HEIGHT];
    buffer out = {0};
    skyroads_put_anim_header(&out, frame_count);
    for (unsigned frame = 0; frame + 1 < frame_count; frame++) {
        art_scene(pixels, WIDTH, HEIGHT, frame);
        put_le16(&out, 1);
        skyroads_put_picture(&out, (skyroads_area){0, BAND_TOP, WIDTH, BAND_HEIGHT},
                             pixels + BAND_TOP * WIDTH);
    }
    put_le16(&out, 0);
    return out;
}

/* A winding track with gaps, blocks along its edges and a tunnel now and then. */
static void put_cell(buffer *cells, unsigned lane, unsigned row, unsigned variant) {
    static const unsigned middles[] = {3, 3, 2, 1, 2, 3, 4, 5, 4};
    unsigned middle = middles[(row / 3 + 4 * variant) % RD_COUNT(middles)];
    unsigned aside = lane > middle ? lane - middle : middle - lane;
    unsigned floor = aside > 2 || row % 13 == 12 ? 0 : 6 + 2 * variant + (row + lane) % 2;
    unsigned shape = aside == 0 && row % 13 / 3 == 2 ? ROAD_TUNNEL : 0;
    if (floor != 0 && aside == 2 && row % 2 == 0) {
        shape = row % 4 == 0 ? ROAD_HIGH_BLOCK : ROAD_LOW_BLOCK;
    }
    put_u8(cells, (shape == ROAD_HIGH_BLOCK ? 2U : 0) << 4 | floor);
    put_u8(cells, shape);
}

static buffer roads(unsigned rows) {
    buffer cells = {0};
    for (unsigned i = 0; i < 2 * rows * ROAD_LANES; i++) {
        put_cell(&cells, i % ROAD_LANES, i / ROAD_LANES % rows, i / ROAD_LANES / rows);
    }
    size_t size = cells.size / 2;
    const rd_span both[] = {{cells.data, size}, {cells.data + size, size}};
    buffer out = skyroads_encode_roads(both, RD_COUNT(both));
    buffer_free(&cells);
    return out;
}

static buffer effects(size_t size) {
    static const uint8_t time_constants[SKYROADS_EFFECTS] = {6, 131, 131, 131, 165};
    uint8_t bytes[SKYROADS_EFFECTS][1024];
    rd_span spans[SKYROADS_EFFECTS];
    for (unsigned i = 0; i < SKYROADS_EFFECTS; i++) {
        bytes[i][0] = time_constants[i];
        art_tune(bytes[i] + 1, size - 1, i);
        spans[i] = (rd_span){bytes[i], size};
    }
    return skyroads_encode_effects(spans);
}

static buffer bare_sound(size_t size) {
    buffer out = {0};
    put_fill(&out, 0, size);
    art_tune(out.data, size, 0);
    return out;
}

/* These files are only unpacked, so any bytes will do. */
static buffer packed_tunes(buffer (*encode)(const rd_span *, size_t), size_t count) {
    uint8_t bytes[600];
    art_tune(bytes, sizeof bytes, 0);
    const rd_span blocks[] = {{bytes, 200}, {bytes + 200, 400}, {NULL, 0}};
    return encode(blocks, count);
}

static buffer trekdat(void) {
    return packed_tunes(skyroads_encode_trekdat, 2);
}

static buffer muzax(void) {
    return packed_tunes(skyroads_encode_muzax, 3);
}

static void add_image_seeds(corpus *out) {
    const char *format = "skyroads-image";
    enum { HEIGHT_AT = FIRST_PICTURE + 6, WIDTH_AT = HEIGHT_AT + 2, BLOCK_AT = WIDTH_AT + 2 };
    add_seed(out, format, "seeds/PADDED.LZS", NULL, followed_by(small_image(), 0x1A, 5));
    add_seed(out, format, "seeds/OVERLONG.LZS", NULL, followed_by(small_image(), 'x', 5));
    add_seed(out, format, "seeds/CUT.LZS", NULL, cut_by(small_image(), 3));
    add_seed(out, format, "seeds/CUTCMAP.LZS", NULL, cut_to(small_image(), 9));
    add_seed(out, format, "seeds/cut-cmap.bin", NULL, cut_to(small_image(), 9));
    add_seed(out, format, "seeds/NOPICT.LZS", NULL, with_byte(small_image(), FIRST_PICTURE, 'Q'));
    add_seed(out, format, "seeds/BRIGHT.LZS", NULL, with_byte(small_image(), 5, 64));
    add_seed(out, format, "seeds/FLAT.LZS", NULL, with_le16(small_image(), HEIGHT_AT, 0));
    add_seed(out, format, "seeds/THIN.LZS", NULL, with_le16(small_image(), WIDTH_AT, 0));
    add_seed(out, format, "seeds/WIDE.LZS", NULL, with_le16(small_image(), WIDTH_AT, 321));
    for (unsigned field = 0; field < LZS_HEADER_SIZE; field++) {
        add_seed(out, format, rd_print("seeds/WIDTH%u.LZS", field).chars, NULL,
                 with_byte(small_image(), BLOCK_AT + field, 17));
    }
    add_seed(out, format, "seeds/BACK.LZS", NULL, with_byte(small_image(), BLOCK_AT + 3, 0));
}

static void add_anim_seeds(corpus *out) {
    const char *format = "skyroads-anim";
    enum { PLACE_AT = ANIM_FIRST_PATCH + 4 };
    add_seed(out, format, "seeds/ANIM.LZS", NULL, followed_by(animation(2), 'x', 1));
    add_seed(out, format, "seeds/ANIMCUT.LZS", NULL, cut_by(animation(3), 9));
    add_seed(out, format, "seeds/ANIMCMAP.LZS", NULL, cut_to(animation(1), 20));
    add_seed(out, format, "seeds/ANIMNONE.LZS", NULL, with_le16(animation(1), 4, 0));
    add_seed(out, format, "seeds/ANIMSIDE.LZS", NULL, with_le16(animation(2), PLACE_AT, 1));
    add_seed(out, format, "seeds/ANIMLOW.LZS", NULL, with_le16(animation(2), PLACE_AT, 64000));
    add_seed(out, format, "bad-backdrop/ANIM.LZS", NULL, animation(1));
    add_seed(out, NULL, "bad-backdrop/INTRO.LZS", NULL, cut_to(small_image(), FIRST_PICTURE));
}

static void add_table_seeds(corpus *out) {
    const char *format = "skyroads-roads";
    add_seed(out, format, "cut/ROADS.LZS", NULL, cut_to(roads(4), ROAD_TABLE + 100));
    add_seed(out, format, "seeds/ROADSCUT.LZS", NULL, cut_by(roads(4), 2));
    add_seed(out, format, "seeds/ROADSFAR.LZS", NULL, with_le16(roads(4), 4, 9000));
    add_seed(out, format, "seeds/ROADSIN.LZS", NULL, with_le16(roads(4), 4, 2));
    add_seed(out, format, "seeds/ROADSROW.LZS", NULL, with_le16(roads(4), 6, 15));
    add_seed(out, format, "seeds/ROADSRUN.LZS", NULL, with_le16(roads(4), 2, 1400));
    add_seed(out, format, "seeds/ROADSTAB.LZS", NULL, with_le16(roads(4), 0, 7));
    add_seed(out, "skyroads-muzax", "cut/MUZAX.LZS", NULL, cut_to(muzax(), 30));
    add_seed(out, "skyroads-muzax", "seeds/MUZAXIN.LZS", NULL, with_le16(muzax(), 6, 2));
    add_seed(out, "skyroads-muzax", "seeds/MUZAXTAB.LZS", NULL, with_le16(muzax(), 0, 7));
    add_seed(out, "skyroads-trekdat", "cut/TREKDAT.LZS", NULL, cut_by(trekdat(), 2));
    add_seed(out, "skyroads-trekdat", "seeds/TREKNONE.LZS", NULL, with_le16(trekdat(), 2, 0));
}

static void add_sound_seeds(corpus *out) {
    const char *format = "skyroads-sound";
    add_seed(out, format, "cut/SFX.SND", NULL, cut_by(effects(9), 12));
    add_seed(out, format, "cut/INTRO.SND", NULL, bare_sound(100));
    add_seed(out, format, "seeds/OVERLONG.SND", NULL, followed_by(effects(9), 'x', 2));
    add_seed(out, format, "seeds/SHORT.SND", NULL, bare_sound(5));
    add_seed(out, format, "seeds/INTRO.SND", NULL,
             followed_by(bare_sound(SKYROADS_INTRO_SIZE), 0x1A, 28));
}

CORPUS(skyroads) {
    add_file(out, "skyroads-image", "INTRO.LZS", intro());
    add_file(out, "skyroads-anim", "ANIM.LZS", animation(12));
    add_file(out, "skyroads-roads", "ROADS.LZS", roads(36));
    add_file(out, "skyroads-sound", "SFX.SND", effects(1024));
    add_file(out, "skyroads-sound", "INTRO.SND", bare_sound(SKYROADS_INTRO_SIZE));
    add_file(out, "skyroads-trekdat", "TREKDAT.LZS", trekdat());
    add_file(out, "skyroads-muzax", "MUZAX.LZS", muzax());
    add_image_seeds(out);
    add_anim_seeds(out);
    add_table_seeds(out);
    add_sound_seeds(out);
}
