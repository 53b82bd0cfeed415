/* Build's PALETTE.DAT: the colours, a table for each shade, and one for blending. */
#include "shared/palette.h"

enum {
    HEADER_SIZE = PALETTE_BYTES + 2,
    SHADES_MAX = 256,
    BLEND_SIZE = PALETTE_COLORS * PALETTE_COLORS,
    DUKE_SPARE_SIZE = 8192,
    SWATCH_SIDE = 16
};

static uint64_t tables_size(uint32_t shade_count) {
    return (uint64_t)shade_count * PALETTE_COLORS + BLEND_SIZE;
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < HEADER_SIZE) {
        return RD_NO;
    }
    uint32_t shade_count = rd_le16(file->head + PALETTE_BYTES);
    uint64_t size = HEADER_SIZE + tables_size(shade_count);
    bool fits = shade_count - 1 < SHADES_MAX &&
                (file->size == size || file->size == size + DUKE_SPARE_SIZE);
    return fits && vga_levels_valid(file->head, PALETTE_BYTES) ? RD_BY_STRUCTURE : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_palette palette;
    if (!palette_accept_vga(&in, &palette)) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with 256 VGA colours");
        return;
    }
    palette_save_swatch(job, &palette, SWATCH_SIDE, "palette.png");
    uint32_t shade_count = rd_u16le(&in);
    if (rd_skip(&in, tables_size(shade_count))) {
        rd_extent(job, rd_tell(&in) + rd_min(rd_left(&in), DUKE_SPARE_SIZE));
        rd_node info = rd_facts(job);
        rd_put_number(info, "shade_count", shade_count);
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(buildengine_palette_format, .id = "build-palette", .description = "Build engine palette",
          .recognition = "256 VGA colours, and a number of shades that accounts for the size",
          .artifacts = "palette.png, palette.gpl, info.json", .probe = probe, .decode = decode);
