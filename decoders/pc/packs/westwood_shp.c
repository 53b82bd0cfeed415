/* Westwood's SHP as Dune II has it: sprites of any size, each packed by itself. */
#include "packs/westwood.h"
#include "shared/padding.h"
#include "shared/palette_option.h"
#include "shared/part.h"

enum { COUNT_SIZE = 2, LEAST_TABLE_SIZE = COUNT_SIZE + 4 };
enum {
    HEIGHT_AT = 2,
    WIDTH_AT = 3,
    SECOND_HEIGHT_AT = 5,
    STORED_AT = 6,
    UNPACKED_AT = 8,
    HEADER_SIZE = 10
};
enum { FLAG_COLORS = 1, FLAG_NOT_PACKED = 2, FLAG_COLOR_COUNT = 4, FLAGS_END = 8 };
enum { CLEAR = 0, USUAL_COLOR_COUNT = 16, WIDTH_MAX = 640 };

/* The count is followed by an offset for each sprite and one for the end. */
typedef struct table {
    uint32_t count;
    bool is_wide; /* offsets have 32 bits and count from the first of them, not 16 from the start */
} table;

typedef struct stage {
    uint8_t pixels[WIDTH_MAX * UINT8_MAX];
    uint8_t runs[UINT16_MAX];
    uint8_t colors[PALETTE_COLORS];
    size_t color_count;
} stage;

static table parse_table(const uint8_t start[LEAST_TABLE_SIZE]) {
    uint32_t count = rd_le16(start);
    return (table){count, rd_le32(start + COUNT_SIZE) == 4 * (count + 1)};
}

static size_t row_place(table sprites, uint32_t number) {
    return COUNT_SIZE + (size_t)number * (sprites.is_wide ? 4 : 2);
}

static uint64_t parse_offset(table sprites, const uint8_t *row) {
    return sprites.is_wide ? COUNT_SIZE + (uint64_t)rd_le32(row) : rd_le16(row);
}

static bool is_sprite_header(const uint8_t *header, uint64_t room) {
    uint16_t stored = rd_le16(header + STORED_AT);
    return rd_le16(header) < FLAGS_END && header[HEIGHT_AT] == header[SECOND_HEIGHT_AT] &&
           stored >= HEADER_SIZE && stored <= room;
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < LEAST_TABLE_SIZE) {
        return RD_NO;
    }
    table sprites = parse_table(file->head);
    uint64_t offset = parse_offset(sprites, file->head + COUNT_SIZE);
    if (sprites.count == 0 || offset != row_place(sprites, sprites.count + 1) ||
        offset + HEADER_SIZE > file->head_size) {
        return RD_NO;
    }
    for (uint32_t i = 1; i <= sprites.count; i++) {
        uint64_t next = parse_offset(sprites, file->head + row_place(sprites, i));
        if (next < offset + HEADER_SIZE ||
            (i == 1 && !is_sprite_header(file->head + offset, next - offset))) {
            return RD_NO;
        }
        offset = next;
    }
    return fills_file(file, offset) ? RD_BY_STRUCTURE : RD_NO;
}

/* A sprite that the game recolours has few colours, and names them by their place in a list. */
static void read_colors(rd_reader *in, unsigned flags, stage *scene) {
    if (flags & FLAG_COLORS) {
        scene->color_count = flags & FLAG_COLOR_COUNT ? rd_u8(in) : USUAL_COLOR_COUNT;
        rd_bytes(in, scene->colors, scene->color_count);
        return;
    }
    scene->color_count = PALETTE_COLORS;
    for (size_t i = 0; i < PALETTE_COLORS; i++) {
        scene->colors[i] = (uint8_t)i;
    }
}

/* Each byte is a pixel, but CLEAR is followed by a count. */
static bool draw_runs(const rd_reader *in, stage *scene, size_t size, size_t area) {
    const uint8_t *end = scene->runs + size;
    size_t drawn = 0;
    memset(scene->pixels, CLEAR, area);
    for (const uint8_t *at = scene->runs; at < end && drawn < area; at++) {
        if (*at == CLEAR && at + 1 < end) {
            drawn += *++at;
        } else if (*at < scene->color_count) {
            scene->pixels[drawn++] = scene->colors[*at];
        } else {
            return rd_fail(in, RD_CORRUPT, "it uses a colour that its list lacks");
        }
    }
    return drawn == area || rd_fail(in, RD_CORRUPT, "its runs do not add up to its size");
}

static bool save_sprite(rd_reader *in, uint32_t number, stage *scene, const rd_palette *palette) {
    uint8_t header[HEADER_SIZE];
    if (!rd_bytes(in, header, sizeof header) || !is_sprite_header(header, rd_size(in))) {
        return rd_fail(in, RD_CORRUPT, "its header is not valid");
    }
    rd_picture picture = {.width = rd_le16(header + WIDTH_AT),
                          .height = header[HEIGHT_AT],
                          .palette = palette,
                          .aspect = ASPECT_320X200};
    if (picture.width > WIDTH_MAX) {
        return rd_fail(in, RD_CORRUPT, "it is %u pixels wide", picture.width);
    }
    unsigned flags = rd_le16(header);
    size_t size = rd_le16(header + UNPACKED_AT);
    read_colors(in, flags, scene);
    if (flags & FLAG_NOT_PACKED) {
        rd_bytes(in, scene->runs, size);
    } else {
        size = westwood_unpack(in, scene->runs, size);
    }
    size_t area = (size_t)picture.width * picture.height;
    if (area == 0 || !rd_ok(in) || !draw_runs(in, scene, size, area)) {
        return false;
    }
    rd_save_picture(in->job, picture, scene->pixels, "sprites/%03u.png", number);
    return true;
}

static uint64_t read_offset(const rd_reader *in, table sprites, uint32_t number) {
    rd_reader row = rd_at(in, row_place(sprites, number));
    return parse_offset(sprites, rd_field(&row, sprites.is_wide ? 4 : 2));
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t start[LEAST_TABLE_SIZE];
    stage *scene = rd_allocate(job, sizeof *scene);
    if (scene == NULL || !rd_bytes(&in, start, sizeof start)) {
        return;
    }
    table sprites = parse_table(start);
    rd_extent(job, rd_min(read_offset(&in, sprites, sprites.count), rd_size(&in)));
    rd_palette palette;
    westwood_read_palette(&in, false, &palette);
    palette = palette_keyed(&palette, CLEAR);
    uint32_t written = 0;
    for (uint32_t i = 0; i < sprites.count && rd_ok(&in); i++) {
        rd_fault fault;
        rd_reader attempt = rd_attempt(&in, &fault);
        uint64_t offset = read_offset(&in, sprites, i);
        uint64_t end = rd_max(offset, read_offset(&in, sprites, i + 1));
        rd_reader sprite = rd_slice(&attempt, offset, end - offset);
        written += save_sprite(&sprite, i, scene, &palette);
        part_settle(&attempt, "sprite %u", i);
    }
    if (written > 0) {
        rd_node info = rd_facts(job);
        rd_put_number(info, "sprite_count", written);
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(packs_westwood_shp_format, .id = "westwood-shp",
          .description = "Westwood sprites (Dune II)",
          .recognition = "a table of offsets that spans the file, and a valid first sprite",
          .artifacts = "sprites/NNN.png; info.json", RD_OPTIONS(palette_options),
          .memory = sizeof(stage), .probe = probe, .decode = decode);
