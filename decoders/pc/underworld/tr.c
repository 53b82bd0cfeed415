/* Ultima Underworld's TR: square textures of one size, behind a table of their offsets. */
#include "shared/names.h"
#include "underworld/colors.h"

enum { TYPE = 2, SIDE_AT = 1, COUNT_AT = 2, HEADER_SIZE = 4, OFFSET_SIZE = 4 };

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < HEADER_SIZE + OFFSET_SIZE || file->head[0] != TYPE) {
        return RD_NO;
    }
    uint32_t table_end = HEADER_SIZE + OFFSET_SIZE * (uint32_t)rd_le16(file->head + COUNT_AT);
    bool fits = rd_le32(file->head + HEADER_SIZE) == table_end && name_ends_with(file->name, ".TR");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_skip(&in, SIDE_AT);
    uint32_t side = rd_u8(&in);
    uint32_t count = rd_u16le(&in);
    if (side == 0 || count == 0) {
        rd_fail(&in, RD_CORRUPT, "the file has no texture");
    }
    rd_palette palette;
    underworld_choose_palette(job, &palette);
    rd_picture picture = {.width = side, .height = side, .palette = &palette};
    for (uint32_t i = 0; i < count && rd_ok(&in); i++) {
        rd_reader pixels = rd_at(&in, rd_u32le(&in));
        rd_begin_picture(job, picture, "textures/%03u.png", i);
        rd_copy(&pixels, (uint64_t)side * side);
        rd_end_if_ok(&in);
        rd_extent(job, rd_tell(&pixels));
    }
}

RD_FORMAT(underworld_tr_format, .id = "underworld-tr",
          .description = "Ultima Underworld textures (TR)",
          .recognition = "*.TR of type 2, whose first texture follows the table",
          .artifacts = "textures/NNN.png", RD_OPTIONS(palette_options), .probe = probe,
          .decode = decode);
