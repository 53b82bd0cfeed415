/* VGAGRAPH: a table of pictures, fonts, the pictures, one chunk of small tiles, and extras. */
#include "keen/graph/parts.h"
#include "keen/wolf/palette.h"
#include "shared/planes.h"

enum { PICTURE_TABLE, FIRST_FONT, PLANES = 4 };

static rd_grade probe(const rd_glimpse *file) {
    bool is_named = rd_name_matches(file->name, "VGAGRAPH.*");
    return is_named && keen_starts_with_size(file) ? RD_BY_NAME : RD_NO;
}

/* Gives, in the arena, the pixels of so many pictures of one size. */
static uint8_t *draw(rd_job *job, const uint8_t *planes, size_t size, size_t count) {
    uint8_t *pixels = rd_allocate(job, size * count);
    for (size_t i = 0; pixels != NULL && i < count; i++) {
        merge_byte_planes(pixels + i * size, planes + i * size, size / PLANES, size / PLANES);
    }
    return pixels;
}

static void save_picture(keen_chunks *chunks, keen_block planes, rd_picture shape,
                         uint32_t number) {
    if (!keen_has_size(chunks, planes, (uint64_t)shape.width * shape.height)) {
        return;
    }
    if (shape.width % PLANES != 0) {
        rd_fail(&chunks->file, RD_CORRUPT, "a width of %u does not fill four planes", shape.width);
        return;
    }
    const uint8_t *pixels = draw(chunks->file.job, planes.data, planes.size, 1);
    if (pixels != NULL) {
        rd_save_picture(chunks->file.job, shape, pixels, "pictures/%03u.png", number);
    }
}

static void save_pictures(keen_chunks *chunks, uint32_t first, keen_block table,
                          const rd_palette *palette) {
    const uint8_t *entry = table.data;
    for (uint32_t i = 0; i < table.size / KEEN_SIZES_ENTRY; i++, entry += KEEN_SIZES_ENTRY) {
        rd_picture shape = {.width = rd_le16(entry),
                            .height = rd_le16(entry + 2),
                            .palette = palette,
                            .aspect = ASPECT_320X200};
        keen_block planes = keen_chunk_sized(chunks, first + i);
        save_picture(chunks, planes, shape, i);
        keen_chunk_done(chunks, first + i, planes);
    }
}

static void save_small_tiles(keen_chunks *chunks, uint32_t number, const rd_palette *opaque) {
    rd_job *job = chunks->file.job;
    keen_block planes = keen_chunk_unsized(chunks, number, KEEN_CHUNK_MAX);
    size_t count = planes.size / KEEN_SMALL_PIXELS;
    const uint8_t *pixels = count > 0 ? draw(job, planes.data, KEEN_SMALL_PIXELS, count) : NULL;
    if (pixels != NULL) {
        rd_palette palette = palette_keyed(opaque, WOLF_CLEAR);
        tile_sheet sheet = keen_small_sheet(pixels, count, &palette, WOLF_CLEAR);
        sheet_save(job, &sheet, "tiles8.png");
    }
    keen_chunk_done(chunks, number, planes);
}

static void save_chunks(keen_chunks *chunks, const rd_palette *palette, rd_node info) {
    keen_block table = keen_chunk_sized(chunks, PICTURE_TABLE);
    uint32_t pictures = (uint32_t)(table.size / KEEN_SIZES_ENTRY);
    uint32_t fonts = 0;
    keen_count_fonts(chunks, FIRST_FONT, table, 1, &fonts);
    uint32_t tiles = FIRST_FONT + fonts + pictures;
    if (tiles > chunks->count) {
        rd_fail(&chunks->file, RD_CORRUPT, "its table calls for %u chunks, and it has %u", tiles,
                chunks->count);
    }
    if (!rd_report(&chunks->file)) {
        return;
    }
    keen_save_fonts(chunks, FIRST_FONT, fonts, 1);
    save_pictures(chunks, FIRST_FONT + fonts, table, palette);
    save_small_tiles(chunks, tiles, palette);
    keen_save_extras(chunks, tiles + 1);
    rd_put_number(info, "chunk_count", chunks->count);
    rd_put_number(info, "font_count", fonts);
    rd_put_number(info, "picture_count", pictures);
    rd_save_facts(info, "info.json");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    keen_table_names names = {.heads = {"VGAHEAD"}, .dictionary = "VGADICT"};
    keen_chunks *chunks = keen_open_chunks(&in, names, NULL);
    if (chunks == NULL) {
        return;
    }
    rd_palette palette;
    rd_node info = rd_facts(job);
    rd_put_string(info, "palette_source", wolf_choose_palette(job, &palette));
    if (rd_ok(&in)) {
        save_chunks(chunks, &palette, info);
        rd_extent(job, rd_min(chunks->end, rd_size(&in)));
    }
}

RD_FORMAT(keen_wolf_graph_format, .id = "wolf-graph", .flags = RD_HAS_MEMBERS,
          .description = "Wolfenstein 3-D and Blake Stone fonts and pictures (VGAGRAPH)",
          .recognition = "the name VGAGRAPH.*, and a chunk's size at its start",
          .artifacts = "fonts/NNN.png, pictures/NNN.png, tiles8.png, chunks/NNNN.txt or .bin, "
                       "info.json",
          RD_OPTIONS(keen_palette_options), .memory = KEEN_MEMORY, .probe = probe,
          .decode = decode);
