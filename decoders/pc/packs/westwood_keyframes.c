/* Westwood's SHP as Command & Conquer has it: frames of one size, each packed by itself or a XOR
 * delta on an earlier one. */
#include "packs/westwood.h"
#include "shared/palette_option.h"
#include "shared/part.h"
#include "shared/run_delta.h"

enum { WIDTH_AT = 6, HEIGHT_AT = 8, HEADER_SIZE = 14, KIND_AT = 3, ROW_SIZE = 8 };
enum { SPARE_ROWS = 2 }; /* one has the file's size, and one is zeros */
enum { ON_PREVIOUS = 0x20, ON_KEY = 0x40, KEY = 0x80 };
enum { WIDTH_MAX = 640, HEIGHT_MAX = 480, CLEAR = 0, SHADOW = 4, SHADOW_ALPHA = 128 };

/* The lands' palettes, each also under the key that stands for its name in a MIX. */
static const char *const land_palettes[] = {"TEMPERAT.PAL", "35F90A09.bin", "DESERT.PAL",
                                            "B5AA09F6.bin", "WINTER.PAL",   "F1961628.bin"};

static size_t row_place(uint32_t number) {
    return HEADER_SIZE + (size_t)ROW_SIZE * number;
}

static bool is_header(const uint8_t *header) {
    uint32_t width = rd_le16(header + WIDTH_AT);
    uint32_t height = rd_le16(header + HEIGHT_AT);
    return rd_le16(header) > 0 && width > 0 && width <= WIDTH_MAX && height > 0 &&
           height <= HEIGHT_MAX;
}

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > row_place(1 + SPARE_ROWS) &&
                file->head[HEADER_SIZE + KIND_AT] == KEY && is_header(file->head) &&
                rd_le24(file->head + HEADER_SIZE) == row_place(rd_le16(file->head) + SPARE_ROWS);
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

/* A land's own archive holds its palette. All other sprites suit the temperate one. */
static void choose_palette(rd_job *job, rd_palette *palette) {
    if (palette_from_option(job, palette)) {
        return;
    }
    for (size_t i = 0; i < RD_COUNT(land_palettes); i++) {
        rd_reader file;
        if (rd_find(job, &file, (rd_search){.name = land_palettes[i], .flags = RD_BESIDE}) &&
            palette_accept_vga(&file, palette)) {
            return;
        }
    }
    const char *const names[] = {land_palettes[1], land_palettes[0]};
    palette_from_companions(job, palette, names, RD_COUNT(names));
}

static void draw_key(rd_reader packed, uint8_t *canvas, size_t area) {
    if (westwood_unpack(&packed, canvas, area) != area) {
        rd_fail(&packed, RD_CORRUPT, "it has too few pixels");
    }
}

static void draw(const rd_reader *in, uint32_t number, uint8_t *canvas, size_t area,
                 bool has_previous) {
    rd_reader row = rd_at(in, row_place(number));
    uint32_t offset = rd_u24le(&row);
    uint8_t kind = rd_u8(&row);
    uint32_t key_offset = rd_u24le(&row);
    rd_skip(&row, 1);
    uint32_t end = rd_u24le(&row);
    rd_reader data = rd_slice(in, offset, rd_max(offset, end) - offset);
    if (kind == KEY) {
        draw_key(data, canvas, area);
        return;
    }
    if (kind == ON_KEY) {
        draw_key(rd_at(in, key_offset), canvas, area);
    } else if (kind != ON_PREVIOUS || !has_previous) {
        rd_fail(in, RD_CORRUPT, "it builds on no valid frame");
    }
    run_delta_apply(&data, RUN_DELTA_XOR, canvas, area);
}

/* In what stands on the ground, one green darkens that. Buttons and icons fill their frame. */
static void save(rd_job *job, rd_picture picture, const uint8_t *canvas, uint32_t number) {
    rd_palette palette = palette_keyed(picture.palette, CLEAR);
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++) {
        if (canvas[i] == CLEAR) {
            palette.colors[SHADOW] = (rd_color){.alpha = SHADOW_ALPHA};
            break;
        }
    }
    picture.palette = &palette;
    rd_save_picture(job, picture, canvas, "sprites/%03u.png", number);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    rd_bytes(&in, header, sizeof header);
    if (!is_header(header)) {
        rd_fail(&in, RD_CORRUPT, "the header has no valid count and sides");
        return;
    }
    uint32_t count = rd_le16(header);
    rd_reader last_row = rd_at(&in, row_place(count));
    rd_extent(job, rd_min(rd_u24le(&last_row), rd_size(&in)));
    rd_palette palette;
    choose_palette(job, &palette);
    rd_picture picture = {.width = rd_le16(header + WIDTH_AT),
                          .height = rd_le16(header + HEIGHT_AT),
                          .palette = &palette,
                          .aspect = ASPECT_320X200};
    size_t area = (size_t)picture.width * picture.height;
    uint8_t *canvas = rd_allocate(job, area);
    bool is_drawn = false;
    for (uint32_t i = 0; i < count && rd_ok(&in); i++) {
        rd_fault fault;
        rd_reader attempt = rd_attempt(&in, &fault);
        draw(&attempt, i, canvas, area, is_drawn);
        is_drawn = part_settle(&attempt, "sprite %u", i);
        if (is_drawn) {
            save(job, picture, canvas, i);
        }
    }
}

RD_FORMAT(packs_westwood_keyframes_format, .id = "westwood-keyframes",
          .description = "Westwood sprites (SHP: Command & Conquer)",
          .recognition = "valid sides, and a key frame right behind the table",
          .artifacts = "sprites/NNN.png", RD_OPTIONS(palette_options),
          .memory = (uint64_t)WIDTH_MAX * HEIGHT_MAX, .probe = probe, .decode = decode);
