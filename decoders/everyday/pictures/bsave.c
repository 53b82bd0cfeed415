/* A graphics screen that BASIC's BSAVE wrote: where it lay in memory, its size, and its bytes. */
#include "shared/bsave.h"
#include "pictures/raw_pixels.h"
#include "shared/palette_option.h"
#include "shared/rows.h"

enum { BANK_SIZE = 8192, WIDTH_MAX = 640 };

enum { OPTION_PALETTE, OPTION_MODE };

static const rd_option options[] = {
    [OPTION_PALETTE] = PALETTE_OPTION,
    [OPTION_MODE] = {.name = "mode",
                     .description = "the video mode; the default goes by the size",
                     .type = RD_CHOICE,
                     .choices = "vga|cga4|cga2|tandy"},
};

typedef struct video_mode {
    const char *name;
    uint32_t width, depth;
    uint32_t banks; /* that take the rows in turn */
    rd_aspect aspect;
} video_mode;

enum { VGA, CGA4, CGA2, TANDY };

static const video_mode modes[] = {
    [VGA] = {"vga", 320, 8, 1, {5, 6}},
    [CGA4] = {"cga4", 320, 2, 2, {5, 6}},
    [CGA2] = {"cga2", 640, 1, 2, {5, 12}},
    [TANDY] = {"tandy", 320, 4, 4, {5, 6}},
};

static uint32_t row_size(const video_mode *mode) {
    return mode->width * mode->depth / 8;
}

static uint32_t row_offset(const video_mode *mode, uint32_t y) {
    return BANK_SIZE * (y % mode->banks) + row_size(mode) * (y / mode->banks);
}

static uint32_t screen_size(const video_mode *mode) {
    return row_offset(mode, MODE_13H_HEIGHT - 1) + row_size(mode);
}

/* NULL for other memory, which holds variables, code or text. */
static const video_mode *guess_mode(const uint8_t *header) {
    enum { CGA_SIZE_MAX = 2 * BANK_SIZE + 128, TANDY_SIZE_MAX = 4 * BANK_SIZE };
    uint16_t segment = rd_le16(header + BSAVE_SEGMENT_AT);
    uint16_t size = rd_le16(header + BSAVE_SIZE_AT);
    if (rd_le16(header + BSAVE_OFFSET_AT) != 0 ||
        (segment != BSAVE_VGA_SEGMENT && segment != BSAVE_CGA_SEGMENT)) {
        return NULL;
    }
    if (size >= MODE_13H_SIZE) {
        return &modes[VGA];
    }
    const video_mode *mode = &modes[size <= CGA_SIZE_MAX ? CGA4 : TANDY];
    bool fits = segment == BSAVE_CGA_SEGMENT && size >= screen_size(mode) && size <= TANDY_SIZE_MAX;
    return fits ? mode : NULL;
}

enum { RAMP_STEPS = 4, HUES = 6 * RAMP_STEPS };

/* Around the wheel a channel rises, stays high for a third, falls, and stays low for a third. */
static uint8_t level_at(const uint8_t ramp[RAMP_STEPS + 1], unsigned hue) {
    hue %= HUES;
    unsigned falling = hue < 4 * RAMP_STEPS ? 4 * RAMP_STEPS - hue : 0;
    return ramp[rd_min(rd_min(hue, falling), RAMP_STEPS)];
}

/* What the BIOS sets for mode 13h: RGBI, greys, and a wheel of hues in nine strengths. */
static void set_vga_start_palette(rd_palette *palette) {
    static const uint8_t greys[] = {0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63};
    static const uint8_t ramps[][RAMP_STEPS + 1] = {
        {0, 16, 31, 47, 63}, {31, 39, 47, 55, 63}, {45, 49, 54, 58, 63},
        {0, 7, 14, 21, 28},  {14, 17, 21, 24, 28}, {20, 22, 24, 26, 28},
        {0, 4, 8, 12, 16},   {8, 10, 12, 14, 16},  {11, 12, 13, 15, 16}};
    palette_rgbi(palette);
    palette->count = PALETTE_COLORS;
    rd_color *next = palette->colors + RGBI_COLORS;
    for (size_t i = 0; i < RD_COUNT(greys); i++) {
        *next++ = color_from_vga((uint8_t[]){greys[i], greys[i], greys[i]});
    }
    for (size_t i = 0; i < RD_COUNT(ramps); i++) {
        for (unsigned hue = 0; hue < HUES; hue++) {
            *next++ = color_from_vga((uint8_t[]){level_at(ramps[i], hue),
                                                 level_at(ramps[i], hue + 2 * HUES / 3),
                                                 level_at(ramps[i], hue + HUES / 3)});
        }
    }
}

static void choose_palette(rd_job *job, const video_mode *mode, rd_palette *palette) {
    if (palette_from_option(job, palette)) {
        palette->count = UINT32_C(1) << mode->depth;
    } else if (mode == &modes[VGA]) {
        set_vga_start_palette(palette);
    } else {
        pictures_raw_palette(palette, mode->depth);
    }
}

static void save_screen(const rd_reader *memory, const video_mode *mode,
                        const rd_palette *palette) {
    rd_job *job = memory->job;
    rd_picture picture = {.width = mode->width,
                          .height = MODE_13H_HEIGHT,
                          .palette = palette,
                          .aspect = mode->aspect};
    rd_begin_picture(job, picture, "image.png");
    for (uint32_t y = 0; y < picture.height; y++) {
        uint8_t bytes[MODE_13H_WIDTH];
        uint8_t pixels[WIDTH_MAX + ROW_SPARE];
        rows_read_at(memory, row_offset(mode, y), bytes, row_size(mode));
        row_from_packed(pixels, bytes, mode->depth, mode->width, job->cpu);
        rd_write(job, pixels, mode->width);
    }
    rd_end(job);
    rd_node info = rd_facts(job);
    rd_put_number(info, "width", picture.width);
    rd_put_number(info, "height", picture.height);
    rd_put_string(info, "mode", mode->name);
    rd_save_facts(info, "info.json");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[BSAVE_HEADER_SIZE];
    rd_bytes(&in, header, sizeof header);
    const rd_value *chosen = &job->options[OPTION_MODE];
    const video_mode *mode = chosen->given ? &modes[chosen->number] : guess_mode(header);
    if (header[0] != BSAVE_MARK) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with 0xFD");
        return;
    }
    if (mode == NULL) {
        rd_fail(&in, RD_UNSUPPORTED, "no known screen has its address and size: give a mode");
        return;
    }
    rd_palette palette;
    choose_palette(job, mode, &palette);
    if (!rd_need(&in, 1)) {
        return;
    }
    uint32_t size = rd_le16(header + BSAVE_SIZE_AT);
    rd_reader memory = rd_slice(&in, BSAVE_HEADER_SIZE, rd_min(size, rd_left(&in)));
    save_screen(&memory, mode, &palette);
    rd_need(&in, size);
    rd_need(&memory, screen_size(mode));
    rd_extent(job, BSAVE_HEADER_SIZE + size);
}

static rd_grade probe(const rd_glimpse *file) {
    bool is_screen = file->size > BSAVE_HEADER_SIZE && file->head[0] == BSAVE_MARK &&
                     guess_mode(file->head) != NULL &&
                     file->size - BSAVE_HEADER_SIZE <=
                         rd_le16(file->head + BSAVE_SIZE_AT) + (uint64_t)BSAVE_SLACK_MAX;
    return is_screen ? RD_BY_STRUCTURE : RD_NO;
}

RD_FORMAT(pictures_bsave_format, .id = "bsave",
          .description = "CGA, Tandy or VGA screen saved by BASIC's BSAVE",
          .recognition = "starts with 0xFD, and the address and size of a graphics screen",
          .artifacts = "image.png, info.json", RD_OPTIONS(options), .probe = probe,
          .decode = decode);
