#include "xge/tiles.h"

#include "shared/names.h"
#include "shared/padding.h"
#include "shared/palette_option.h"
#include "shared/pcx_header.h"
#include "shared/pcx_runs.h"
#include "xge/colors.h"

static bool read_trailer(rd_reader *in, rd_palette *palette) {
    const uint8_t *trailer = rd_borrow(in, PCX_TRAILER_SIZE);
    if (trailer == NULL || trailer[0] != PCX_TRAILER_MARK) {
        return false;
    }
    palette_from_rgb(palette, trailer + 1, PALETTE_COLORS);
    return true;
}

/* The palette ends the file or, if the file is padded, follows the pixels. */
static bool read_pcx_palette(rd_reader *in, rd_palette *palette) {
    const uint8_t *bytes = rd_borrow(in, PCX_HEADER_SIZE);
    if (bytes == NULL || bytes[0] != PCX_MAGIC || rd_left(in) < PCX_TRAILER_SIZE) {
        return false;
    }
    pcx_header header;
    bool is_valid = pcx_parse_header(&header, bytes) == NULL;
    rd_reader end = rd_at(in, rd_size(in) - PCX_TRAILER_SIZE);
    if (read_trailer(&end, palette)) {
        return true;
    }
    return is_valid && pcx_skip(&(pcx_runs){.in = in}, pcx_unpacked_size(&header)) &&
           read_trailer(in, palette) && only_padding_left(in);
}

/* A TBF has no colours, but the picture that it was cut from may still lie beside it. */
static const char *find_palette(rd_job *job, rd_palette *palette) {
    if (palette_from_option(job, palette)) {
        return "option";
    }
    rd_text name = name_with_extension(job, "PCX");
    rd_reader in;
    if (rd_companion(job, &in, "%s", name.chars) && read_pcx_palette(&in, palette)) {
        return "pcx";
    }
    rd_missing(job, name.chars, "the colours of the tiles");
    xge_default_palette(palette);
    return "default";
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
    tiles->palette_source = find_palette(in->job, &tiles->palette);
    return rd_ok(in);
}
