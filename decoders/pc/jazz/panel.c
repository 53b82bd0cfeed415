/* jazz-panel: PANEL.000, the status bar with its two fonts and the weapons' icons. */
#include "jazz/block.h"
#include "jazz/colors.h"
#include "jazz/screen.h"
#include "shared/palette_option.h"
#include "shared/planes.h"

enum { ROWS = 55, CELLS = 14, CELL_WIDTH = 64, CELL_HEIGHT = 32, WEAPONS = 6, WEAPON_HEIGHT = 26 };
enum { CELL_GROUPS = CELL_WIDTH / 4 };

typedef struct panel {
    uint8_t rows[ROWS * JAZZ_SCREEN_WIDTH];
    uint8_t cells[CELLS][CELL_HEIGHT][CELL_WIDTH];
} panel;

static const struct {
    const char *name;
    uint32_t top, width, height;
} strips[] = {{"panel.png", 0, JAZZ_SCREEN_WIDTH, 32},
              {"font_big.png", 40, JAZZ_SCREEN_WIDTH, 8},
              {"font_small.png", 48, 104, 7}};

static rd_grade probe(const rd_glimpse *file) {
    size_t offset = 0;
    if (jazz_head_has_block(file, &offset, sizeof(panel))) {
        return RD_BY_STRUCTURE;
    }
    bool is_cut =
        rd_name_matches(file->name, "PANEL.###") && jazz_head_has_cut_block(file, 0, sizeof(panel));
    return is_cut ? RD_BY_NAME : RD_NO;
}

/* Each row of a cell holds its own four planes. */
static void save_weapon(rd_job *job, const panel *art, const rd_palette *palette, uint32_t number) {
    uint8_t pixels[WEAPON_HEIGHT * CELL_WIDTH];
    for (size_t y = 0; y < WEAPON_HEIGHT; y++) {
        merge_byte_planes(pixels + y * CELL_WIDTH, art->cells[number][y], CELL_GROUPS, CELL_GROUPS);
    }
    rd_save_picture(job, jazz_picture(CELL_WIDTH, WEAPON_HEIGHT, palette), pixels,
                    "weapons/%03u.png", number);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    panel *art = rd_allocate(job, sizeof *art);
    if (art == NULL || !jazz_read_block(&in, art, sizeof *art)) {
        return;
    }
    rd_extent(job, rd_tell(&in));
    rd_palette palette;
    jazz_find_level_palette(job, &palette);
    for (size_t i = 0; i < RD_COUNT(strips); i++) {
        rd_begin_picture(job, jazz_picture(strips[i].width, strips[i].height, &palette), "%s",
                         strips[i].name);
        rd_write_rows(job, art->rows + strips[i].top * JAZZ_SCREEN_WIDTH, strips[i].width,
                      JAZZ_SCREEN_WIDTH, strips[i].height);
        rd_end(job);
    }
    for (uint32_t number = 0; number < WEAPONS; number++) {
        save_weapon(job, art, &palette, number);
    }
}

RD_FORMAT(jazz_panel_format, .id = "jazz-panel",
          .description = "Jazz Jackrabbit status panel (PANEL.000)",
          .recognition = "a packed block of 46,272 bytes",
          .artifacts = "panel.png, font_big.png, font_small.png, weapons/NNN.png",
          RD_OPTIONS(palette_options), .memory = sizeof(panel) + JAZZ_COLORS_MEMORY, .probe = probe,
          .decode = decode);
