/* PCPaint's and Pictor's PIC: a header, the video mode's palette, and blocks of runs that unpack to
 * whole planes, each with its bottom row first. */
#include "pictures/stand_in_palette.h"
#include "shared/aspect.h"
#include "shared/rows.h"

#define SIGNATURE "\x34\x12"

enum { WIDTH_AT = 2, HEIGHT_AT = 4, LAYOUT_AT = 10, MARK_AT = 11, MODE_AT = 12, HEADER_SIZE = 13 };
enum { MARK = 0xFF, FIRST_GRAPHICS_MODE = 'A', SIDE_MAX = 2048 };
enum { NO_PALETTE, CGA_PALETTE, RGBI_PALETTE, EGA_PALETTE, VGA_PALETTE, SHORT_VGA_PALETTE };

/* A layout has the number of planes less 1 in its high half, and the bits of each in its low. */
static bool is_header(const uint8_t *header) {
    unsigned layout = header[LAYOUT_AT];
    bool is_known = layout == 1 || layout == 2 || layout == 4 || layout == 8 || layout == 0x11 ||
                    layout == 0x31;
    return memcmp(header, RD_LITERAL(SIGNATURE)) == 0 && header[MARK_AT] == MARK && is_known &&
           rd_le16(header + WIDTH_AT) - 1U < SIDE_MAX &&
           rd_le16(header + HEIGHT_AT) - 1U < SIDE_MAX;
}

static rd_grade probe(const rd_glimpse *file) {
    return file->head_size >= HEADER_SIZE && is_header(file->head) ? RD_BY_STRUCTURE : RD_NO;
}

/* ---- Colours -------------------------------------------------------------------------------- */

/* Bits 2 to 0 give two thirds of red, green and blue, and bits 5 to 3 one third. */
static rd_color color_from_ega(unsigned number) {
    uint8_t levels[3];
    for (unsigned i = 0; i < 3; i++) {
        levels[i] = (uint8_t)(42 * (number >> (2 - i) & 1) + 21 * (number >> (5 - i) & 1));
    }
    return color_from_vga(levels);
}

static void read_cga_palette(rd_palette *palette, rd_reader *in) {
    static const uint8_t sets[][3] = {{3, 5, 7},    {2, 4, 6},    {3, 4, 7},
                                      {11, 13, 15}, {10, 12, 14}, {11, 12, 15}};
    const uint8_t *set = sets[rd_u8(in) % RD_COUNT(sets)];
    palette->colors[0] = color_from_rgbi(rd_u8(in) % RGBI_COLORS);
    for (size_t i = 0; i < 3; i++) {
        palette->colors[i + 1] = color_from_rgbi(set[i]);
    }
}

static void choose_palette(rd_job *job, rd_palette *palette, unsigned depth) {
    if (depth == 4) {
        palette_rgbi(palette);
        return;
    }
    stand_in_palette(job, palette, depth);
    if (depth > 1 && !job->options[0].given) {
        rd_missing(job, "a palette", "colours");
    }
}

static void read_palette(rd_palette *palette, rd_reader *in, unsigned depth) {
    unsigned kind = rd_u16le(in);
    rd_reader stored = rd_take(in, rd_u16le(in));
    palette_black(palette);
    if (kind == NO_PALETTE || (kind == CGA_PALETTE && depth != 2)) {
        choose_palette(in->job, palette, depth);
    } else if (kind == CGA_PALETTE) {
        read_cga_palette(palette, &stored);
    } else if (kind <= EGA_PALETTE) {
        for (size_t i = 0; i < (size_t)1 << depth; i++) {
            unsigned number = rd_u8(&stored);
            palette->colors[i] = kind == EGA_PALETTE ? color_from_ega(number)
                                                     : color_from_rgbi(number % RGBI_COLORS);
        }
    } else if (kind <= SHORT_VGA_PALETTE) {
        uint8_t levels[PALETTE_BYTES];
        size_t count = (size_t)1 << depth;
        rd_bytes(&stored, levels, 3 * count);
        if (!vga_levels_valid(levels, 3 * count)) {
            rd_fail(in, RD_UNSUPPORTED, "a palette of more than 6 bits is not supported");
        }
        palette_from_vga(palette, levels, count);
    } else {
        rd_fail(in, RD_UNSUPPORTED, "palettes of kind %u are not supported", kind);
    }
}

/* ---- Pixels --------------------------------------------------------------------------------- */

/* Each block chooses the byte that marks its runs. Gives the size of what it held. */
static size_t unpack_block(rd_reader *in, uint8_t *planes, size_t room) {
    rd_reader block = rd_take(in, (uint16_t)(rd_u16le(in) - 2));
    rd_skip(&block, 2); /* its unpacked size */
    uint8_t marker = rd_u8(&block);
    size_t size = 0;
    while (rd_more(&block)) {
        uint8_t value = rd_u8(&block);
        size_t count = 1;
        if (value == marker) {
            count = rd_u8(&block);
            count = count != 0 ? count : rd_u16le(&block);
            value = rd_u8(&block);
        }
        count = (size_t)rd_min(count, room - size);
        memset(planes + size, value, count);
        size += count;
    }
    return size;
}

static void unpack(rd_reader *in, uint8_t *planes, size_t size) {
    unsigned blocks = rd_u16le(in);
    if (blocks == 0) {
        rd_bytes(in, planes, size);
        return;
    }
    size_t done = 0;
    for (; blocks > 0 && rd_ok(in); blocks--) {
        done += unpack_block(in, planes + done, size - done);
    }
    if (done < size) {
        rd_fail(in, RD_CORRUPT, "the runs end before the picture does");
    }
}

static void save_pixels(rd_reader *in, rd_picture picture, unsigned planes, unsigned bits) {
    rd_job *job = in->job;
    size_t line_size = (size_t)rd_groups((uint64_t)picture.width * bits, 8);
    size_t plane_size = line_size * picture.height;
    uint8_t *stored = rd_allocate(job, planes * plane_size + ROW_SPARE);
    unpack(in, stored, stored != NULL ? planes * plane_size : 0);
    if (!rd_ok(in)) {
        return;
    }
    uint8_t row[SIDE_MAX + ROW_SPARE];
    rd_begin_picture(job, picture, "image.png");
    for (size_t y = picture.height; y > 0; y--) {
        const uint8_t *line = stored + (y - 1) * line_size;
        if (bits == 1) {
            row_from_bit_planes(row, line, plane_size, planes, picture.width, job->cpu);
        } else if (bits < 8) {
            row_from_packed(row, line, bits, picture.width, job->cpu);
        }
        rd_write(job, bits < 8 ? row : line, picture.width);
    }
    rd_end(job);
    rd_extent(job, rd_tell(in));
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    rd_bytes(&in, header, sizeof header);
    if (!is_header(header) || header[MODE_AT] < FIRST_GRAPHICS_MODE) {
        rd_fail(&in, RD_UNSUPPORTED, "only the graphics modes of version 2 are supported");
        return;
    }
    unsigned planes = header[LAYOUT_AT] / 16 + 1U;
    unsigned bits = header[LAYOUT_AT] % 16;
    rd_palette palette;
    read_palette(&palette, &in, planes * bits);
    rd_picture picture = {.width = rd_le16(header + WIDTH_AT),
                          .height = rd_le16(header + HEIGHT_AT),
                          .palette = &palette};
    picture.aspect = aspect_if_320x200(picture.width, picture.height);
    save_pixels(&in, picture, planes, bits);
}

RD_FORMAT(pictures_pcpaint_format, .id = "pcpaint", .flags = RD_EXPERIMENTAL,
          .description = "PCPaint or Pictor picture",
          .recognition = "the bytes 34 12, and a header with a known layout of planes",
          .artifacts = "image.png", RD_OPTIONS(palette_options), .memory = 6 * RD_MIB,
          .probe = probe, .decode = decode);
