/* The palette files of paint programs, and bare triples of 8 bits such as our own palette.pal. */
#include "shared/palette_file.h"
#include "shared/names.h"

static uint32_t read_rgb(rd_reader *in, rd_palette *palette) {
    uint32_t count = (uint32_t)rd_min(rd_groups(rd_left(in), 3), PALETTE_COLORS);
    return palette_read_colors(in, palette, count, 3);
}

/* Any bytes are such triples, so the name must say so. With only a few levels above 63 it is more
 * likely a damaged `vga-palette`. */
static bool is_rgb(const rd_glimpse *file) {
    enum { HIGH_LEVELS_MIN = 16 };
    if (file->size != PALETTE_BYTES ||
        !(rd_name_matches(file->name, "PALETTE.PAL") || name_ends_with(file->name, ".ACT"))) {
        return false;
    }
    unsigned high_levels = 0;
    for (size_t i = 0; i < PALETTE_BYTES; i++) {
        high_levels += file->head[i] > VGA_LEVEL_MAX;
    }
    return high_levels >= HIGH_LEVELS_MIN;
}

static rd_grade probe(const rd_glimpse *file) {
    if (palette_kind_of((rd_span){file->head, file->head_size}) != NULL) {
        return RD_BY_MAGIC;
    }
    return is_rgb(file) ? RD_BY_NAME : RD_NO;
}

static void decode(rd_job *job) {
    static const palette_kind rgb = {"rgb", read_rgb};
    rd_reader in = rd_input(job);
    const palette_kind *kind = palette_kind_of(rd_window(&in, PALETTE_SIGNATURE_MAX));
    kind = kind != NULL ? kind : &rgb;
    rd_palette palette;
    uint32_t count = kind->read(&in, &palette);
    if (count == 0) {
        rd_fail(&in, RD_CORRUPT, "it lists no colour");
        return;
    }
    palette_save_for_artists(job, &palette, "Palette");
    rd_node info = rd_facts(job);
    rd_put_string(info, "kind", kind->name);
    rd_put_number(info, "count", count);
    rd_save_facts(info, "info.json");
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(pictures_palette_file_format, .id = "palette-file",
          .description = "Palette of Paint Shop Pro, GIMP, Windows or Animator Pro, or of 8-bit "
                         "triples",
          .recognition = "starts with JASC-PAL, GIMP Palette, RIFF and PAL, or Animator's header; "
                         "or 768 bytes, many above 63, named palette.pal or *.act",
          .artifacts = "palette.png, palette.gpl, info.json", .probe = probe, .decode = decode);
