#include "resource.h"
#include "shared/palette.h"

/* Runs have a count in their high half, and go on from row to row. */
bool sierra_read_sci_cel(rd_reader *in, sierra_cel *cel, unsigned spare) {
    cel->width = rd_u16le(in);
    cel->height = rd_u16le(in);
    cel->aspect = ASPECT_320X200;
    rd_skip(in, 2); /* its displacement */
    cel->key = rd_u8(in);
    rd_skip(in, spare);
    size_t area = (size_t)cel->width * cel->height;
    if (area > SIERRA_CEL_MAX) {
        return rd_fail(in, RD_CORRUPT, "a cel is larger than the screen");
    }
    for (size_t done = 0; done < area && rd_ok(in);) {
        unsigned run = rd_u8(in);
        size_t count = (size_t)rd_min(run >> 4, area - done);
        memset(cel->pixels + done, (int)(run & 0x0F), count);
        done += count;
    }
    return rd_ok(in);
}

static void mirror(uint8_t *row, size_t width) {
    for (size_t x = 0; x < width / 2; x++) {
        uint8_t left = row[x];
        row[x] = row[width - 1 - x];
        row[width - 1 - x] = left;
    }
}

void sierra_save_cel(const rd_reader *in, sierra_cel *cel, const rd_palette *colors, unsigned loop,
                     unsigned number) {
    if (!rd_ok(in) || cel->width * cel->height == 0) {
        return;
    }
    for (size_t y = 0; y < cel->height && cel->is_mirrored; y++) {
        mirror(cel->pixels + y * cel->width, cel->width);
    }
    rd_palette palette;
    palette_rgbi(&palette);
    palette = palette_keyed(colors != NULL ? colors : &palette, cel->key);
    rd_picture picture = {
        .width = cel->width, .height = cel->height, .palette = &palette, .aspect = cel->aspect};
    rd_save_picture(in->job, picture, cel->pixels, "loop%02u/%03u.png", loop, number);
}
