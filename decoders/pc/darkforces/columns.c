#include "darkforces/columns.h"

#include "shared/names.h"
#include "shared/palette_option.h"

#define FIRST_LEVEL_PALETTE "SECBASE.PAL"

enum { IS_RUN = 0x80 };

static void unpack_column(rd_reader *in, uint32_t packing, uint8_t *column, size_t height) {
    for (size_t y = 0; y < height && rd_ok(in);) {
        uint8_t code = rd_u8(in);
        size_t count = code % IS_RUN;
        if (count > height - y) {
            rd_fail(in, RD_CORRUPT, "a run does not fit its column");
        } else if (code < IS_RUN) {
            rd_bytes(in, column + y, count);
        } else {
            memset(column + y, packing == DARKFORCES_COLOR_RUNS ? rd_u8(in) : DARKFORCES_CLEAR,
                   count);
        }
        y += count;
    }
}

static void read_column(darkforces_columns *columns, uint8_t *column, size_t height) {
    if (columns->packing == DARKFORCES_RAW) {
        rd_bytes(&columns->data, column, height);
    } else {
        rd_seek(&columns->data, rd_u32le(&columns->table));
        unpack_column(&columns->data, columns->packing, column, height);
    }
}

void darkforces_save_columns(darkforces_columns columns, rd_picture picture, const char *name) {
    const rd_reader *in = &columns.data;
    size_t width = picture.width;
    size_t height = picture.height;
    if (rd_min(width, height) == 0 || rd_max(width, height) > DARKFORCES_SIDE_MAX) {
        rd_fail(in, RD_CORRUPT, "a picture is %u by %u pixels", picture.width, picture.height);
    } else if (columns.packing > DARKFORCES_CLEAR_RUNS) {
        rd_fail(in, RD_UNSUPPORTED, "a picture is packed by method %u", columns.packing);
    }
    uint8_t *pixels = rd_ok(in) ? rd_allocate(in->job, (width + 1) * height) : NULL;
    if (pixels == NULL) {
        return;
    }
    uint8_t *column = pixels + width * height;
    uint64_t end = 0;
    for (size_t x = 0; x < width && rd_ok(in); x++) {
        read_column(&columns, column, height);
        end = rd_max(end, rd_max(in->position, columns.table.position));
        for (size_t y = 0; y < height; y++) {
            pixels[y * width + x] = column[height - 1 - y];
        }
    }
    if (rd_ok(in)) {
        rd_save_picture(in->job, picture, pixels, "%s", name);
        rd_extent(in->job, end);
    } else {
        rd_spend(in->job, width * height); /* no other budget has seen it */
    }
    rd_release(in->job, pixels);
}

/* A screen has a palette of its own name. All else takes that of the level, here the first. */
void darkforces_choose_palette(rd_job *job, rd_palette *palette) {
    rd_text namesake = name_with_extension(job, "PAL");
    rd_reader own;
    if (palette_from_option(job, palette) ||
        (rd_companion(job, &own, "%s", namesake.chars) && palette_accept_vga(&own, palette))) {
        return;
    }
    if (palette_from_companions(job, palette, (const char *const[]){FIRST_LEVEL_PALETTE}, 1)) {
        palette_note_guess(job, namesake.chars, FIRST_LEVEL_PALETTE);
    }
}
