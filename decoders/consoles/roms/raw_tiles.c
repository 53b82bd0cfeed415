/* Tiles at any place in any file, arranged and coloured as the user says. */
#include "shared/grid.h"
#include "shared/rows.h"
#include "shared/text.h"
#include "shared/tiles.h"

enum { COUNT_MAX = 65536, BLOCK_SIDE_MAX = 64, COLUMNS_MAX = 1024 };
enum { BAND_SIZE_MAX = COLUMNS_MAX * BLOCK_SIDE_MAX * TILES_PIXELS };

enum {
    LAYOUT,
    OFFSET,
    COUNT,
    BLOCK_WIDTH,
    BLOCK_HEIGHT,
    ORDER,
    COLUMNS,
    COLORS,
    PALETTE_FILE,
    PALETTE_OFFSET
};

static const rd_option options[] = {
    [LAYOUT] = {"tiles", "the layout of a tile", RD_CHOICE, .choices = TILES_CHOICES,
                .fallback = "gb"},
    [OFFSET] = {"offset", "of the first tile", RD_NUMBER, .max = INT64_MAX, .fallback = "0"},
    [COUNT] = {"count", "of tiles; by default the whole ones that fit", RD_NUMBER, .min = 1,
               .max = COUNT_MAX},
    [BLOCK_WIDTH] = {"block_width", "tiles across a sprite", RD_NUMBER, .min = 1,
                     .max = BLOCK_SIDE_MAX, .fallback = "1"},
    [BLOCK_HEIGHT] = {"block_height", "tiles down a sprite", RD_NUMBER, .min = 1,
                      .max = BLOCK_SIDE_MAX, .fallback = "1"},
    [ORDER] = {"order", "of the tiles in a sprite: across first, or down first", RD_CHOICE,
               .choices = "rows|columns", .fallback = "rows"},
    [COLUMNS] = {"columns", "sprites across the sheet", RD_NUMBER, .min = 1, .max = COLUMNS_MAX,
                 .fallback = "16"},
    [COLORS] = {"colors", "RRGGBB,RRGGBB,... from index 0 on", .type = RD_TEXT},
    [PALETTE_FILE] = {"palette_file", "a file beside the input with the console's own colours",
                      .type = RD_TEXT},
    [PALETTE_OFFSET] = {"palette_offset", "of those colours in that file, or else in the input",
                        RD_NUMBER, .max = INT64_MAX},
};

typedef struct arrangement {
    rd_reader tiles;
    tiles_layout layout;
    uint32_t count, block_width, block_height, columns;
    bool goes_down;
    uint8_t pixels[TILES_PIXELS];
} arrangement;

/* Red is in the lowest bits. */
static rd_color read_color(rd_reader *in, tiles_layout layout) {
    uint8_t levels[3];
    unsigned word = layout == TILES_SMS ? rd_u8(in) : rd_u16le(in);
    for (unsigned i = 0; i < 3; i++) {
        if (layout == TILES_SMS) {
            levels[i] = level_widened(word >> (2 * i) & 3, 2);
        } else if (layout == TILES_MEGADRIVE) {
            unsigned level = __builtin_bswap16((uint16_t)word) >> (4 * i + 1) & 7;
            levels[i] = (uint8_t)(level * UINT8_MAX / 7);
        } else {
            levels[i] = level_widened(word >> (5 * i) & 31, 5);
        }
    }
    return (rd_color){levels[0], levels[1], levels[2], UINT8_MAX};
}

static bool read_console_colors(const rd_reader *input, tiles_layout layout, rd_palette *palette) {
    const rd_value *file = &input->job->options[PALETTE_FILE];
    const rd_value *offset = &input->job->options[PALETTE_OFFSET];
    const size_t color_size = layout == TILES_SMS ? 1 : 2;
    rd_reader in = *input;
    if (!file->given && !offset->given) {
        return true;
    }
    if (layout == TILES_NES || layout == TILES_1BPP) {
        return rd_fail(input, RD_BAD_OPTION,
                       "%s tiles have no colours to read; give the option colors",
                       tiles_name(layout));
    }
    if (file->given && !rd_companion(in.job, &in, "%s", file->text)) {
        return rd_fail(input, RD_BAD_OPTION, "the palette_file %s is not beside the input",
                       file->text);
    }
    if ((uint64_t)offset->number + color_size > rd_size(&in)) {
        return rd_fail(input, RD_BAD_OPTION, "%s has no colour at the palette_offset",
                       in.source->name);
    }
    rd_seek(&in, (uint64_t)offset->number);
    for (size_t i = 0; i < palette->count && rd_left(&in) >= color_size; i++) {
        palette->colors[i] = read_color(&in, layout);
    }
    return rd_report(&in);
}

static bool parse_colors(const rd_reader *input, rd_palette *palette) {
    enum { DIGITS = 6 };
    const char *text = input->job->options[COLORS].text;
    for (size_t i = 0; *text != '\0'; i++) {
        uint32_t rgb = 0;
        size_t digits = 0;
        for (; hex_value(*text) >= 0; text++, digits++) {
            rgb = rgb << 4 | (uint32_t)hex_value(*text);
        }
        if (digits != DIGITS || (*text != '\0' && *text != ',')) {
            return rd_fail(input, RD_BAD_OPTION, "the option colors is not RRGGBB,RRGGBB,...");
        }
        if (i < palette->count) {
            palette->colors[i] =
                (rd_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, UINT8_MAX};
        }
        text += *text == ',';
    }
    return true;
}

static const uint8_t *draw_cell(void *context, uint32_t column, uint32_t row) {
    arrangement *sheet = context;
    uint32_t x = column % sheet->block_width;
    uint32_t y = row % sheet->block_height;
    uint64_t block =
        (uint64_t)(row / sheet->block_height) * sheet->columns + column / sheet->block_width;
    uint64_t number = block * sheet->block_width * sheet->block_height +
                      (sheet->goes_down ? x * sheet->block_height + y : y * sheet->block_width + x);
    size_t size = tiles_size(sheet->layout);
    if (number >= sheet->count || number * size >= rd_size(&sheet->tiles)) {
        return NULL;
    }
    uint8_t tile[TILES_PIXELS];
    rows_read_at(&sheet->tiles, number * size, tile, size);
    tiles_draw(sheet->pixels, TILES_SIDE, tile, 1, sheet->layout, sheet->tiles.job->cpu);
    return sheet->pixels;
}

static void save_sheet(rd_reader tiles, tiles_layout layout, uint32_t count,
                       const rd_palette *palette) {
    const rd_value *chosen = tiles.job->options;
    arrangement sheet = {.tiles = tiles,
                         .layout = layout,
                         .count = count,
                         .block_width = (uint32_t)chosen[BLOCK_WIDTH].number,
                         .block_height = (uint32_t)chosen[BLOCK_HEIGHT].number,
                         .goes_down = chosen[ORDER].number != 0};
    uint64_t blocks = rd_groups(count, (uint64_t)sheet.block_width * sheet.block_height);
    sheet.columns = (uint32_t)rd_min(blocks, (uint64_t)chosen[COLUMNS].number);
    grid picture = {.columns = sheet.columns * sheet.block_width,
                    .rows = (uint32_t)rd_groups(blocks, sheet.columns) * sheet.block_height,
                    .cell_width = TILES_SIDE,
                    .cell_height = TILES_SIDE,
                    .palette = palette,
                    .cell = draw_cell,
                    .context = &sheet};
    grid_save(tiles.job, &picture, "tiles.png");
}

static void decode(rd_job *job) {
    tiles_layout layout = (tiles_layout)job->options[LAYOUT].number;
    uint64_t offset = (uint64_t)job->options[OFFSET].number;
    rd_reader in = rd_input(job);
    if (offset >= rd_size(&in)) {
        rd_fail(&in, RD_BAD_OPTION, "the offset lies outside the file");
        return;
    }
    rd_palette palette;
    tiles_greys(&palette, layout);
    if (!read_console_colors(&in, layout, &palette) || !parse_colors(&in, &palette)) {
        return;
    }
    rd_reader tiles = rd_from(&in, offset);
    uint64_t count = (uint64_t)job->options[COUNT].number;
    if (!job->options[COUNT].given) {
        count = rd_max(1, rd_min(rd_size(&tiles) / tiles_size(layout), COUNT_MAX));
        rd_extent(job, rd_min(offset + count * tiles_size(layout), rd_size(&in)));
    }
    save_sheet(tiles, layout, (uint32_t)count, &palette);
    rd_need(&tiles, count * tiles_size(layout));
}

RD_FORMAT(roms_raw_tiles_format, .id = "raw-tiles",
          .description = "console tiles at any offset of any file",
          .recognition = "never: it must be asked for", .artifacts = "tiles.png",
          RD_OPTIONS(options), .memory = BAND_SIZE_MAX, .decode = decode);
