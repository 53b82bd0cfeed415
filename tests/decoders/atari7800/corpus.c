#include "support/corpus.h"
#include "encoders/atari7800/cartridge.h"
#include "encoders/atari7800/graphics.h"
#include "support/variants.h"

#include <retrodec/text.h>

enum { SMALL_ROM = 2 * MARIA_PAGE, BARE_ROM = 0x2000 };

/* A tall zone, and pages that stand for code. */
static buffer creature_rom(void) {
    buffer rom = a78_blank_rom(BARE_ROM);
    a78_put_zone(&rom, 0, 16);
    a78_put_noise(&rom, 24, 4);
    return rom;
}

static buffer creatures(maria_items items) {
    buffer bytes = {0};
    maria_put_creatures(&bytes, &items);
    return bytes;
}

static void add_numbered(corpus *out, const char *format, size_t number, const char *options,
                         buffer bytes) {
    rd_text path = rd_print("seeds/%s-%02u.bin", format, (unsigned)number);
    add_seed(out, format, path.chars, options, bytes);
}

static void add_maria_seeds(corpus *out) {
    static const char *const options[] = {
        "height=4 width=3 count=90 columns=7",
        "height=4 mode=160b palette=4 transparency=hardware count=5 columns=3",
        "height=4 mode=320a tv=pal transparency=kangaroo",
        "mode=320b layout=linear width=5 height=3",
        "mode=320c offset=250 width=16 height=2 count=2",
        "mode=320d palette=3 width=256 height=12",
        "preset=jr-pac-man-characters",
        "preset=jr-pac-man-sprites offset=0 height=4",
        "preset=ms-pac-man-sprites count=9",
        ("preset=pac-man-collection-sprites "
         "colors=F0E1D2C3B4A5968778695A4B3C2D1E0F102030405060708090"),
        "colors=0g",
        "width=256 count=65536 columns=65536",
        "offset=0x10000",
    };
    maria_items items = {.width = 2, .height = 4, .count = 128};
    size_t count = 0;
    for (; count < RD_COUNT(options); count++) {
        add_numbered(out, "maria", count, options[count], creatures(items));
    }
    add_numbered(out, "maria", count++, "height=4",
                 a78_with_header((a78_fields){0}, creatures(items)));
    add_numbered(out, "maria", count, NULL, a78_with_header((a78_fields){0}, (buffer){0}));
}

static void add_a78_seeds(corpus *out) {
    static const a78_fields headers[] = {
        {.version = 1, .title = "Caf\xE9", .cart_type = 0x0002, .tv = 0xFF, .interrupts = 0xFF},
        {.version = 2, .cart_type = 0x0100, .controllers = {12, 200}, .save_devices = 3},
        {.version = 3, .cart_type = 0x0200, .tv = 7, .interrupts = 0x1F, .expansion = 1},
        {.version = 3, .cart_type = 0xFFFF, .interrupts = 0xFF},
        {.version = 4, .v4_mapper = 0xFF},
        {.version = 4, .v4_mapper = 9, .v4_memory = 0x86, .v4_audio = 0x3B, .v4_interrupts = 7},
    };
    static const size_t odd_sizes[] = {0, 300, 0x1000};
    size_t count = 0;
    for (; count < RD_COUNT(headers); count++) {
        add_numbered(out, "a78", count, NULL,
                     a78_with_header(headers[count], a78_blank_rom(SMALL_ROM)));
    }
    for (size_t i = 0; i < RD_COUNT(odd_sizes); i++) {
        buffer file = a78_with_header(headers[0], a78_blank_rom(SMALL_ROM));
        set_be32(&file, A78_SIZE_FIELD, odd_sizes[i]);
        add_numbered(out, "a78", count++, NULL, file);
    }
    buffer gaps = creature_rom();
    a78_put_noise(&gaps, 5, 1);
    a78_put_zone(&gaps, 16, 8);
    add_numbered(out, "a78", count++, "mode=320b", gaps);
    add_numbered(out, "a78", count++, NULL, a78_with_header(headers[0], (buffer){0}));
    add_numbered(out, "a78", count++, NULL, a78_blank_rom(SMALL_ROM));
    add_numbered(out, "a78", count++, NULL, followed_by(a78_blank_rom(BARE_ROM), 0x1A, 3));
    add_numbered(out, "a78", count, NULL, a78_blank_rom(0xE000));
}

CORPUS(atari7800) {
    a78_fields fields = {.version = 4, .title = "Creatures", .controllers = {1, 1}};
    add_file(out, "a78", "creatures.a78", a78_with_header(fields, creature_rom()));
    add_file(out, "a78", "creatures.bin", creature_rom());
    add_file(out, "maria", "sprites.gfx",
             creatures((maria_items){.width = 2, .height = 16, .count = 128}));
    add_maria_seeds(out);
    add_a78_seeds(out);
}
