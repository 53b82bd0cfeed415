/* The PI1 files of Gods: a screen of the Atari ST as DEGAS saves it, packed in blocks. */
#include "shared/lz.h"
#include "shared/names.h"
#include "shared/palette.h"
#include "shared/planes.h"

enum { WIDTH = 320, HEIGHT = 200, PLANES = 4, COLORS = 16 };
enum { COLORS_AT = 2, PIXELS_AT = 34, SIZE = PIXELS_AT + WIDTH * HEIGHT * PLANES / 8 };
enum { GROUP_PIXELS = 16, GROUP_SIZE = 2 * PLANES, LEVEL_MAX = 7 };
enum { COPY = 0x80, LONG_COPY = 0xFF };

/* Gives the size that came out. A copy names its source from the start of the block. */
static size_t unpack_block(rd_reader *in, uint8_t *out, size_t room) {
    size_t size = 0;
    while (rd_more(in)) {
        uint8_t code = rd_u8(in);
        size_t length = code == LONG_COPY ? rd_u16le(in) : code % COPY;
        size_t source = code >= COPY ? rd_u16le(in) : 0;
        if (length > room - size || (code >= COPY && source >= size)) {
            rd_fail(in, RD_CORRUPT, "a run or its source lies outside the picture");
            break;
        }
        if (code < COPY) {
            rd_bytes(in, out + size, length);
        } else {
            lz_copy(out + size, size - source, length);
        }
        size += length;
    }
    return size;
}

/* Each block follows its packed size, and a size of 0 ends them. NULL on failure. */
static const uint8_t *unpack(rd_reader *in) {
    uint8_t *screen = rd_allocate(in->job, SIZE);
    size_t size = 0;
    rd_reader block = rd_take(in, rd_u16le(in));
    while (screen != NULL && rd_more(&block)) {
        size += unpack_block(&block, screen + size, SIZE - size);
        block = rd_take(in, rd_u16le(in));
    }
    if (size != SIZE) {
        rd_fail(in, RD_CORRUPT, "the blocks do not fill the picture");
    }
    return rd_ok(in) ? screen : NULL;
}

static uint8_t widen_level(unsigned bits) {
    return (uint8_t)((bits & LEVEL_MAX) * UINT8_MAX / LEVEL_MAX);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    const uint8_t *screen = unpack(&in);
    if (screen == NULL) {
        return;
    }
    rd_palette palette = {.count = COLORS};
    for (size_t i = 0; i < COLORS; i++) {
        unsigned word = rd_be16(screen + COLORS_AT + 2 * i);
        palette.colors[i] = (rd_color){widen_level(word >> 8), widen_level(word >> 4),
                                       widen_level(word), UINT8_MAX};
    }
    rd_picture shape = {
        .width = WIDTH, .height = HEIGHT, .palette = &palette, .aspect = ASPECT_320X200};
    rd_begin_picture(job, shape, "image.png");
    const uint8_t *group = screen + PIXELS_AT;
    for (size_t y = 0; y < HEIGHT; y++) {
        uint8_t row[WIDTH];
        for (size_t x = 0; x < WIDTH; x += GROUP_PIXELS, group += GROUP_SIZE) {
            merge_bit_planes(row + x, group, 2, PLANES, 2);
        }
        rd_write(job, row, WIDTH);
    }
    rd_end(job);
    rd_extent(job, rd_tell(&in));
}

/* A plain DEGAS picture starts with a zero word. */
static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > sizeof(uint16_t) && rd_le16(file->head) > 0 &&
                name_ends_with(file->name, ".PI1");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    return unpack(&in) != NULL;
}

RD_FORMAT(singles_gods_picture_format, .id = "gods-picture", .description = "Gods picture (PI1)",
          .recognition = "the name *.PI1, and blocks that unpack to just one screen",
          .artifacts = "image.png", .memory = SIZE, .probe = probe, .confirm = confirm,
          .decode = decode);
