/* EGAGRAPH: the fonts, pictures, sprites and tiles of Keen 4 to 6, Keen Dreams and Catacomb. */
#include "keen/graph/layout.h"
#include "shared/ega.h"

enum {
    ORIGIN_AT = 4, /* in a sprite's entry, behind its width and height */
    HITBOX_AT = 8,
    SUBPIXELS = 16,
    SMALL_PLANE = KEEN_SMALL_PIXELS / 8
};

static rd_grade probe(const rd_glimpse *file) {
    bool is_named =
        rd_name_matches(file->name, "EGAGRAPH.*") || rd_name_matches(file->name, "KDREAMS.EGA");
    return is_named && keen_starts_with_size(file) ? RD_BY_NAME : RD_NO;
}

/* A table's entry starts with the width in bytes and the height. */
static rd_picture shape_of(const uint8_t *entry, const rd_palette *palette) {
    return (rd_picture){.width = 8U * rd_le16(entry),
                        .height = rd_le16(entry + 2),
                        .palette = palette,
                        .aspect = ASPECT_320X200};
}

/* A sprite's field in whole pixels, rounded down. */
static int32_t pixels_at(const uint8_t *field) {
    int32_t value = (int16_t)rd_le16(field);
    return (value - (value < 0 ? SUBPIXELS - 1 : 0)) / SUBPIXELS;
}

static void save_picture(keen_chunks *chunks, uint32_t number, rd_picture shape, bool is_masked,
                         rd_text name) {
    rd_job *job = chunks->file.job;
    uint64_t plane_size = (uint64_t)shape.width / 8 * shape.height;
    keen_block planes = keen_chunk_sized(chunks, number);
    if (keen_has_size(chunks, planes, plane_size * (EGA_PLANES + (is_masked ? 1U : 0U)))) {
        uint8_t *pixels = rd_allocate(job, 8 * plane_size);
        if (pixels != NULL) {
            keen_draw_planes(pixels, planes.data, (size_t)plane_size, is_masked);
            rd_save_picture(job, shape, pixels, "%s", name.chars);
        }
    }
    keen_chunk_done(chunks, number, planes);
}

static void save_pictures(const keen_layout *layout, bool is_masked, const rd_palette *palette) {
    keen_range range = is_masked ? layout->masked : layout->pictures;
    const uint8_t *entry = is_masked ? layout->masked_table.data : layout->picture_table.data;
    for (uint32_t i = 0; i < range.count; i++, entry += KEEN_SIZES_ENTRY) {
        save_picture(layout->chunks, range.first + i, shape_of(entry, palette), is_masked,
                     rd_print("%s/%03u.png", is_masked ? "masked" : "pictures", i));
    }
}

static void put_pixels(rd_node sprite, const char *key, const uint8_t *fields, size_t count) {
    rd_node list = rd_put_list(sprite, key);
    for (size_t i = 0; i < count; i++) {
        rd_put_number(list, NULL, pixels_at(fields + 2 * i));
    }
}

static void save_sprites(const keen_layout *layout, const rd_palette *palette, rd_node list) {
    const uint8_t *entry = layout->sprite_table.data;
    for (uint32_t i = 0; i < layout->sprites.count; i++, entry += KEEN_SPRITE_ENTRY) {
        rd_picture shape = shape_of(entry, palette);
        shape.has_origin = true; /* the game stores the way from an actor to the corner */
        shape.origin_x = -pixels_at(entry + ORIGIN_AT);
        shape.origin_y = -pixels_at(entry + ORIGIN_AT + 2);
        save_picture(layout->chunks, layout->sprites.first + i, shape, true,
                     rd_print("sprites/%03u.png", i));
        rd_node sprite = rd_put_record(list, NULL);
        rd_put_number(sprite, "width", shape.width);
        rd_put_number(sprite, "height", shape.height);
        put_pixels(sprite, "origin", entry + ORIGIN_AT, 2);
        put_pixels(sprite, "hitbox", entry + HITBOX_AT, 4);
    }
}

static void save_small_tiles(const keen_layout *layout, bool is_masked, const rd_palette *palette) {
    rd_job *job = layout->chunks->file.job;
    uint32_t number = layout->small_tiles + (is_masked ? 1 : 0);
    size_t tile_size = SMALL_PLANE * (EGA_PLANES + (is_masked ? 1U : 0U));
    keen_block planes = keen_chunk_unsized(layout->chunks, number, KEEN_CHUNK_MAX);
    size_t count = planes.size / tile_size;
    uint8_t *pixels = count > 0 ? rd_allocate(job, count * KEEN_SMALL_PIXELS) : NULL;
    if (pixels != NULL) {
        for (size_t i = 0; i < count; i++) {
            keen_draw_planes(pixels + i * KEEN_SMALL_PIXELS, planes.data + i * tile_size,
                             SMALL_PLANE, is_masked);
        }
        tile_sheet sheet = keen_small_sheet(pixels, count, palette, EGA_CLEAR);
        sheet_save(job, &sheet, is_masked ? "tiles8-masked.png" : "tiles8.png");
    }
    keen_chunk_done(layout->chunks, number, planes);
}

static void save_tiles(const keen_layout *layout, bool is_masked, const rd_palette *palette) {
    tile_sheet sheet = keen_load_tiles(layout, is_masked, palette);
    if (sheet.count > 0) {
        sheet_save(layout->chunks->file.job, &sheet, is_masked ? "tiles-masked.png" : "tiles.png");
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    keen_layout layout;
    if (!keen_read_layout(&layout, &in, &job->options[KEEN_EXE_ALONE], NULL)) {
        return;
    }
    rd_node info = rd_facts(job);
    rd_put_number(info, "chunk_count", layout.chunks->count);
    rd_put_number(info, "font_count", layout.fonts.count);
    rd_put_number(info, "picture_count", layout.pictures.count);
    rd_put_number(info, "masked_count", layout.masked.count);
    rd_put_number(info, "tile_count", layout.tiles.count);

    rd_palette palette = ega_palette();
    keen_save_fonts(layout.chunks, layout.fonts.first, layout.fonts.count, 8);
    save_pictures(&layout, false, &palette);
    save_pictures(&layout, true, &palette);
    save_sprites(&layout, &palette, rd_put_list(info, "sprites"));
    save_small_tiles(&layout, false, &palette);
    save_small_tiles(&layout, true, &palette);
    save_tiles(&layout, false, &palette);
    save_tiles(&layout, true, &palette);
    keen_save_extras(layout.chunks, layout.first_extra);
    rd_save_facts(info, "info.json");
    rd_extent(job, rd_min(layout.chunks->end, rd_size(&in)));
}

RD_FORMAT(keen_graph_format, .id = "keen-graph", .flags = RD_HAS_MEMBERS,
          .description = "Commander Keen 4 to 6, Keen Dreams and Catacomb graphics (EGAGRAPH)",
          .recognition = "the name EGAGRAPH.* or KDREAMS.EGA, and a chunk's size at its start",
          .artifacts = "fonts/NNN.png, pictures/NNN.png, masked/NNN.png, sprites/NNN.png, "
                       "tiles[8][-masked].png, chunks/NNNN.txt or .bin, info.json",
          RD_OPTIONS(keen_exe_options), .memory = KEEN_MEMORY, .probe = probe, .decode = decode);
