/* Any bytes as Atari 7800 graphics. Nothing in them says where or what, so options do. */
#include "atari7800/header.h"
#include "atari7800/sheet.h"

enum {
    OPTION_MODE,
    OPTION_PALETTE,
    OPTION_LAYOUT,
    OPTION_OFFSET,
    OPTION_WIDTH,
    OPTION_HEIGHT,
    OPTION_COUNT,
    OPTION_COLUMNS,
    OPTION_TRANSPARENCY,
    OPTION_COLORS,
    OPTION_TV,
    OPTION_PRESET
};

enum { ITEMS_MAX = 65536, SHEET_WIDTH_MAX = 1 << 24 /* pixels */, TV_PAL = 1 };

static const rd_option options[] = {
    [OPTION_MODE] = {.name = "mode",
                     .description = "the graphics mode",
                     .type = RD_CHOICE,
                     .choices = MARIA_MODE_CHOICES,
                     .fallback = "160a"},
    [OPTION_PALETTE] = {.name = "palette",
                        .description = "the palette that a display list would name",
                        .type = RD_NUMBER,
                        .max = 7,
                        .fallback = "0"},
    [OPTION_LAYOUT] = {.name = "layout",
                       .description =
                           "rows a page apart with the top one last, or one after another",
                       .type = RD_CHOICE,
                       .choices = "paged|linear",
                       .fallback = "paged"},
    [OPTION_OFFSET] = {.name = "offset",
                       .description =
                           "the lowest byte of the first item, not counting an A78 header",
                       .type = RD_NUMBER,
                       .max = INT64_MAX,
                       .fallback = "0"},
    [OPTION_WIDTH] = {.name = "width",
                      .description = "bytes in a row of one item",
                      .type = RD_NUMBER,
                      .min = 1,
                      .max = MARIA_PAGE,
                      .fallback = "2"},
    [OPTION_HEIGHT] = {.name = "height",
                       .description = "rows of one item",
                       .type = RD_NUMBER,
                       .min = 1,
                       .max = 256,
                       .fallback = "16"},
    [OPTION_COUNT] = {.name = "count",
                      .description = "items; by default those across one page, or all if linear",
                      .type = RD_NUMBER,
                      .min = 1,
                      .max = ITEMS_MAX},
    [OPTION_COLUMNS] = {.name = "columns",
                        .description = "items in a row of the sheet",
                        .type = RD_NUMBER,
                        .min = 1,
                        .max = INT32_MAX,
                        .fallback = "16"},
    [OPTION_TRANSPARENCY] = {.name = "transparency",
                             .description =
                                 "clear pixels: every colour 0, those the chip skips, or none",
                             .type = RD_CHOICE,
                             .choices = "index|hardware|kangaroo",
                             .fallback = "index"},
    [OPTION_COLORS] = {.name = "colors",
                       .description = "the 25 colour registers as 50 hexadecimal digits",
                       .type = RD_TEXT,
                       .fallback = MARIA_DEFAULT_COLORS},
    [OPTION_TV] = {.name = "tv",
                   .description = "the television standard",
                   .type = RD_CHOICE,
                   .choices = "ntsc|pal",
                   .fallback = "ntsc"},
    [OPTION_PRESET] = {.name = "preset",
                       .description = "a known game's items; other options override it",
                       .type = RD_CHOICE,
                       .choices = "jr-pac-man-characters|jr-pac-man-sprites|ms-pac-man-sprites|"
                                  "pac-man-collection-sprites"},
};

/* In the order of the option's choices. */
static const maria_items presets[] = {
    {MARIA_PAGED, .offset = 0, .width = 1, .height = 6, .count = 256, .columns = 64},
    {MARIA_PAGED, .offset = 0x6000, .width = 2, .height = 12, .count = 128, .columns = 16},
    {MARIA_LINEAR, .offset = 0x318, .width = 2, .height = 12, .count = 75, .columns = 16},
    {MARIA_LINEAR, .offset = 0x318, .width = 2, .height = 12, .count = 165, .columns = 16},
};

/* What the user gave, else the preset's value, else the default. */
static uint64_t choose(const rd_value *values, size_t option, uint64_t preset_value) {
    bool is_preset = values[OPTION_PRESET].given && !values[option].given;
    return is_preset ? preset_value : (uint64_t)values[option].number;
}

static uint32_t default_count(const maria_items *items, uint64_t data_size) {
    if (items->layout == MARIA_PAGED) {
        return maria_items_across(items);
    }
    uint64_t whole = (data_size - items->offset) / (items->width * items->height);
    return (uint32_t)rd_max(1, rd_min(whole, ITEMS_MAX));
}

static bool choose_items(const rd_reader *data, maria_items *items) {
    const rd_value *values = data->job->options;
    const maria_items *preset = &presets[values[OPTION_PRESET].number];
    *items = (maria_items){.layout = (maria_layout)choose(values, OPTION_LAYOUT, preset->layout),
                           .offset = choose(values, OPTION_OFFSET, preset->offset),
                           .width = (uint32_t)choose(values, OPTION_WIDTH, preset->width),
                           .height = (uint32_t)choose(values, OPTION_HEIGHT, preset->height),
                           .count = (uint32_t)choose(values, OPTION_COUNT, preset->count)};
    if (items->offset >= rd_size(data)) {
        return rd_fail(data, RD_BAD_OPTION, "the offset 0x%llx lies beyond the %llu bytes of data",
                       (unsigned long long)items->offset, (unsigned long long)rd_size(data));
    }
    if (items->count == 0) {
        items->count = default_count(items, rd_size(data));
    }
    items->columns =
        (uint32_t)rd_min(choose(values, OPTION_COLUMNS, preset->columns), items->count);
    return true;
}

static bool choose_style(const rd_reader *data, maria_style *style) {
    const rd_value *values = data->job->options;
    maria_settings settings = {.mode = (maria_mode)values[OPTION_MODE].number,
                               .palette = (unsigned)values[OPTION_PALETTE].number,
                               .transparency =
                                   (maria_transparency)values[OPTION_TRANSPARENCY].number,
                               .is_pal = values[OPTION_TV].number == TV_PAL,
                               .colors = values[OPTION_COLORS].text};
    return atari7800_make_style(style, &settings, data->job->cpu) ||
           rd_fail(data, RD_BAD_OPTION, "the option colors must be %d hexadecimal digits",
                   2 * MARIA_REGISTERS);
}

static bool check_width(const rd_reader *data, const maria_items *items, const maria_style *style) {
    uint32_t width = items->columns * items->width * style->unpacker.pixels_per_byte;
    return width <= SHEET_WIDTH_MAX ||
           rd_fail(data, RD_BAD_OPTION, "the sheet would be %u pixels wide; choose fewer columns",
                   width);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader data = rd_from(&in, atari7800_has_header(&in) ? A78_HEADER_SIZE : 0);
    if (rd_size(&data) == 0) {
        rd_fail(&data, RD_TRUNCATED, "the file holds no graphics bytes");
        return;
    }
    maria_items items;
    maria_style style;
    if (choose_items(&data, &items) && choose_style(&data, &style) &&
        check_width(&data, &items, &style)) {
        atari7800_save_sheet(&data, &items, &style, "sheet.png");
    }
}

RD_FORMAT(atari7800_maria_format, .id = "maria",
          .description = "Atari 7800 graphics at a given place in any file",
          .recognition = "never: choose it with --format maria", .artifacts = "sheet.png",
          RD_OPTIONS(options), .decode = decode);
