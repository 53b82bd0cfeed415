/* Dark Forces' sprites. A frame places a cell of pixels. FME is one frame; WAX is a tree of states,
 * the views of each from all around, and the frames of each view, in which much is shared. */
#include "darkforces/columns.h"
#include "shared/names.h"
#include "shared/palette_option.h"
#include "shared/part.h"

enum { CELL_OFFSET_AT = 12, FRAME_SIZE = 32, CELL_HEADER_SIZE = 24 };
enum { WAX_VERSION = 0x10000, WAX_LATER_VERSION = 0x11000, STATES_AT = 32, WAX_HEADER_SIZE = 160 };
enum { RATE_AT = 8, VIEWS_AT = 28, FRAMES_AT = 16, LIST_LENGTH = 32, FRAMES_MAX = 2048 };

static void save_frame(rd_reader frame, const rd_palette *palette, const char *name) {
    rd_picture picture = {.palette = palette, .aspect = ASPECT_320X200, .has_origin = true};
    picture.origin_x = (int32_t)(0 - rd_u32le(&frame));
    picture.origin_y = (int32_t)(0 - rd_u32le(&frame));
    rd_skip(&frame, 4); /* whether the game mirrors it */
    rd_reader cell = rd_from(&frame, rd_u32le(&frame));
    picture.width = rd_u32le(&cell);
    picture.height = rd_u32le(&cell);
    uint32_t packing = rd_u32le(&cell) != 0 ? DARKFORCES_CLEAR_RUNS : DARKFORCES_RAW;
    rd_seek(&cell, CELL_HEADER_SIZE);
    darkforces_save_columns((darkforces_columns){packing, cell, cell}, picture, name);
}

static rd_palette sprite_palette(rd_job *job) {
    rd_palette palette;
    darkforces_choose_palette(job, &palette);
    return palette_keyed(&palette, DARKFORCES_CLEAR);
}

/* ---- FME ------------------------------------------------------------------------------------ */

static rd_grade probe_fme(const rd_glimpse *file) {
    bool fits = file->head_size > FRAME_SIZE + CELL_HEADER_SIZE &&
                rd_le32(file->head + CELL_OFFSET_AT) == FRAME_SIZE &&
                name_ends_with(file->name, ".FME");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void decode_fme(rd_job *job) {
    rd_palette palette = sprite_palette(job);
    save_frame(rd_input(job), &palette, "image.png");
}

RD_FORMAT(darkforces_fme_format, .id = "darkforces-fme", .description = "Dark Forces sprite (FME)",
          .recognition = "*.FME, with a cell right behind its header", .artifacts = "image.png",
          RD_OPTIONS(palette_options), .memory = DARKFORCES_MEMORY, .probe = probe_fme,
          .decode = decode_fme);

/* ---- WAX ------------------------------------------------------------------------------------ */

typedef struct wax {
    rd_reader in;
    rd_palette palette;
    uint32_t cells[FRAMES_MAX]; /* the offsets of those that were met */
    uint32_t cell_count;
} wax;

static rd_grade probe_wax(const rd_glimpse *file) {
    if (file->head_size < WAX_HEADER_SIZE) {
        return RD_NO;
    }
    uint32_t version = rd_le32(file->head);
    bool fits = (version == WAX_VERSION || version == WAX_LATER_VERSION) &&
                rd_le32(file->head + STATES_AT) == WAX_HEADER_SIZE;
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static uint32_t field_at(const wax *tree, uint64_t offset) {
    rd_reader field = rd_at(&tree->in, offset);
    return rd_u32le(&field);
}

/* Gives the offset of a list's next item. 0 ends the list. */
static uint32_t item(const wax *tree, uint64_t list, uint64_t number) {
    return number < LIST_LENGTH ? field_at(tree, list + 4 * number) : 0;
}

/* The number of a frame's cell, which is written when it is first met. */
static uint32_t visit_cell(wax *tree, uint64_t frame) {
    uint32_t cell = field_at(tree, frame + CELL_OFFSET_AT);
    uint32_t number = 0;
    while (number < tree->cell_count && tree->cells[number] != cell) {
        number++;
    }
    if (number == FRAMES_MAX) {
        rd_fail(&tree->in, RD_LIMIT, "the file has more than %u sprites", FRAMES_MAX);
    } else if (number == tree->cell_count && rd_ok(&tree->in)) {
        tree->cells[tree->cell_count++] = cell;
        rd_fault fault;
        rd_reader attempt = rd_attempt(&tree->in, &fault);
        save_frame(rd_at(&attempt, frame), &tree->palette,
                   rd_print("sprites/%03u.png", number).chars);
        part_settle(&attempt, "sprite %u", number);
    }
    return number;
}

static void visit_view(wax *tree, uint64_t view, rd_node facts) {
    uint64_t first = item(tree, view + FRAMES_AT, 0);
    rd_put_bool(facts, "mirrored", first != 0 && field_at(tree, first + 8) != 0);
    rd_node sprites = rd_put_list(facts, "sprites");
    for (uint32_t i = 0, frame; (frame = item(tree, view + FRAMES_AT, i)) != 0; i++) {
        rd_put_number(sprites, NULL, visit_cell(tree, frame));
    }
}

/* Neighbouring directions mostly share a view, which is then listed once. */
static void visit_state(wax *tree, uint64_t state, rd_node facts) {
    rd_put_number(facts, "frames_per_second", field_at(tree, state + RATE_AT));
    rd_node views = rd_put_list(facts, "views");
    uint32_t last = 0;
    for (uint32_t i = 0, view; (view = item(tree, state + VIEWS_AT, i)) != 0; i++) {
        if (view != last) {
            rd_node record = rd_put_record(views, NULL);
            rd_put_number(record, "direction", i);
            visit_view(tree, view, record);
        }
        last = view;
    }
}

static void decode_wax(rd_job *job) {
    wax *tree = rd_allocate(job, sizeof *tree);
    if (tree == NULL) {
        return;
    }
    tree->in = rd_input(job);
    tree->palette = sprite_palette(job);
    rd_node info = rd_facts(job);
    rd_node states = rd_put_list(info, "states");
    for (uint32_t i = 0, state; (state = item(tree, STATES_AT, i)) != 0; i++) {
        visit_state(tree, state, rd_put_record(states, NULL));
    }
    if (tree->cell_count == 0) {
        rd_fail(&tree->in, RD_CORRUPT, "the file has no sprite");
        return;
    }
    rd_put_number(info, "sprite_count", tree->cell_count);
    rd_save_facts(info, "info.json");
}

RD_FORMAT(darkforces_wax_format, .id = "darkforces-wax",
          .description = "Dark Forces animated sprite (WAX)",
          .recognition = "a version, and a first state right behind the header",
          .artifacts = "sprites/NNN.png, info.json", RD_OPTIONS(palette_options),
          .memory = DARKFORCES_MEMORY + sizeof(wax), .probe = probe_wax, .decode = decode_wax);
