#include "atari7800/style.h"

#include "shared/text.h"

enum { OPAQUE = 255, LUMA_STEP = 17, LUMA_OF_A_HUE = 20 };

/* What a hue adds to red, green and blue: U = 76 cos a and V = 76 sin a, converted from YUV. The
 * angle a starts at 190.7 degrees, which is hue 1 on PAL and one before it on NTSC, and falls by
 * 26.7 a step. */
static const int16_t chroma[16][3] = {
    {-16, 38, -152}, {24, 17, -148},  {59, -8, -113}, {81, -31, -54},
    {86, -47, 16},   {73, -53, 84},   {44, -48, 133}, {6, -33, 154},
    {-34, -10, 142}, {-66, 14, 100},  {-84, 36, 37},  {-84, 50, -35},
    {-67, 53, -99},  {-35, 45, -142}, {5, 28, -154},  {43, 4, -134}};

static uint8_t clamp_level(int level) {
    return (uint8_t)(level < 0 ? 0 : level > UINT8_MAX ? UINT8_MAX : level);
}

static rd_color register_color(uint8_t value, bool is_pal) {
    int hue = value >> 4;
    int luma = LUMA_STEP * (value & 15);
    if (hue == 0) {
        return (rd_color){(uint8_t)luma, (uint8_t)luma, (uint8_t)luma, OPAQUE};
    }
    const int16_t *added = chroma[is_pal ? hue - 1 : hue];
    luma += LUMA_OF_A_HUE;
    return (rd_color){clamp_level(luma + added[0]), clamp_level(luma + added[1]),
                      clamp_level(luma + added[2]), OPAQUE};
}

static bool parse_registers(const char *digits, uint8_t registers[MARIA_REGISTERS]) {
    for (size_t i = 0; i < 2 * MARIA_REGISTERS; i++, digits++) {
        int value = hex_value(*digits);
        if (value < 0) {
            return false;
        }
        registers[i / 2] = (uint8_t)(registers[i / 2] << 4 | value);
    }
    return *digits == '\0';
}

/* Colour 0 of every palette has no register: it shows the background. */
static void make_palette(rd_palette *palette, const uint8_t *registers,
                         const maria_settings *settings) {
    palette->count = MARIA_UNWRITTEN + 1;
    for (unsigned entry = 0; entry <= MARIA_UNWRITTEN; entry++) {
        bool is_background = entry % 4 == 0;
        uint8_t value = registers[is_background ? 0 : entry - entry / 4];
        palette->colors[entry] = register_color(value, settings->is_pal);
        if (is_background && settings->transparency == MARIA_BY_INDEX) {
            palette->colors[entry].alpha = 0;
        }
    }
    if (settings->transparency == MARIA_AS_HARDWARE) {
        palette->colors[MARIA_UNWRITTEN].alpha = 0;
    }
}

/* Narrow pixels follow each other at about 7.1 MHz; square ones would at 6.14 (NTSC) or 7.38. */
static rd_aspect pixel_aspect(const maria_settings *settings) {
    rd_aspect aspect = settings->is_pal ? (rd_aspect){26, 25} : (rd_aspect){6, 7};
    if (settings->mode == MARIA_160A || settings->mode == MARIA_160B) {
        aspect.width *= 2;
    }
    return aspect;
}

bool atari7800_make_style(maria_style *style, const maria_settings *settings, uint32_t cpu) {
    uint8_t registers[MARIA_REGISTERS] = {0};
    if (!parse_registers(settings->colors, registers)) {
        return false;
    }
    bool marks_unwritten = settings->transparency == MARIA_AS_HARDWARE;
    *style = (maria_style){.aspect = pixel_aspect(settings),
                           .blank = marks_unwritten ? MARIA_UNWRITTEN : 0};
    make_palette(&style->palette, registers, settings);
    atari7800_prepare(&style->unpacker, settings->mode, settings->palette, marks_unwritten, cpu);
    return true;
}
