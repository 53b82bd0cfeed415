/* Ken's Labyrinth 2's WALLS.KZP: a byte of flags for each picture, their packed sizes, and then the
 * pictures, by columns, in LZW. */
#include "shared/codecs/lzw.h"
#include "shared/columns.h"
#include "shared/padding.h"
#include "shared/palette.h"

enum { SIDE = 64, PIXELS = SIDE * SIDE, WALLS_MAX = 512, CLEAR = 255 };
enum { FLAGS_SIZE = 1, SIZE_FIELD = 2, CODE_COUNT_SIZE = 2, WIDEST_CODE = 13 };
enum { HUES = 16, SHADES = 16 };

/* No file has the palette: the game shades sixteen hues. */
static void make_palette(rd_palette *palette) {
    static const uint8_t hues[HUES][3] = {{0, 30, 63},  {28, 34, 60}, {0, 50, 20},  {15, 60, 30},
                                          {63, 63, 25}, {63, 63, 63}, {63, 20, 20}, {63, 0, 63},
                                          {63, 32, 0},  {63, 40, 25}, {63, 48, 48}, {45, 63, 45},
                                          {0, 0, 63},   {63, 40, 63}, {63, 30, 20}, {63, 63, 63}};
    uint8_t levels[PALETTE_BYTES];
    for (unsigned i = 0; i < PALETTE_BYTES; i++) {
        unsigned color = i / 3;
        levels[i] = (uint8_t)(hues[color / SHADES][i % 3] * (color % SHADES + 1) / (SHADES + 1));
    }
    palette_from_vga(palette, levels, PALETTE_COLORS);
    palette->colors[CLEAR].alpha = 0;
}

/* Nor is their number stored. It is the one whose sizes add up to the file; 0 if there is none. */
static uint32_t count_walls(const rd_reader *file) {
    uint64_t content_end = unpadded_size(file);
    for (uint32_t count = 1; count <= WALLS_MAX; count++) {
        rd_fault fault;
        rd_reader sizes = rd_attempt(file, &fault);
        rd_seek(&sizes, (uint64_t)count * FLAGS_SIZE);
        uint64_t end = (uint64_t)count * (FLAGS_SIZE + SIZE_FIELD + CODE_COUNT_SIZE);
        bool has_empty_wall = false;
        for (uint32_t i = 0; i < count && !has_empty_wall; i++) {
            uint16_t size = rd_u16le(&sizes);
            has_empty_wall = size == 0 || size > PIXELS;
            end += size;
        }
        if (!has_empty_wall && end >= content_end && end <= rd_size(file)) {
            return count;
        }
    }
    return 0;
}

static void unpack(rd_reader *in, uint8_t columns[PIXELS]) {
    static const lzw_style style = {
        .order = LSB_FIRST, .literal_width = 8, .most_width = WIDEST_CODE, .early = 1};
    if (rd_u16le(in) == 0) { /* no codes: it is stored as it is */
        rd_bytes(in, columns, PIXELS);
        return;
    }
    lz_window window =
        lz_open(in->job, (lz_target){.to = LZ_TO_MEMORY, .memory = columns, .size = PIXELS});
    lzw_unpack(in, &window, &style);
    lz_close(&window, in);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint32_t count = count_walls(&in);
    if (count == 0) {
        rd_fail(&in, RD_UNSUPPORTED, "it is cut short, or of a version before 2.0");
    }
    rd_palette palette;
    make_palette(&palette);
    rd_skip(&in, (uint64_t)count * FLAGS_SIZE);
    rd_reader sizes = rd_take(&in, (uint64_t)count * SIZE_FIELD);
    for (unsigned number = 0; rd_more(&sizes); number++) {
        rd_reader stored = rd_take(&in, (uint64_t)CODE_COUNT_SIZE + rd_u16le(&sizes));
        rd_fault fault;
        rd_reader wall = rd_attempt(&stored, &fault);
        uint8_t columns[PIXELS];
        unpack(&wall, columns);
        if (rd_report(&wall)) {
            rd_picture shape = {.width = SIDE, .height = SIDE, .palette = &palette};
            columns_save_picture(job, shape, columns, rd_print("walls/%03u.png", number).chars);
        }
    }
}

static rd_grade probe(const rd_glimpse *file) {
    return rd_name_matches(file->name, "WALLS.KZP") ? RD_BY_NAME : RD_NO;
}

RD_FORMAT(singles_ken_walls_format, .id = "ken-walls",
          .description = "Ken's Labyrinth walls and sprites (WALLS.KZP)",
          .recognition = "its name; the sizes in it must add up to the file's",
          .artifacts = "walls/NNN.png", .memory = LZW_MEMORY(WIDEST_CODE), .probe = probe,
          .decode = decode);
