/* jazz-bonus-tiles: BONUSY.000, the horizon, palette and floor tiles of the bonus stages. */
#include "jazz/block.h"
#include "jazz/tile_set.h"

/* The rest of the horizon's block is left-over memory. */
enum { HORIZON_WIDTH = 512, HORIZON_HEIGHT = 20 };

static rd_grade probe(const rd_glimpse *file) {
    size_t offset = 0;
    bool has_horizon = jazz_head_has_block(file, &offset, JAZZ_HORIZON_BYTES);
    if (has_horizon && jazz_head_has_block(file, &offset, PALETTE_BYTES)) {
        return RD_BY_STRUCTURE;
    }
    if (!rd_name_matches(file->name, "*BONUS?*.000")) {
        return RD_NO;
    }
    return has_horizon || jazz_head_has_cut_block(file, 0, JAZZ_HORIZON_BYTES) ? RD_BY_NAME : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    const jazz_bonus_set *set = jazz_read_bonus_set(&in);
    if (set == NULL || !set->has_palette) {
        return;
    }
    rd_extent(job, rd_tell(&in));
    rd_begin_picture(job, jazz_picture(HORIZON_WIDTH, HORIZON_HEIGHT, &set->palette),
                     "horizon.png");
    rd_write_rows(job, set->horizon, HORIZON_WIDTH, JAZZ_HORIZON_STRIDE, HORIZON_HEIGHT);
    rd_end(job);
    palette_save(job, &set->palette, "palette.pal");
    if (set->sheet.count > 0) {
        sheet_save(job, &set->sheet, JAZZ_SHEET_NAME);
    }
}

RD_FORMAT(jazz_bonus_tiles_format, .id = "jazz-bonus-tiles",
          .description = "Jazz Jackrabbit bonus stage tile set (BONUSY.000)",
          .recognition = "a packed horizon of 26,624 bytes, then a packed palette",
          .artifacts = "horizon.png, palette.pal, palette.gpl, tiles.png", .memory = 128 * RD_KIB,
          .probe = probe, .decode = decode);
