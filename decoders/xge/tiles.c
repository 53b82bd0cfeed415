#include "tiles.h"

#include "colors.h"
#include "shared/palette.h"

enum {
    PCX_SIGNATURE = 10,
    PCX_HEADER_SIZE = 128,
    PCX_PALETTE_MARK = 12,
    PCX_TRAILER_SIZE = 1 + PALETTE_BYTES,
};

rd_text xge_sibling_name(const rd_job *job, const char *extension) {
    return rd_print("%.*s.%s", rd_stem_length(rd_name(job)), rd_name(job), extension);
}

static bool read_pcx_palette(rd_reader *in, rd_palette *palette) {
    if (rd_size(in) < PCX_HEADER_SIZE + PCX_TRAILER_SIZE || rd_u8(in) != PCX_SIGNATURE) {
        return false;
    }
    rd_seek(in, rd_size(in) - PCX_TRAILER_SIZE);
    const uint8_t *trailer = rd_borrow(in, PCX_TRAILER_SIZE);
    if (trailer == NULL || trailer[0] != PCX_PALETTE_MARK) {
        return false;
    }
    palette_from_rgb(palette, trailer + 1, PALETTE_COLORS);
    return true;
}

/* A TBF has no colours, but the picture that it was cut from may still lie beside it. */
static void find_palette(rd_job *job, xge_tiles *tiles) {
    rd_text name = xge_sibling_name(job, "PCX");
    rd_reader in;
    tiles->has_pcx_palette =
        rd_companion(job, &in, "%s", name.chars) && read_pcx_palette(&in, &tiles->palette);
    if (!tiles->has_pcx_palette) {
        rd_missing(job, name.chars, "the colours of the tiles");
        xge_default_palette(&tiles->palette);
    }
}

bool xge_load_tiles(rd_reader *in, xge_tiles *tiles) {
    uint64_t count = rd_size(in) / XGE_TILE_SIZE;
    if (count == 0) {
        return rd_fail(in, RD_TRUNCATED, "the file is shorter than one tile of %d bytes",
                       XGE_TILE_SIZE);
    }
    if (count > XGE_TILES_MAX) {
        return rd_fail(in, RD_LIMIT, "it has more than %d tiles", XGE_TILES_MAX);
    }
    tiles->sheet = (tile_sheet){.pixels = rd_load(in, count * XGE_TILE_SIZE),
                                .count = (uint32_t)count,
                                .tile_width = XGE_TILE_WIDTH,
                                .tile_height = XGE_TILE_HEIGHT,
                                .columns = XGE_SHEET_COLUMNS,
                                .palette = &tiles->palette,
                                .aspect = ASPECT_320X200};
    find_palette(in->job, tiles);
    return rd_ok(in);
}
