#include "jazz/colors.h"

#include "jazz/block.h"
#include "jazz/level_file.h"
#include "jazz/tile_set.h"
#include "shared/palette_option.h"

#define FIRST_WORLD "000"
#define FIRST_HOLIDAY_WORLD "050"

/* True if the file exists. If it is damaged, that is reported and the palette stays. */
static bool borrow_from_tiles(rd_job *job, rd_palette *palette, const char *name) {
    rd_reader in;
    if (!rd_companion(job, &in, "%s", name)) {
        return false;
    }
    jazz_read_palette(&in, palette);
    rd_report(&in);
    return true;
}

/* A world without a tile set of its own names another's in its first level. */
static bool borrow_through_level(rd_job *job, rd_palette *palette, const char *world) {
    rd_reader in;
    if (!rd_companion(job, &in, "LEVEL0.%s", world)) {
        return false;
    }
    jazz_level *level = jazz_read_level(&in);
    bool is_found = rd_report(&in) && borrow_from_tiles(job, palette, level->tile_set_name.chars);
    rd_release(job, level);
    return is_found;
}

void jazz_find_level_palette(rd_job *job, rd_palette *palette) {
    if (palette_from_option(job, palette)) {
        return;
    }
    const char *extension = rd_extension(rd_name(job));
    const char *world = rd_name_matches(extension, "###") ? extension : FIRST_WORLD;
    rd_text own_set = rd_print("BLOCKS.%s", world);
    palette_grey(palette);
    if (borrow_from_tiles(job, palette, own_set.chars) ||
        borrow_through_level(job, palette, world)) {
        return;
    }
    if (!borrow_from_tiles(job, palette, "BLOCKS." FIRST_WORLD) &&
        !borrow_from_tiles(job, palette, "BLOCKS." FIRST_HOLIDAY_WORLD)) {
        rd_missing(job, own_set.chars, "colours");
    } else if (!rd_name_matches(world, FIRST_WORLD)) {
        rd_missing(job, own_set.chars, "its own world's colours");
    }
}

void jazz_find_bonus_palette(rd_job *job, rd_palette *palette) {
    if (palette_from_option(job, palette)) {
        return;
    }
    rd_reader in;
    palette_grey(palette);
    if (!rd_companion(job, &in, "BONUSY.000") && !rd_companion(job, &in, "CDBONUS1.000")) {
        rd_missing(job, "BONUSY.000", "colours");
        return;
    }
    uint16_t horizon_size = rd_u16le(&in);
    rd_skip(&in, horizon_size);
    jazz_read_palette(&in, palette);
    rd_report(&in);
}
