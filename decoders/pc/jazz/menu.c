/* jazz-menu: MENU.000, a row of blocks that are told apart by their lengths. */
#include "jazz/block.h"
#include "jazz/screen.h"
#include "shared/padding.h"

enum { EPISODE_WIDTH = 134, EPISODE_HEIGHT = 110, EPISODE_BYTES = EPISODE_WIDTH * EPISODE_HEIGHT };

static rd_grade probe(const rd_glimpse *file) {
    size_t offset = 0;
    if (!jazz_head_has_block(file, &offset, PALETTE_BYTES)) {
        return RD_NO;
    }
    if (jazz_head_has_block(file, &offset, JAZZ_SCREEN_BYTES)) {
        return RD_BY_STRUCTURE;
    }
    return rd_name_matches(file->name, "MENU.###") ? RD_BY_NAME : RD_NO;
}

static void save_image(rd_reader *in, rd_picture picture, uint32_t number) {
    size_t length = picture.width * picture.height;
    uint8_t *pixels = rd_allocate(in->job, length);
    if (pixels != NULL && jazz_read_block(in, pixels, length)) {
        rd_save_picture(in->job, picture, pixels, "images/%03u.png", number);
    }
    rd_release(in->job, pixels);
}

/* A palette is there for the pictures that follow it, so the file cannot end with one. */
static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint64_t content_end = unpadded_size(&in);
    uint32_t image_count = 0;
    size_t length = 0;
    rd_palette palette;
    palette_grey(&palette);
    do {
        length = jazz_block_length(&in);
        if (length == PALETTE_BYTES) {
            jazz_read_palette(&in, &palette);
        } else if (length == JAZZ_SCREEN_BYTES) {
            save_image(&in, jazz_picture(JAZZ_SCREEN_WIDTH, JAZZ_SCREEN_HEIGHT, &palette),
                       image_count++);
        } else if (length == EPISODE_BYTES) {
            save_image(&in, jazz_picture(EPISODE_WIDTH, EPISODE_HEIGHT, &palette), image_count++);
        } else {
            rd_fail(&in, RD_CORRUPT, "a block of %u bytes is neither a palette nor a picture",
                    (unsigned)length);
        }
    } while (rd_ok(&in) && (rd_tell(&in) < content_end || length == PALETTE_BYTES));
}

RD_FORMAT(jazz_menu_format, .id = "jazz-menu",
          .description = "Jazz Jackrabbit menu screens (MENU.000)",
          .recognition = "a packed palette, then a packed screen of 64,000 bytes",
          .artifacts = "images/NNN.png", .memory = JAZZ_SCREEN_BYTES, .probe = probe,
          .decode = decode);
