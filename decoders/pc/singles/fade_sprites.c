/* Fade to Black's LEVELn.SPR. Like LEVELn.PAL it is a tree: a count, a row for each node, and the
 * nodes' bytes. Here a node that has any is a sprite or a texture. */
#include "shared/codecs/lzss.h"
#include "shared/columns.h"
#include "shared/directory.h"
#include "shared/names.h"
#include "shared/palette_option.h"

enum { COUNT_SIZE = 4, ROW_SIZE = 12, ROOT_ROW = 1, CHILD_AT = 8, FIRST_CHILD = 2 };
enum { MARKS_SIZE = 1040, BY_COLUMNS = 1, CLEAR = 0 };

enum { PIXELS_MAX = UINT16_MAX };

static const directory_layout layout = {
    .row_size = ROW_SIZE, .offset = {0, 4}, .stored_size = {4, 4}};

static directory open_tree(rd_reader in) {
    uint32_t count = rd_u32le(&in);
    return directory_take(&layout, &in, count, COUNT_SIZE + (uint64_t)count * ROW_SIZE);
}

/* Each palette is followed by marks, which sort its colours for lighting. One whose marks are all
 * zero is not that of a room. */
static bool find_room_palette(const rd_reader *file, rd_palette *palette) {
    static const uint8_t no_marks[MARKS_SIZE];
    directory tree = open_tree(*file);
    directory_entry node;
    bool has_colors = false;
    while (directory_next(&tree, &node)) {
        rd_reader in = rd_at(file, node.offset);
        if (node.stored_size == PALETTE_BYTES) {
            palette_read_colors(&in, palette, PALETTE_COLORS, 3);
            has_colors = true;
        } else if (node.stored_size == MARKS_SIZE && has_colors && rd_need(&in, MARKS_SIZE) &&
                   !rd_accept(&in, no_marks, MARKS_SIZE)) {
            return true;
        }
    }
    return false;
}

static void choose_palette(rd_job *job, rd_palette *palette) {
    rd_text name = name_with_extension(job, "PAL");
    rd_reader file;
    if (!palette_from_option(job, palette) &&
        !(rd_companion(job, &file, "%s", name.chars) && find_room_palette(&file, palette))) {
        palette_grey(palette);
        rd_missing(job, name.chars, "colours");
    }
}

static void unpack(rd_reader *in, uint8_t *pixels, size_t size) {
    const lzss_style style = {.flag_order = LSB_FIRST,
                              .word = LZSS_PLACE_ABOVE,
                              .place_bits = 12,
                              .least_length = 2,
                              .counts_back = true};
    lz_window window =
        lz_open(in->job, (lz_target){.to = LZ_TO_MEMORY, .memory = pixels, .size = size});
    lzss_unpack(in, &window, &style);
    lz_close(&window, in);
}

static void save_sprite(rd_reader *in, uint32_t key, rd_palette *palette, uint8_t *pixels) {
    rd_picture shape = {.palette = palette, .aspect = ASPECT_320X200};
    shape.width = rd_u16le(in);
    shape.height = rd_u16le(in);
    bool is_texture = rd_u16le(in) & BY_COLUMNS;
    uint16_t size = rd_u16le(in);
    uint16_t packed_size = rd_u16le(in);
    if (size == 0 || size != shape.width * shape.height) {
        rd_fail(in, RD_CORRUPT, "the sides of sprite %u disagree with its size", key);
    } else if (packed_size < size) {
        unpack(in, pixels, size);
    } else {
        rd_bytes(in, pixels, size);
    }
    if (!rd_report(in)) {
        return;
    }
    palette->colors[CLEAR].alpha = is_texture ? UINT8_MAX : 0;
    rd_text name = rd_print("sprites/%04u.png", key);
    if (is_texture) {
        columns_save_picture(in->job, shape, pixels, name.chars);
    } else {
        rd_save_picture(in->job, shape, pixels, "%s", name.chars);
    }
}

static void decode(rd_job *job) {
    uint8_t *pixels = rd_allocate(job, PIXELS_MAX);
    rd_palette palette;
    choose_palette(job, &palette);
    directory tree = open_tree(rd_input(job));
    directory_entry node;
    while (pixels != NULL && directory_next(&tree, &node)) {
        if (directory_accept(&tree, &node)) {
            rd_fault fault;
            rd_reader stored = directory_bytes(&tree, &node, &fault);
            save_sprite(&stored, node.index, &palette, pixels);
        }
    }
}

static rd_grade probe(const rd_glimpse *file) {
    static const uint8_t first_rows[ROOT_ROW * ROW_SIZE + CHILD_AT + 2] = {
        [ROOT_ROW * ROW_SIZE + CHILD_AT] = FIRST_CHILD};
    bool fits = rd_head_has(file, COUNT_SIZE, first_rows, sizeof first_rows) &&
                rd_le32(file->head) > FIRST_CHILD && rd_le32(file->head) < file->size / ROW_SIZE &&
                name_ends_with(file->name, ".SPR");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

RD_FORMAT(singles_fade_sprites_format, .id = "fade-sprites",
          .description = "Fade to Black sprites and textures (SPR)",
          .recognition = "the name *.SPR, and a table that starts with a blank node and a root",
          .artifacts = "sprites/NNNN.png", RD_OPTIONS(palette_options), .memory = 132 * RD_KIB,
          .probe = probe, .decode = decode);
