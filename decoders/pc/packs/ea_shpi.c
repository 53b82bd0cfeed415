/* Electronic Arts' SHPI (FSH): a table of named blocks, which are pictures and palettes. */
#include "shared/palette_option.h"
#include "shared/part.h"

#define COMMON_PALETTE "!pal" /* the name of its block */

enum { SIZE_AT = 4, TABLE_AT = 16, NAME_SIZE = 4, ROW_SIZE = 8, ROWS_MAX = 8192 };
enum { BLOCK_DATA_AT = 16, VGA_PALETTE = 0x22, INDEXED_PICTURE = 0x7B, CLEAR = 255 };

/* A bundle fills its members up to a multiple of this, with any bytes. */
enum { BUNDLE_ALIGNMENT = 4 };

typedef struct block {
    uint8_t type;
    uint32_t distance; /* to the block that is attached to this one, or 0 */
    uint16_t width, height;
    rd_reader data;
} block;

typedef struct table {
    const uint8_t *rows;
    uint32_t count;
} table;

static const char *name_of(const table *blocks, uint32_t index) {
    return (const char *)blocks->rows + (size_t)index * ROW_SIZE;
}

static uint32_t offset_of(const table *blocks, uint32_t index) {
    return rd_le32(blocks->rows + (size_t)index * ROW_SIZE + NAME_SIZE);
}

static bool is_listed(const table *blocks, uint64_t offset) {
    for (uint32_t i = 0; i < blocks->count; i++) {
        if (offset_of(blocks, i) == offset) {
            return true;
        }
    }
    return false;
}

static block read_block(const rd_reader *file, uint64_t offset) {
    rd_reader in = rd_at(file, offset);
    block found = {.type = rd_u8(&in)};
    found.distance = rd_u24le(&in);
    found.width = rd_u16le(&in);
    found.height = rd_u16le(&in);
    found.data = rd_at(file, rd_min(offset + BLOCK_DATA_AT, rd_size(file)));
    return found;
}

/* Leaves the palette as it is unless this block is one. A cut one costs only the colours. */
static void take_palette(rd_job *job, uint64_t offset, rd_palette *palette) {
    rd_fault fault;
    rd_reader file = rd_input(job);
    rd_reader attempt = rd_attempt(&file, &fault);
    block found = read_block(&attempt, offset);
    if (found.type == VGA_PALETTE && found.width == PALETTE_COLORS) {
        const uint8_t *levels = rd_borrow(&found.data, PALETTE_BYTES);
        if (levels != NULL) {
            palette_from_vga(palette, levels, PALETTE_COLORS);
        }
    }
    part_settle(&attempt, "a palette");
}

/* Leaves the palette empty if neither the file nor the user gives one. */
static void find_common_palette(rd_job *job, const table *blocks, rd_palette *palette) {
    for (uint32_t i = 0; i < blocks->count; i++) {
        if (rd_name_matches(rd_print("%.*s", NAME_SIZE, name_of(blocks, i)).chars,
                            COMMON_PALETTE)) {
            take_palette(job, offset_of(blocks, i), palette);
            return;
        }
    }
    palette_from_option(job, palette);
}

/* DXT, 16-, 24- and 32-bit pictures, and any picture that is packed by itself. */
static bool is_later_picture(uint8_t type) {
    static const uint8_t types[] = {0x60, 0x61, 0x6D, 0x78, 0x7D, 0x7E, 0x7F, INDEXED_PICTURE};
    enum { PACKED = 0x80 };
    for (size_t i = 0; i < RD_COUNT(types); i++) {
        if ((type & ~PACKED) == types[i]) {
            return type != INDEXED_PICTURE;
        }
    }
    return false;
}

static void save_block(const rd_reader *file, const table *blocks, uint32_t index,
                       const rd_palette *common) {
    rd_job *job = file->job;
    uint64_t offset = offset_of(blocks, index);
    block found = read_block(file, offset);
    if (is_later_picture(found.type)) {
        rd_fail(&found.data, RD_UNSUPPORTED, "pictures of type %02X are not decoded", found.type);
    }
    uint64_t area = (uint64_t)found.width * found.height;
    if (found.type != INDEXED_PICTURE || area == 0 || !rd_need(&found.data, area)) {
        return;
    }
    rd_palette palette = *common;
    uint64_t next = offset + found.distance;
    if (found.distance != 0 && next < rd_size(file) && !is_listed(blocks, next)) {
        take_palette(job, next, &palette);
    }
    if (palette.count == 0) {
        palette_grey(&palette);
        rd_missing(job, COMMON_PALETTE, "the colours of some pictures");
    }
    palette.colors[CLEAR].alpha = 0;
    rd_member name = {.flags = RD_NO_FOLDERS,
                      .index = index,
                      .name = name_of(blocks, index),
                      .name_size = rd_length_within(name_of(blocks, index), NAME_SIZE)};
    rd_picture picture = {.width = found.width, .height = found.height, .palette = &palette};
    rd_begin_picture(job, picture, "%s", rd_choose_name(job, name, "images", ".png").chars);
    rd_copy(&found.data, area);
    rd_end_if_ok(&found.data);
}

static void decode(rd_job *job) {
    rd_reader file = rd_input(job);
    rd_seek(&file, SIZE_AT);
    uint32_t size = rd_u32le(&file);
    table blocks = {.count = rd_u32le(&file)};
    if (blocks.count > ROWS_MAX) {
        rd_fail(&file, RD_LIMIT, "it lists %u blocks, and the limit is %d", blocks.count, ROWS_MAX);
    }
    rd_seek(&file, TABLE_AT);
    blocks.rows = rd_load(&file, (uint64_t)blocks.count * ROW_SIZE);
    if (blocks.rows == NULL) {
        return;
    }
    rd_palette common = {0};
    find_common_palette(job, &blocks, &common);
    rd_fault fault;
    rd_reader attempt = rd_attempt(&file, &fault);
    for (uint32_t i = 0; i < blocks.count && rd_ok(&attempt); i++) {
        save_block(&attempt, &blocks, i, &common);
        part_settle(&attempt, "block %u", i);
    }
    rd_node info = rd_facts(job);
    rd_put_number(info, "entry_count", blocks.count);
    rd_save_facts(info, "info.json");
    rd_seek(&file, size); /* a cut between two blocks shows only here */
    bool is_aligned = rd_groups(size, BUNDLE_ALIGNMENT) * BUNDLE_ALIGNMENT == rd_size(&file);
    rd_extent(job, is_aligned ? rd_size(&file) : size);
}

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL("SHPI")) ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(packs_ea_shpi_format, .id = "ea-shpi",
          .description = "Electronic Arts pictures, as in The Need for Speed (FSH)",
          .recognition = "starts with SHPI", .artifacts = "images/NAME.png, info.json",
          RD_OPTIONS(palette_options), .memory = (uint64_t)ROWS_MAX * ROW_SIZE, .probe = probe,
          .decode = decode);
