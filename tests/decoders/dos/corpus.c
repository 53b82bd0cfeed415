#include "support/corpus.h"

#include "encoders/dos/rnc.h"
#include "encoders/dos/screen.h"
#include "shared/palette.h"
#include "support/art.h"
#include "support/pcx.h"
#include "support/rng.h"
#include "support/variants.h"

enum { WIDTH = 160, HEIGHT = 100, PIXELS = WIDTH * HEIGHT, TILE = 10, KEY = 0x5EED };

/* ---- Palettes and screens ------------------------------------------------------------------- */

static buffer vga_palette(void) {
    buffer levels = filled(0, PALETTE_BYTES);
    art_palette(levels.data);
    return levels;
}

static void add_palettes_and_screens(corpus *out) {
    add_file(out, "vga-palette", "HILLS.PAL", vga_palette());
    add_seed(out, "vga-palette", "PALETTE.DAT", NULL, vga_palette());
    add_seed(out, "vga-palette", "BRIGHT.PAL", NULL, with_byte(vga_palette(), 100, 64));
    add_seed(out, "vga-palette", "PADDED.PAL", NULL, followed_by(vga_palette(), 0, 256));
    add_seed(out, "vga-palette", "SHORT.PAL", NULL, cut_by(vga_palette(), 1));
    add_seed(out, "vga-palette", "INSIDE.DAT", "offset=16",
             joined(filled(0xFF, 16), vga_palette()));
    add_file(out, "b800", "FAREWELL.BIN", screen_farewell());
    add_seed(out, "b800", "SHORT.BIN", NULL, cut_by(screen_farewell(), 1));
    add_seed(out, "b800", "INSIDE.BIN", "offset=16 blink=0",
             joined(filled(0xFF, 16), screen_farewell()));
}

/* ---- PCX ------------------------------------------------------------------------------------ */

static void wide_palette(uint8_t colors[PALETTE_BYTES]) {
    art_palette(colors);
    for (size_t i = 0; i < PALETTE_BYTES; i++) {
        colors[i] = (uint8_t)(colors[i] << 2 | colors[i] >> 4);
    }
}

static void draw_level(uint8_t *pixels) {
    for (unsigned y = 0; y < HEIGHT; y += TILE) {
        for (unsigned x = 0; x < WIDTH; x += TILE) {
            uint8_t tile[TILE][TILE];
            art_tile((uint8_t *)tile, TILE, TILE, art_level(x / TILE, y / TILE, HEIGHT / TILE));
            for (unsigned row = 0; row < TILE; row++) {
                memcpy(pixels + (y + row) * WIDTH + x, tile[row], TILE);
            }
        }
    }
}

static pcx_picture layout(unsigned bits, unsigned planes) {
    return (pcx_picture){
        .version = 5, .bits = bits, .planes = planes, .width = WIDTH, .height = HEIGHT};
}

static buffer trailer(void) {
    uint8_t colors[PALETTE_BYTES];
    wide_palette(colors);
    buffer bytes = {0};
    pcx_put_trailer(&bytes, colors);
    return bytes;
}

static buffer bare_level(bool is_raw) {
    uint8_t pixels[PIXELS];
    draw_level(pixels);
    pcx_picture picture = layout(8, 1);
    picture.pixels = pixels;
    picture.is_raw = is_raw;
    return pcx_encode(picture);
}

static buffer scene_in_256(unsigned variant) {
    uint8_t pixels[PIXELS];
    art_scene(pixels, WIDTH, HEIGHT, variant);
    pcx_picture picture = layout(8, 1);
    picture.pixels = pixels;
    picture.runs_cross_lines = true;
    return joined(pcx_encode(picture), trailer());
}

/* The header gets a sunset from dark to light, and the pixels are dithered between its steps. */
static buffer scene_in_few(pcx_picture picture, unsigned variant) {
    static const uint8_t thresholds[2][2] = {{0, 2}, {3, 1}};
    const unsigned last = (1U << picture.bits * picture.planes) - 1;
    for (size_t i = 0; i <= last && picture.x_resolution == 0; i++) {
        picture.colors[3 * i] = (uint8_t)(30 + 225 * i / last);
        picture.colors[3 * i + 1] = (uint8_t)(10 + 230 * i * i / last / last);
        picture.colors[3 * i + 2] = (uint8_t)(70 + 90 * i / last);
    }
    uint8_t pixels[PIXELS];
    art_scene(pixels, WIDTH, HEIGHT, variant);
    for (size_t i = 0; i < PIXELS; i++) {
        unsigned quarters = pixels[i] % 16U * last * 4 / 15;
        pixels[i] = (uint8_t)((quarters + thresholds[i / WIDTH % 2][i % 2]) / 4);
    }
    picture.pixels = pixels;
    return pcx_encode(picture);
}

static buffer scene_in_cga(unsigned palette_info, uint8_t flags, uint8_t green) {
    pcx_picture picture = layout(2, 1);
    picture.x_resolution = 320;
    picture.y_resolution = 200;
    picture.palette_info = palette_info;
    picture.colors[3] = flags;
    picture.colors[4] = green;
    return scene_in_few(picture, 14);
}

static buffer creature_in_true_color(unsigned planes) {
    enum { SIDE = 40 };
    uint8_t colors[PALETTE_BYTES];
    uint8_t indices[SIDE * SIDE];
    wide_palette(colors);
    art_sprite(indices, SIDE, SIDE, planes, 0);
    buffer pixels = {0};
    for (size_t i = 0; i < sizeof indices; i++) {
        put_bytes(&pixels, colors + 3 * (size_t)indices[i], 3);
        put_fill(&pixels, indices[i] != 0 ? 255 : 0, planes - 3);
    }
    buffer file = pcx_encode((pcx_picture){.version = 5,
                                           .bits = 8,
                                           .planes = planes,
                                           .width = SIDE,
                                           .height = SIDE,
                                           .pixels = pixels.data});
    buffer_free(&pixels);
    return file;
}

static void add_pictures(corpus *out) {
    add_file(out, "pcx", "LEVEL.PCX", joined(bare_level(false), trailer()));
    add_file(out, "pcx", "DUSK16.PCX", scene_in_few(layout(1, 4), 2));
    add_file(out, "pcx", "NIBBLES.PCX", scene_in_few(layout(4, 1), 6));
    add_file(out, "pcx", "MONO.PCX", scene_in_few(layout(1, 1), 10));
    add_file(out, "pcx", "CGA.PCX", scene_in_cga(0, 0xE0, 0));
    add_file(out, "pcx", "RGB.PCX", creature_in_true_color(3));
    add_file(out, "pcx", "RGBA.PCX", creature_in_true_color(4));
}

static void add_picture_seeds(corpus *out) {
    enum { VERSION = 1, CODING = 2, BITS = 3, LEFT_HIGH = 5, BOTTOM_HIGH = 11, LINE_SIZE = 66 };
    static const uint8_t flaws[][2] = {{0, 0},         {VERSION, 0},       {VERSION, 1},
                                       {VERSION, 3},   {VERSION, 4},       {VERSION, 6},
                                       {CODING, 0},    {CODING, 2},        {BITS, 3},
                                       {LEFT_HIGH, 9}, {BOTTOM_HIGH, 255}, {LINE_SIZE, 1}};
    for (unsigned i = 0; i < RD_COUNT(flaws); i++) {
        add_seed(out, "pcx", rd_print("HEADER%02u.PCX", i).chars, NULL,
                 with_byte(scene_in_few(layout(1, 3), 0), flaws[i][0], flaws[i][1]));
    }
    add_seed(out, "pcx", "FOUR.PCX", NULL, scene_in_few(layout(2, 1), 0));
    add_seed(out, "pcx", "CGA4.PCX", NULL, scene_in_cga(1, 0, 255));
    add_seed(out, "pcx", "RAW.PCX", NULL, joined(bare_level(true), trailer()));
    add_seed(out, "pcx", "GREY.PCX", NULL, bare_level(false));
    add_seed(out, "pcx", "CUT.PCX", NULL, cut_by(scene_in_256(0), 1000));
    add_seed(out, "pcx", "CUTPAL.PCX", NULL, cut_by(scene_in_256(0), 100));
    add_seed(out, "pcx", "GAP.PCX", NULL,
             joined(joined(bare_level(false), filled(0, 2)), trailer()));
    add_seed(out, "pcx", "PADDED.PCX", NULL,
             joined(joined(bare_level(false), filled(0, 9)), joined(trailer(), filled(0x1A, 50))));
}

/* ---- RNC ------------------------------------------------------------------------------------ */

static buffer packed(buffer plain, rnc_style style) {
    buffer stream = rnc_pack((rd_span){plain.data, plain.size}, style);
    buffer_free(&plain);
    return stream;
}

static buffer packed_scene(unsigned variant, rnc_style style) {
    return packed(scene_in_256(variant), style);
}

static buffer sealed(buffer stream) {
    rnc_seal(&stream);
    return stream;
}

/* Long enough on both sides for the decoder's buffers to slide. */
static buffer long_stream(unsigned method) {
    buffer plain = filled(0, 300000);
    rng_fill(&(rng){method}, plain.data, 125000);
    return packed(plain, (rnc_style){.method = method});
}

static void add_streams(corpus *out) {
    add_file(out, "rnc", "METHOD1.RNC",
             packed_scene(1, (rnc_style){.method = 1, .chunk_steps = 200}));
    add_file(out, "rnc", "METHOD2.RNC",
             packed_scene(5, (rnc_style){.method = 2, .chunk_steps = 200}));
    add_file(out, "rnc", "OLD1.RNC", packed_scene(9, (rnc_style){.method = 1, .is_old = true}));
    add_file(out, "rnc", "OLD2.RNC", packed_scene(13, (rnc_style){.method = 2, .is_old = true}));
    buffer palette = packed(vga_palette(), (rnc_style){.method = 2, .is_locked = true});
    buffer screen = packed(screen_farewell(), (rnc_style){.method = 1, .code_surplus = 6});
    add_file(out, "rnc", "STREAMS.DAT", joined(joined(palette, filled(0, 3)), screen));
}

/* Each coding with a size that is too large or small, and with a match that has no source. */
static void add_stream_seeds(corpus *out, rnc_style style, const char *folder) {
    enum { SIZE_MIDDLE = RNC_SIZE_AT + 2 };
    static const uint8_t plain[40] = "a match from nowhere";
    static const rnc_step steps[] = {{20, 30, 20}, {0, 0, 0}};
    add_seed(out, "rnc", rd_print("%s/LARGER.RNC", folder).chars, NULL,
             with_byte(packed_scene(0, style), SIZE_MIDDLE, 0xFF));
    add_seed(out, "rnc", rd_print("%s/SMALLER.RNC", folder).chars, NULL,
             with_byte(packed_scene(0, style), SIZE_MIDDLE, 0));
    add_seed(out, "rnc", rd_print("%s/CUT.RNC", folder).chars, NULL,
             cut_by(packed_scene(0, style), 99));
    add_seed(out, "rnc", rd_print("%s/NOWHERE.RNC", folder).chars, NULL,
             rnc_pack_steps((rd_span){plain, sizeof plain}, steps, RD_COUNT(steps), style));
    if (style.is_old) {
        return;
    }
    add_seed(out, "rnc", rd_print("%s/LONG.RNC", folder).chars, NULL, long_stream(style.method));
    add_seed(out, "rnc", rd_print("%s/ENDS.RNC", folder).chars, NULL,
             sealed(cut_by(packed_scene(0, style), 99)));
    add_seed(out, "rnc", rd_print("%s/CRC.RNC", folder).chars, NULL,
             with_byte(packed_scene(0, style), RNC_CRC_AT, 0));
    style.key = KEY;
    add_seed(out, "rnc", rd_print("%s/NOKEY.RNC", folder).chars, NULL, packed_scene(0, style));
    add_seed(out, "rnc", rd_print("%s/KEY.RNC", folder).chars, "key=0x5EED",
             packed_scene(0, style));
}

static void add_container_seeds(corpus *out) {
    const rnc_style style = {.method = 1};
    buffer dots = packed_scene(0, style);
    memset(dots.data, '.', 3);
    add_seed(out, "rnc", "DOTS.RNC", NULL, dots);
    add_seed(out, "rnc", "METHOD3.RNC", NULL, with_byte(packed_scene(0, style), 3, 3));
    add_seed(out, "rnc", "TABLE.RNC", NULL,
             sealed(with_byte(packed_scene(0, style), RNC_HEADER_SIZE + 1, 0x88)));
    add_seed(out, "rnc", "SECOND.DAT", NULL,
             joined(packed_scene(0, style), with_byte(packed_scene(1, style), 99, 0xAA)));
    add_seed(out, "rnc", "FIRST.DAT", NULL,
             joined(with_byte(packed_scene(0, style), RNC_CRC_AT, 0), packed_scene(1, style)));
    add_seed(out, "rnc", "CARVE.DAT", NULL,
             joined(joined(filled(0xFF, 7), scene_in_256(0)), packed_scene(0, style)));
}

CORPUS(dos) {
    add_palettes_and_screens(out);
    add_pictures(out);
    add_picture_seeds(out);
    add_streams(out);
    add_stream_seeds(out, (rnc_style){.method = 1}, "method1");
    add_stream_seeds(out, (rnc_style){.method = 2}, "method2");
    add_stream_seeds(out, (rnc_style){.method = 1, .is_old = true, .first_bits = 7}, "old1");
    add_stream_seeds(out, (rnc_style){.method = 2, .is_old = true, .first_bits = 3}, "old2");
    add_container_seeds(out);
}
