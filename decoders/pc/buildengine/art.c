/* Build's TILESnnn.ART: lists of widths, heights and facts, and then each tile by columns. */
#include "shared/columns.h"
#include "shared/palette_option.h"

enum {
    VERSION = 1,
    FIRST_AT = 8,
    LAST_AT = 12,
    HEADER_SIZE = 16,
    NUMBER_LIMIT = 65536,
    SIDE_SIZE = 2,
    FACTS_SIZE = 4,
    LISTED_SIZE = 2 * SIDE_SIZE + FACTS_SIZE, /* of a tile, in the three lists */
    FRAMES_MASK = 63,
    ANIMATION_SHIFT = 6,
    SPEED_MASK = 15,
    CLEAR = 255
};

typedef struct art {
    uint32_t first, count;
    const uint8_t *lists;
    uint64_t pixel_count;
} art;

typedef struct tile {
    uint32_t number;
    int32_t width, height;
    const uint8_t *facts;
} tile;

/* The header's own count is not to be trusted. 0 if this is no header. */
static uint32_t count_tiles(const uint8_t *header) {
    uint32_t first = rd_le32(header + FIRST_AT);
    uint32_t last = rd_le32(header + LAST_AT);
    return rd_le32(header) == VERSION && first <= last && last < NUMBER_LIMIT ? last - first + 1
                                                                              : 0;
}

static rd_grade probe(const rd_glimpse *file) {
    uint32_t count = file->head_size < HEADER_SIZE ? 0 : count_tiles(file->head);
    return count > 0 && HEADER_SIZE + count * LISTED_SIZE <= file->size ? RD_BY_STRUCTURE : RD_NO;
}

static tile tile_at(const art *file, size_t index) {
    const uint8_t *heights = file->lists + (size_t)file->count * SIDE_SIZE;
    const uint8_t *facts = heights + (size_t)file->count * SIDE_SIZE;
    return (tile){.number = file->first + (uint32_t)index,
                  .width = (int16_t)rd_le16(file->lists + index * SIDE_SIZE),
                  .height = (int16_t)rd_le16(heights + index * SIDE_SIZE),
                  .facts = facts + index * FACTS_SIZE};
}

static bool read_lists(rd_reader *in, art *file) {
    uint8_t header[HEADER_SIZE];
    rd_bytes(in, header, sizeof header);
    *file = (art){.first = rd_le32(header + FIRST_AT), .count = count_tiles(header)};
    if (file->count == 0) {
        return rd_fail(in, RD_CORRUPT, "the header is not that of an ART file of version 1");
    }
    file->lists = rd_load(in, (uint64_t)file->count * LISTED_SIZE);
    for (uint32_t i = 0; i < file->count && rd_ok(in); i++) {
        tile each = tile_at(file, i);
        if (each.width < 0 || each.height < 0) {
            return rd_fail(in, RD_CORRUPT, "tile %u has a negative side", each.number);
        }
        file->pixel_count += (uint32_t)(each.width * each.height);
    }
    return rd_ok(in);
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    art file;
    return read_lists(&in, &file) &&
           (file.pixel_count == rd_left(&in) || rd_name_matches(rd_name(job), "*.ART"));
}

/* Gives the palette's source. Blood keeps its colours in BLOOD.RFF, with 8 bits a level. */
static const char *choose_palette(rd_job *job, rd_palette *palette) {
    rd_reader file;
    if (palette_from_option(job, palette)) {
        return "option";
    }
    if (rd_companion(job, &file, "PALETTE.DAT") && palette_accept_vga(&file, palette)) {
        return "PALETTE.DAT";
    }
    if (rd_companion(job, &file, "BLOOD.PAL") &&
        palette_read_colors(&file, palette, PALETTE_COLORS, 3) == PALETTE_COLORS) {
        return "BLOOD.RFF";
    }
    palette_grey(palette);
    rd_missing(job, "PALETTE.DAT", "colours");
    return "grey";
}

static void describe(rd_node tiles, const tile *each) {
    static const char *const animations[] = {"none", "oscillate", "forward", "backward"};
    rd_node facts = rd_put_record(tiles, NULL);
    rd_put_number(facts, "number", each->number);
    rd_put_number(facts, "x_offset", (int8_t)each->facts[1]);
    rd_put_number(facts, "y_offset", (int8_t)each->facts[2]);
    rd_put_number(facts, "frames", each->facts[0] & FRAMES_MASK);
    rd_put_string(facts, "animation", animations[each->facts[0] >> ANIMATION_SHIFT]);
    rd_put_number(facts, "speed", each->facts[3] & SPEED_MASK);
}

static bool save_tile(rd_reader *in, const tile *each, const rd_palette *palette) {
    rd_picture picture = {.width = (uint32_t)each->width,
                          .height = (uint32_t)each->height,
                          .palette = palette,
                          .has_origin = true,
                          .origin_x = each->width / 2 + (int8_t)each->facts[1],
                          .origin_y = each->height / 2 + (int8_t)each->facts[2]};
    uint8_t *columns = rd_load(in, (uint64_t)picture.width * picture.height);
    if (columns != NULL) {
        columns_save_picture(in->job, picture, columns,
                             rd_print("tiles/%04u.png", each->number).chars);
        rd_release(in->job, columns);
    }
    return rd_ok(in);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    art file;
    if (!read_lists(&in, &file)) {
        return;
    }
    rd_palette palette;
    const char *palette_source = choose_palette(job, &palette);
    palette = palette_keyed(&palette, CLEAR);
    rd_node info = rd_facts(job);
    rd_put_number(info, "first_tile", file.first);
    rd_put_number(info, "last_tile", file.first + file.count - 1);
    rd_put_string(info, "palette_source", palette_source);
    rd_node tiles = rd_put_list(info, "tiles");
    uint32_t saved_count = 0;
    for (uint32_t i = 0; i < file.count && rd_ok(&in); i++) {
        tile each = tile_at(&file, i);
        if (each.width > 0 && each.height > 0 && save_tile(&in, &each, &palette)) {
            describe(tiles, &each);
            saved_count++;
        }
    }
    rd_extent(job, rd_tell(&in));
    if (saved_count > 0 || rd_ok(&in)) {
        rd_put_number(info, "tile_count", saved_count);
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(buildengine_art_format, .id = "build-art", .description = "Build engine tiles",
          .recognition = "version 1, and tiles that end with the file or the name *.ART",
          .artifacts = "tiles/NNNN.png, info.json", RD_OPTIONS(palette_options),
          .memory = 64 * RD_MIB, .probe = probe, .confirm = confirm, .decode = decode);
