/* Tiles, sprites, fonts and backdrops: a header of three bytes, then masked EGA tiles. */
#include "duke1/graphics.h"
#include "shared/names.h"
#include "shared/padding.h"

enum { SHEET_COLUMNS = 10, BACKDROP_COLUMNS = 13 };

static bool has_usual_stem(const char *name) {
    static const char *const patterns[] = {"ANIM#.*",   "BACK#.*",   "BORDER.*",
                                           "DROP#*",    "FONT#.*",   "MAN#.*",
                                           "NUMBERS.*", "OBJECT#.*", "SOLID#.*"};
    return name_is_among(name, patterns, RD_COUNT(patterns));
}

static uint64_t end_of_tiles(const duke1_header *header) {
    return DUKE1_HEADER_SIZE + header->count * duke1_tile_groups(header) * DUKE1_GROUP_SIZE;
}

/* The last record is filled with leftover memory. */
static uint64_t end_of_filler(const duke1_header *header) {
    return rd_groups(end_of_tiles(header), DOS_RECORD_SIZE) * DOS_RECORD_SIZE;
}

/* Of a fitting size, the extension and a usual stem, any two will do. */
static rd_grade probe(const rd_glimpse *file) {
    duke1_header header;
    if (file->head_size < DUKE1_HEADER_SIZE || !duke1_parse_header(file->head, &header)) {
        return RD_NO;
    }
    bool has_extension = name_ends_with(file->name, ".DN#");
    bool size_fits = file->size >= end_of_tiles(&header) && file->size <= end_of_filler(&header);
    if (size_fits && (has_extension || has_usual_stem(file->name))) {
        return RD_BY_STRUCTURE;
    }
    return has_extension && has_usual_stem(file->name) ? RD_BY_NAME : RD_NO;
}

/* The bottom layer of the screen has holes in its masks, which the game never looks at. */
static bool uses_mask(const char *name, const duke1_header *header) {
    return !header->is_backdrop && !rd_name_matches(name, "BACK*") &&
           !rd_name_matches(name, "SOLID*");
}

static void save_info(rd_job *job, const tile_sheet *sheet) {
    rd_node info = rd_facts(job);
    rd_put_number(info, "tile_count", sheet->count);
    rd_put_number(info, "tile_width", sheet->tile_width);
    rd_put_number(info, "tile_height", sheet->tile_height);
    rd_save_facts(info, "info.json");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    duke1_header header;
    if (!duke1_read_header(&in, &header)) {
        return;
    }
    if (unpadded_size(&in) > end_of_filler(&header)) {
        rd_reader excess = rd_at(&in, end_of_filler(&header));
        rd_damage(&excess, RD_CORRUPT, "more follows the %u tiles that it claims", header.count);
    }
    rd_palette palette = ega_palette();
    uint8_t *pixels = rd_allocate(job, header.count * header.width * header.height);
    tile_sheet sheet = {.pixels = pixels,
                        .tile_width = header.width,
                        .tile_height = header.height,
                        .columns = header.is_backdrop ? BACKDROP_COLUMNS : SHEET_COLUMNS,
                        .palette = &palette,
                        .aspect = ASPECT_320X200,
                        .blank = EGA_CLEAR};
    sheet.count = duke1_read_tiles(&in, &header, uses_mask(rd_name(job), &header), pixels);
    if (sheet.count == 0) {
        return;
    }
    sheet_save(job, &sheet, header.is_backdrop ? "backdrop.png" : "tiles.png");
    if (!header.is_backdrop) {
        save_info(job, &sheet);
    }
}

RD_FORMAT(duke1_tiles_format, .id = "duke1-tiles",
          .description = "Duke Nukem tiles, sprites, font or backdrop",
          .recognition = "a tile header, and two of: a size that fits it, the extension .DNn, a "
                         "usual name such as ANIM0 or SOLID3",
          .artifacts = "tiles.png and info.json, or backdrop.png",
          .memory = (UINT8_MAX + BACKDROP_COLUMNS) * DUKE1_TILE_PIXELS, .probe = probe,
          .decode = decode);
