#include "ground.h"

#include "shared/padding.h"
#include "shared/palette.h"
#include "shared/planes.h"

enum {
    TABLE_SIZE = 1056,
    DEMO_TABLE_SIZE = 1040, /* an object lacks its last byte, which names a sound */

    OBJECT_SIZE = 28,
    FIRST_FRAME_AT = 2,
    FRAME_COUNT_AT = 3,
    WIDTH_AT = 4,
    HEIGHT_AT = 5,
    FRAME_SIZE_AT = 6,
    MASK_AT = 8,
    FRAMES_AT = 21,

    EGA_PALETTES_SIZE = 24,
    LEVELS_SIZE = 3 * LEMMINGS_OWN_COLORS,
};

static lemmings_piece read_object(rd_reader *in, size_t size) {
    uint8_t row[OBJECT_SIZE];
    rd_bytes(in, row, size);
    uint32_t offset = rd_le16(row + FRAMES_AT);
    return (lemmings_piece){.width = row[WIDTH_AT],
                            .height = row[HEIGHT_AT],
                            .planes = 4,
                            .offset = offset,
                            .mask_offset = offset + rd_le16(row + MASK_AT),
                            .first_frame = row[FIRST_FRAME_AT],
                            .frame_count = row[FRAME_COUNT_AT],
                            .frame_size = rd_le16(row + FRAME_SIZE_AT)};
}

/* Terrain has only the style's own colours, so its fourth plane is also its mask. */
static lemmings_piece read_terrain(rd_reader *in) {
    lemmings_piece piece = {.planes = 4, .frame_count = 1};
    piece.width = rd_u8(in);
    piece.height = rd_u8(in);
    piece.offset = rd_u16le(in);
    piece.mask_offset = rd_u16le(in);
    rd_skip(in, 2);
    return piece;
}

void lemmings_set_colors(rd_palette *palette, const uint8_t *levels) {
    for (size_t i = 0; i < LEMMINGS_OWN_COLORS; i++) {
        palette->colors[LEMMINGS_OWN_COLORS + i] = color_from_vga(levels + 3 * i);
    }
    /* The game gives bricks and rubble the first of them. */
    palette->colors[LEMMINGS_OWN_COLORS - 1] = palette->colors[LEMMINGS_OWN_COLORS];
}

bool lemmings_read_ground(rd_reader *in, lemmings_ground *ground) {
    ground->is_demo = rd_size(in) >= DEMO_TABLE_SIZE && unpadded_size(in) <= DEMO_TABLE_SIZE &&
                      rd_size(in) != TABLE_SIZE;
    for (size_t i = 0; i < LEMMINGS_OBJECTS; i++) {
        ground->objects[i] = read_object(in, ground->is_demo ? OBJECT_SIZE - 1 : OBJECT_SIZE);
    }
    for (size_t i = 0; i < LEMMINGS_TERRAINS; i++) {
        ground->terrains[i] = read_terrain(in);
    }
    uint8_t own[LEVELS_SIZE];
    uint8_t common[LEVELS_SIZE];
    rd_skip(in, EGA_PALETTES_SIZE);
    rd_bytes(in, own, sizeof own);
    rd_bytes(in, common, sizeof common);
    palette_from_vga(&ground->palette, common, LEMMINGS_OWN_COLORS);
    lemmings_set_colors(&ground->palette, own);
    ground->palette.colors[LEMMINGS_CLEAR].alpha = 0;
    ground->palette.count = LEMMINGS_CLEAR + 1;
    return rd_ok(in);
}

bool lemmings_load_planes(rd_reader *in, lemmings_ground *ground) {
    rd_span first = lemmings_load_section(in);
    rd_span second = lemmings_load_section(in);
    ground->terrain_planes = ground->is_demo ? second : first;
    ground->object_planes = ground->is_demo ? first : second;
    return rd_ok(in);
}

bool lemmings_draw_piece(const rd_reader *in, rd_span planes, const lemmings_piece *piece,
                         uint32_t frame, uint8_t *pixels) {
    size_t count = (size_t)piece->width * piece->height;
    size_t plane_size = count / 8;
    size_t start = (size_t)frame * piece->frame_size;
    size_t end =
        (size_t)rd_max(piece->offset + piece->planes * plane_size, piece->mask_offset + plane_size);
    if (count == 0 || piece->width % 8 != 0 || start + end > planes.size) {
        return rd_fail(in, RD_CORRUPT, "a piece does not fit the graphics of its style");
    }
    const uint8_t *mask = planes.data + start + piece->mask_offset;
    merge_bit_planes(pixels, planes.data + start + piece->offset, plane_size, piece->planes,
                     plane_size);
    for (size_t i = 0; i < count; i++) {
        pixels[i] = mask[i / 8] & 0x80 >> i % 8 ? pixels[i] : LEMMINGS_CLEAR;
    }
    return true;
}
