/* JILLn.SHA and GRAPHICS.XRn: every tile, sprite and font of an episode, as one sheet a set. */
#include "jill/graphics.h"
#include "shared/grid.h"
#include "shared/names.h"
#include "shared/palette_option.h"

enum { SHEET_COLUMNS = 16, CELL_SIZE_MAX = UINT8_MAX * UINT8_MAX };

typedef struct set_sheet {
    const jill_set *set;
    grid shape;
    uint8_t *cell;
} set_sheet;

static bool starts_with_a_set(const rd_glimpse *file) {
    if (file->head_size < JILL_DIRECTORY_SIZE + JILL_SET_HEADER_SIZE) {
        return false;
    }
    for (unsigned number = 0; number < JILL_SETS; number++) {
        if (jill_set_size(file->head, number) != 0) {
            return jill_set_offset(file->head, number) == JILL_DIRECTORY_SIZE &&
                   jill_bits_valid(file->head[JILL_DIRECTORY_SIZE + JILL_SET_BITS_AT]);
        }
    }
    return false;
}

static bool holds_every_set(const rd_glimpse *file) {
    for (unsigned number = 0; number < JILL_SETS; number++) {
        uint64_t offset = jill_set_offset(file->head, number);
        uint64_t size = jill_set_size(file->head, number);
        if (size != 0 && (size < JILL_SET_HEADER_SIZE || offset < JILL_DIRECTORY_SIZE ||
                          offset + size > file->size)) {
            return false;
        }
    }
    return true;
}

static rd_grade probe(const rd_glimpse *file) {
    if (!starts_with_a_set(file)) {
        return RD_NO;
    }
    if (holds_every_set(file)) {
        return RD_BY_STRUCTURE;
    }
    bool has_usual_name =
        name_ends_with(file->name, ".SHA") || rd_name_matches(file->name, "GRAPHICS.XR#");
    return has_usual_name ? RD_BY_NAME : RD_NO;
}

/* A font's pixels are nothing, two inks and paper, which the game colours as it writes. */
static rd_palette palette_of_set(const jill_set *set, const rd_palette *common) {
    static const uint8_t font_levels[] = {0, 0, 0, 42, 42, 42, 63, 63, 63};
    rd_palette palette = *common;
    if (set->flags & JILL_SET_IS_FONT) {
        palette_from_vga(&palette, font_levels, sizeof font_levels / 3);
    } else if (set->levels != NULL) {
        palette_from_vga(&palette, set->levels, PALETTE_COLORS);
    }
    return palette_keyed(&palette, 0);
}

static const uint8_t *sheet_cell(void *context, uint32_t column, uint32_t row) {
    const set_sheet *sheet = context;
    unsigned number = row * SHEET_COLUMNS + column;
    if (number >= sheet->set->tile_count) {
        return NULL;
    }
    jill_draw_tile(sheet->set, number, sheet->cell, sheet->shape.cell_width,
                   sheet->shape.cell_height);
    return sheet->cell;
}

static void save_set(rd_job *job, const jill_set *set, const rd_palette *common, uint8_t *cell) {
    rd_palette palette = palette_of_set(set, common);
    set_sheet sheet = {.set = set,
                       .cell = cell,
                       .shape = {.columns = (uint32_t)rd_min(set->tile_count, SHEET_COLUMNS),
                                 .rows = (uint32_t)rd_groups(set->tile_count, SHEET_COLUMNS),
                                 .palette = &palette,
                                 .aspect = ASPECT_320X200,
                                 .cell = sheet_cell,
                                 .context = &sheet}};
    grid *shape = &sheet.shape;
    for (unsigned i = 0; i < set->tile_count; i++) {
        shape->cell_width = (uint32_t)rd_max(shape->cell_width, set->tiles[i].width);
        shape->cell_height = (uint32_t)rd_max(shape->cell_height, set->tiles[i].height);
    }
    if (shape->cell_width * shape->cell_height > 0) {
        grid_save(job, shape, rd_print("sets/%03u.png", set->number).chars);
    }
}

static void describe_set(rd_node record, const jill_set *set) {
    rd_put_number(record, "number", set->number);
    rd_put_number(record, "bits", set->bits);
    rd_put_number(record, "flags", set->flags);
    rd_put_number(record, "tile_count", set->tile_count);
    rd_node sizes = rd_put_list(record, "sizes");
    for (unsigned i = 0; i < set->tile_count; i++) {
        rd_node size = rd_put_list(sizes, NULL);
        rd_put_number(size, NULL, set->tiles[i].width);
        rd_put_number(size, NULL, set->tiles[i].height);
    }
}

static void decode(rd_job *job) {
    jill_graphics graphics;
    uint8_t *cell = rd_allocate(job, CELL_SIZE_MAX);
    if (!jill_open_graphics(&graphics, rd_input(job))) {
        return;
    }
    rd_palette palette;
    rd_node info = rd_facts(job);
    rd_put_string(info, "palette_source", jill_choose_palette(&graphics, &palette));
    rd_node sets = rd_put_list(info, "sets");
    unsigned set_count = 0;
    for (unsigned number = 0; number < JILL_SETS; number++) {
        jill_set set;
        if (jill_read_set(&graphics, number, &set)) {
            save_set(job, &set, &palette, cell);
            describe_set(rd_put_record(sets, NULL), &set);
            rd_extent(job, (uint64_t)jill_set_offset(graphics.directory, number) +
                               jill_set_size(graphics.directory, number));
            set_count++;
        }
    }
    if (set_count == 0) {
        rd_damage(&graphics.file, RD_CORRUPT, "it lists no set of tiles");
        return;
    }
    rd_put_number(info, "set_count", set_count);
    rd_save_facts(info, "info.json");
}

RD_FORMAT(jill_sha_format, .id = "jill-sha",
          .description = "Jill of the Jungle and Xargon graphics (JILLn.SHA, GRAPHICS.XRn)",
          .recognition = "a directory of 128 sets that lie inside the file, the first at 768",
          .artifacts = "sets/NNN.png, info.json", RD_OPTIONS(palette_options),
          .memory = (SHEET_COLUMNS + 1) * (uint64_t)CELL_SIZE_MAX, .probe = probe,
          .decode = decode);
