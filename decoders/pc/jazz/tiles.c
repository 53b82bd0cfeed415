/* jazz-tiles: BLOCKS.nnn, three palettes and up to four banks of 60 tiles. */
#include "jazz/block.h"
#include "jazz/tile_set.h"
#include "shared/palette.h"

static rd_grade probe(const rd_glimpse *file) {
    size_t offset = 0;
    unsigned palettes = 0;
    while (palettes < JAZZ_TILE_PALETTES && jazz_head_has_block(file, &offset, PALETTE_BYTES)) {
        palettes++;
    }
    if (palettes == JAZZ_TILE_PALETTES && rd_head_has(file, offset, RD_LITERAL("ok"))) {
        return RD_BY_STRUCTURE;
    }
    return palettes > 0 && rd_name_matches(file->name, "BLOCKS.###") ? RD_BY_NAME : RD_NO;
}

static void decode(rd_job *job) {
    static const char palette_names[JAZZ_TILE_PALETTES][16] = {"palette.pal", "sky0.pal",
                                                               "sky1.pal"};
    rd_reader in = rd_input(job);
    const jazz_tile_set *set = jazz_read_tile_set(&in);
    if (set == NULL) {
        return;
    }
    rd_extent(job, rd_tell(&in));
    if (set->sheet.count > 0) {
        sheet_save(job, &set->sheet, JAZZ_SHEET_NAME);
    }
    for (uint32_t i = 0; i < set->palette_count; i++) {
        palette_save(job, &set->palettes[i], palette_names[i]);
    }
    if (set->palette_count == JAZZ_TILE_PALETTES) {
        rd_node info = rd_facts(job);
        rd_put_number(info, "tile_count", set->sheet.count);
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(jazz_tiles_format, .id = "jazz-tiles",
          .description = "Jazz Jackrabbit tile set (BLOCKS.nnn)",
          .recognition = "three packed palettes, then \"ok\"",
          .artifacts = "tiles.png, palette.pal, sky0.pal, sky1.pal, each also as .gpl, info.json",
          .memory = 320 * RD_KIB, .probe = probe, .decode = decode);
