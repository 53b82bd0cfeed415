/* A bare VGA palette: 256 colours of three 6-bit levels, as a game sends them to the DAC. */
#include "shared/padding.h"
#include "shared/palette.h"

enum { SWATCH_SIDE = 16, DISTINCT_MIN = 16 };

enum { RED, GREEN, BLUE, CHANNELS };
enum { BRIGHT_LEVEL = 56, BRIGHT_PERCENT = 85, DIM_PERCENT = 60 };

enum { OPTION_OFFSET };

static const rd_option options[] = {
    [OPTION_OFFSET] = {.name = "offset",
                       .description = "where the palette starts in a larger file",
                       .type = RD_NUMBER,
                       .max = INT64_MAX,
                       .fallback = "0"},
};

static bool has_many_colors(const uint8_t *levels) {
    uint32_t seen[DISTINCT_MIN];
    size_t count = 0;
    for (size_t i = 0; i < PALETTE_COLORS && count < DISTINCT_MIN; i++) {
        seen[count] = rd_le24(levels + 3 * i);
        size_t first = 0;
        while (seen[first] != seen[count]) {
            first++;
        }
        count += first == count;
    }
    return count == DISTINCT_MIN;
}

/* Colours of four bytes, or levels of two, leave every fourth byte 0. */
static bool has_spare_bytes(const uint8_t *levels) {
    uint8_t bits[4] = {0};
    for (size_t i = 0; i < PALETTE_BYTES; i++) {
        bits[i % sizeof bits] |= levels[i];
    }
    return bits[0] == 0 || bits[sizeof bits - 1] == 0;
}

static unsigned distance(uint8_t a, uint8_t b) {
    return a > b ? a - b : b - a;
}

/* The sum of the distances between levels that lie `gap` apart, for every `step`th from `first`. */
static uint64_t roughness(const uint8_t *levels, size_t first, size_t step, size_t gap) {
    unsigned sum = 0;
    for (size_t i = first; i < PALETTE_BYTES - 2 * CHANNELS; i += step) {
        sum += distance(levels[i], levels[i + gap]);
    }
    return sum;
}

/* Pictures, maps and tables can be made of low bytes too, but they do not come in threes. Either
 * each colour is like the next, as in a ramp, or green is nearer to its own red or blue than blue
 * is to the next red. A palette that never gets bright must show this more clearly. */
static bool comes_in_threes(const uint8_t *levels) {
    uint8_t brightest = 0;
    for (size_t i = 0; i < PALETTE_BYTES; i++) {
        brightest = levels[i] > brightest ? levels[i] : brightest;
    }
    unsigned percent = brightest >= BRIGHT_LEVEL ? BRIGHT_PERCENT : DIM_PERCENT;
    uint64_t in_step = roughness(levels, 0, 1, CHANNELS);
    uint64_t out_of_step =
        rd_min(roughness(levels, 0, 1, CHANNELS - 1), roughness(levels, 0, 1, CHANNELS + 1));
    uint64_t within =
        rd_min(roughness(levels, RED, CHANNELS, 1), roughness(levels, GREEN, CHANNELS, 1));
    uint64_t across = roughness(levels, BLUE, CHANNELS, 1);
    return 100 * in_step < percent * out_of_step || 100 * within < percent * across;
}

/* Many longer files start with 768 such bytes, so nothing but padding may follow them. Zeros could
 * be the black end of a palette in a wider layout, so with those it takes every clue. */
static rd_grade probe(const rd_glimpse *file) {
    const uint8_t *levels = file->head;
    if (!has_unpadded_size(file, PALETTE_BYTES) || !vga_levels_valid(levels, PALETTE_BYTES)) {
        return RD_NO;
    }
    bool has_usual_name = rd_name_matches(file->name, "*.PAL");
    bool zeros_follow = file->size > PALETTE_BYTES && levels[PALETTE_BYTES] == 0;
    bool is_palette = zeros_follow
                          ? has_usual_name && has_many_colors(levels) && !has_spare_bytes(levels)
                          : has_usual_name || (has_many_colors(levels) && comes_in_threes(levels));
    return is_palette ? RD_BY_GUESS : RD_NO;
}

static bool read_palette(rd_reader *in, rd_palette *palette) {
    rd_reader place = *in;
    const uint8_t *levels = rd_borrow(in, PALETTE_BYTES);
    if (levels == NULL) {
        return false;
    }
    palette_from_vga(palette, levels, PALETTE_COLORS);
    for (size_t i = 0; i < PALETTE_BYTES; i++) {
        if (levels[i] > VGA_LEVEL_MAX) {
            rd_skip(&place, i);
            return rd_fail(&place, RD_CORRUPT, "a level is %u, but VGA levels end at %d", levels[i],
                           VGA_LEVEL_MAX);
        }
    }
    return true;
}

static void save_gimp_palette(rd_job *job, const rd_palette *palette) {
    rd_begin_data(job, "palette.gpl");
    rd_write(job, RD_LITERAL("GIMP Palette\nName: VGA palette\nColumns: 16\n#\n"));
    for (unsigned i = 0; i < PALETTE_COLORS; i++) {
        rd_color color = palette->colors[i];
        rd_text line = rd_print("%3u %3u %3u\tIndex %u\n", color.red, color.green, color.blue, i);
        rd_write(job, line.chars, line.length);
    }
    rd_end(job);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_palette palette;
    rd_seek(&in, (uint64_t)job->options[OPTION_OFFSET].number);
    if (read_palette(&in, &palette)) {
        rd_extent(job, rd_tell(&in));
        palette_save_swatch(job, &palette, SWATCH_SIDE, "palette.png");
        save_gimp_palette(job, &palette);
    }
}

RD_FORMAT(dos_vga_palette_format, .id = "vga-palette",
          .description = "VGA palette of 256 colours with 6-bit levels",
          .recognition = "768 bytes, none above 63, named *.pal or with 16 different colours and "
                         "levels that come in threes",
          .artifacts = "palette.png, palette.gpl", RD_OPTIONS(options), .probe = probe,
          .decode = decode);
