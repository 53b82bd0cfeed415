#include "jill/graphics.h"

#include "jill/colors.h"
#include "shared/palette_option.h"

enum {
    MAP_ENTRY_SIZE = 4, /* the index in CGA, EGA and VGA, and a zero */
    MAP_VGA_AT = 2,
    PALETTE_TILE_WIDTH = 64,
    PALETTE_TILE_HEIGHT = PALETTE_BYTES / PALETTE_TILE_WIDTH
};

bool jill_open_graphics(jill_graphics *graphics, rd_reader file) {
    graphics->file = file;
    return rd_bytes(&file, graphics->directory, sizeof graphics->directory);
}

/* Pixels wrap around the map, since Jill's set 37 has some that lie beyond its end. */
static void read_color_map(rd_reader *in, jill_set *set) {
    size_t count = (size_t)1 << set->bits;
    const uint8_t *entries = rd_borrow(in, count * MAP_ENTRY_SIZE);
    for (size_t pixel = 0; entries != NULL && pixel < PALETTE_COLORS; pixel++) {
        set->color_map[pixel] = entries[(pixel & (count - 1)) * MAP_ENTRY_SIZE + MAP_VGA_AT];
    }
}

static void read_tile(rd_reader *in, jill_set *set, jill_tile *tile) {
    tile->width = rd_u8(in);
    tile->height = rd_u8(in);
    unsigned storage = rd_u8(in);
    if (storage != 0) {
        rd_fail(in, RD_CORRUPT, "a tile has the unknown storage type %u", storage);
    }
    tile->pixels = rd_borrow(in, (size_t)tile->width * tile->height);
    if (set->bits == 8 && tile->width == PALETTE_TILE_WIDTH &&
        tile->height == PALETTE_TILE_HEIGHT) {
        set->levels = set->levels != NULL ? set->levels : tile->pixels;
        *tile = (jill_tile){0};
    }
}

static bool parse_set(rd_reader *in, jill_set *set) {
    set->tile_count = rd_u8(in);
    rd_seek(in, JILL_SET_BITS_AT);
    set->bits = rd_u8(in);
    set->flags = rd_u16le(in);
    if (!jill_bits_valid(set->bits)) {
        return rd_fail(in, RD_CORRUPT, "it claims %u bits a pixel", set->bits);
    }
    set->has_color_map = set->bits < 8 && (set->flags & JILL_SET_IS_FONT) == 0;
    if (set->has_color_map) {
        read_color_map(in, set);
    }
    set->levels = NULL;
    for (unsigned i = 0; i < set->tile_count && rd_ok(in); i++) {
        read_tile(in, set, &set->tiles[i]);
    }
    return rd_ok(in);
}

/* A set is borrowed in one piece, so that all its tiles can be pointed at. It ends in unused
 * bytes, and is whole even if the file has lost some of those. */
static bool load_set(const rd_reader *file, const uint8_t *directory, unsigned number,
                     jill_set *set) {
    size_t size = jill_set_size(directory, number);
    if (size == 0) {
        return false;
    }
    rd_reader start = rd_at(file, rd_min(jill_set_offset(directory, number), rd_size(file)));
    rd_reader stored = start;
    size_t held = (size_t)rd_min(size, rd_left(&stored));
    rd_source storage;
    rd_reader bytes = rd_over(&start, &storage, rd_borrow(&stored, held), held);
    rd_fault fault = {0};
    rd_reader in = rd_attempt(&bytes, &fault);
    set->number = number;
    if (parse_set(&in, set)) {
        return true;
    }
    if (held < size) {
        return rd_fail(&stored, RD_TRUNCATED, "the file ends before set %u does", number);
    }
    return rd_fail(&start, RD_CORRUPT, "set %u is damaged: %s", number, fault.message);
}

bool jill_read_set(const jill_graphics *graphics, unsigned number, jill_set *set) {
    rd_fault fault;
    rd_reader file = rd_attempt(&graphics->file, &fault);
    bool is_whole = load_set(&file, graphics->directory, number, set);
    return rd_report(&file) && is_whole;
}

static void draw_row(const jill_set *set, uint8_t *row, const uint8_t *pixels, size_t count) {
    if (!set->has_color_map) {
        memcpy(row, pixels, count);
        return;
    }
    for (size_t x = 0; x < count; x++) {
        row[x] = set->color_map[pixels[x]];
    }
}

void jill_draw_tile(const jill_set *set, unsigned number, uint8_t *cell, size_t width,
                    size_t height) {
    const jill_tile *tile = &set->tiles[number];
    size_t rows = (size_t)rd_min(tile->height, height);
    size_t columns = (size_t)rd_min(tile->width, width);
    memset(cell, 0, width * height);
    for (size_t y = 0; y < rows; y++) {
        draw_row(set, cell + y * width, tile->pixels + y * tile->width, columns);
    }
}

/* Damage is passed over here: whoever wants a damaged set's tiles reports it. */
static bool find_embedded_palette(const jill_graphics *graphics, rd_palette *palette) {
    jill_set set;
    for (unsigned number = 0; number < JILL_SETS; number++) {
        rd_fault ignored;
        rd_reader file = rd_attempt(&graphics->file, &ignored);
        if (load_set(&file, graphics->directory, number, &set) && set.levels != NULL) {
            palette_from_vga(palette, set.levels, PALETTE_COLORS);
            return true;
        }
    }
    return false;
}

/* Each episode has a program of its own; the shareware one has no number. */
static bool open_program(const rd_reader *graphics, rd_reader *program) {
    const char *name = graphics->source->name;
    if (rd_name_matches(name, "*#.SHA") &&
        rd_companion(graphics->job, program, "JILL%c.EXE", name[rd_stem_length(name) - 1])) {
        return true;
    }
    return rd_companion(graphics->job, program, "JILL.EXE");
}

const char *jill_choose_palette(const jill_graphics *graphics, rd_palette *palette) {
    if (find_embedded_palette(graphics, palette)) {
        return "embedded";
    }
    if (palette_from_option(graphics->file.job, palette)) {
        return "option";
    }
    rd_reader program;
    if (open_program(&graphics->file, &program) && jill_find_palette(&program, palette)) {
        return "exe";
    }
    uint8_t levels[PALETTE_BYTES];
    jill_builtin_levels(levels);
    palette_from_vga(palette, levels, PALETTE_COLORS);
    return "built-in";
}
