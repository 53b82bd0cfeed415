#include "keen/keen1_planes.h"

#include "shared/names.h"

/* In EGAHEAD. Its first two fields each have a u32 for the latch, and one for the sprites. */
enum {
    PLANE_SIZES_AT = 0,
    TABLES_AT = 8,
    FONT_AT = 16,
    TILES_AT = 28,
    PICTURES_AT = 34,
    SPRITES_AT = 40,
    FLAGS_AT = 46,
    HEADER_SIZE = 48
};

enum { SPRITES_PACKED = 1, LATCH_PACKED = 2 };
enum { LITERAL_WIDTH = 8, END_CODE_SIZE = 4 /* at most, with the bits that flush it */ };
enum { TILE_COLUMNS = 13, FONT_COLUMNS = 16, FONT_SIDE = 8 };

static keen1_group group_at(const uint8_t *field) {
    return (keen1_group){.count = rd_le16(field), .offset = rd_le32(field + 2)};
}

static bool read_head(keen1_planes *planes, bool *is_packed) {
    uint8_t header[HEADER_SIZE];
    rd_reader head = planes->head;
    rd_bytes(&head, header, sizeof header);
    size_t own_field = sizeof(uint32_t) * planes->file;
    planes->size = rd_le32(header + PLANE_SIZES_AT + own_field);
    planes->table = rd_from(&head, rd_le32(header + TABLES_AT + own_field));
    planes->font = group_at(header + FONT_AT);
    planes->tiles = group_at(header + TILES_AT);
    planes->pictures = group_at(header + PICTURES_AT);
    planes->sprites = group_at(header + SPRITES_AT);
    unsigned flags = rd_le16(header + FLAGS_AT);
    *is_packed = (flags & (planes->file == KEEN1_LATCH ? LATCH_PACKED : SPRITES_PACKED)) != 0;
    if (planes->size == 0 || planes->size > KEEN1_PLANE_MAX) {
        rd_fail(&head, RD_CORRUPT, "it gives a plane %u bytes, and one may have 1 to %d",
                planes->size, KEEN1_PLANE_MAX);
    }
    return rd_report(&head);
}

static bool unpack(rd_reader *in, uint8_t *bytes, uint32_t size) {
    uint32_t stated = rd_u32le(in);
    unsigned widest = rd_u16le(in);
    if (stated < size) {
        return rd_fail(in, RD_CORRUPT, "it unpacks to %u bytes, and EGAHEAD expects %u", stated,
                       size);
    }
    if (widest <= LITERAL_WIDTH || widest > KEEN1_WIDEST_CODE) {
        return rd_fail(in, RD_CORRUPT, "its codes cannot have up to %u bits", widest);
    }
    lzw_style style = {.order = MSB_FIRST,
                       .literal_width = LITERAL_WIDTH,
                       .most_width = (uint8_t)widest,
                       .early = 1,
                       .controls = LZW_TWO_RESERVED};
    lz_target target = {.to = LZ_TO_MEMORY, .size = size, .may_be_cut = true};
    target.memory = bytes;
    lz_window window = lz_open(in->job, target);
    lzw_unpack(in, &window, &style);
    return lz_close(&window, in) && rd_skip(in, rd_min(rd_left(in), END_CODE_SIZE));
}

bool keen1_read_planes(keen1_planes *planes, keen1_file file, rd_reader *in, rd_reader head) {
    *planes = (keen1_planes){.file = file, .head = head, .palette = ega_palette()};
    bool is_packed = false;
    if (!read_head(planes, &is_packed)) {
        return false;
    }
    uint32_t size = planes->size * (EGA_PLANES + (file == KEEN1_SPRITES ? 1U : 0U));
    planes->bytes = rd_allocate(in->job, size);
    planes->pixels = rd_allocate(in->job, 8 * (uint64_t)planes->size);
    if (!rd_ok(in)) {
        return false;
    }
    return is_packed ? unpack(in, planes->bytes, size) : rd_bytes(in, planes->bytes, size);
}

bool keen1_read_input(keen1_planes *planes, keen1_file file, rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader head;
    rd_text name = name_with_stem(job, "EGAHEAD");
    if (!rd_companion(job, &head, "%s", name.chars)) {
        return rd_fail(&in, RD_MISSING_COMPANION, "it needs %s, which lists its contents",
                       name.chars);
    }
    if (!keen1_read_planes(planes, file, &in, head)) {
        return false;
    }
    rd_extent(job, rd_tell(&in));
    return true;
}

/* Fills the planes' pixels with so many groups of eight. */
static bool draw(const keen1_planes *planes, uint64_t offset, uint64_t groups, const char *what) {
    rd_job *job = planes->head.job;
    if (groups == 0) {
        return false;
    }
    if (offset + groups > planes->size) {
        rd_reader input = rd_input(job);
        rd_damage(&input, RD_CORRUPT, "%s puts %s outside the planes", planes->head.source->name,
                  what);
        return false;
    }
    const uint8_t *first = planes->bytes + offset;
    const uint8_t *mask =
        planes->file == KEEN1_SPRITES ? first + (size_t)EGA_PLANES * planes->size : NULL;
    ega_merge(planes->pixels, first, planes->size, mask, (size_t)groups);
    return rd_spend(job, groups); /* any number of entries may name the same bytes */
}

static bool draw_sheet(const keen1_planes *planes, keen1_group group, uint32_t side,
                       uint32_t columns, tile_sheet *sheet) {
    *sheet = (tile_sheet){.pixels = planes->pixels,
                          .count = group.count,
                          .tile_width = side,
                          .tile_height = side,
                          .columns = columns,
                          .palette = &planes->palette,
                          .aspect = ASPECT_320X200,
                          .blank = EGA_CLEAR};
    return draw(planes, group.offset, (uint64_t)group.count * side * side / 8,
                side == FONT_SIDE ? "the font" : "the tiles");
}

bool keen1_draw_tiles(const keen1_planes *planes, tile_sheet *sheet) {
    return draw_sheet(planes, planes->tiles, KEEN1_TILE_SIDE, TILE_COLUMNS, sheet);
}

bool keen1_draw_font(const keen1_planes *planes, tile_sheet *sheet) {
    return draw_sheet(planes, planes->font, FONT_SIDE, FONT_COLUMNS, sheet);
}

void keen1_save_picture(const keen1_planes *planes, uint64_t offset, uint32_t width,
                        uint32_t height, const char *name) {
    rd_picture shape = {
        .width = width, .height = height, .palette = &planes->palette, .aspect = ASPECT_320X200};
    if (draw(planes, offset, (uint64_t)width / 8 * height, name)) {
        rd_save_picture(planes->head.job, shape, planes->pixels, "%s", name);
    }
}
