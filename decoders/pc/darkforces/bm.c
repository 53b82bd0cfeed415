/* Dark Forces' BM: a texture, or the several frames of a switch or an animated wall. */
#include "darkforces/columns.h"
#include "shared/palette_option.h"
#include "shared/part.h"

#define SIGNATURE "BM \x1E"

enum {
    WIDTH_AT = 4,
    HEIGHT_AT = 6,
    COUNT_AT = 10,
    FLAGS_AT = 12,
    PACKING_AT = 14,
    DATA_SIZE_AT = 16,
    HEADER_SIZE = 32
};
enum { FRAME_TABLE_AT = HEADER_SIZE + 2, FRAME_FLAGS_AT = 24, FRAME_HEADER_SIZE = 28 };
enum { HAS_HOLES = 8 };

static rd_grade probe(const rd_glimpse *file) {
    /* A Windows bitmap of 7,712 bytes starts alike, but has zeros in place of the sides. */
    bool fits = file->head_size >= HEADER_SIZE && rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) &&
                rd_le16(file->head + HEIGHT_AT) != 0;
    return fits ? RD_BY_MAGIC : RD_NO;
}

static void save(darkforces_columns columns, const uint8_t *sides, uint8_t flags,
                 rd_palette palette, const char *name) {
    if (flags & HAS_HOLES) {
        palette = palette_keyed(&palette, DARKFORCES_CLEAR);
    }
    rd_picture picture = {.width = rd_le16(sides),
                          .height = rd_le16(sides + 2),
                          .palette = &palette,
                          .aspect = ASPECT_320X200};
    darkforces_save_columns(columns, picture, name);
}

static void save_frames(const rd_reader *in, uint32_t count, const rd_palette *palette) {
    rd_reader table = rd_from(in, FRAME_TABLE_AT);
    for (uint32_t i = 0; i < count && rd_need(&table, 4); i++) {
        uint32_t offset = rd_u32le(&table);
        rd_fault fault;
        rd_reader frame = rd_attempt(&table, &fault);
        uint8_t header[FRAME_HEADER_SIZE];
        rd_seek(&frame, offset);
        rd_bytes(&frame, header, sizeof header);
        save((darkforces_columns){DARKFORCES_RAW, frame, frame}, header, header[FRAME_FLAGS_AT],
             *palette, rd_print("textures/%03u.png", i).chars);
        part_settle(&frame, "frame %u", i);
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    rd_bytes(&in, header, sizeof header);
    rd_palette palette;
    darkforces_choose_palette(job, &palette);
    /* A list of frames has a width of 1, and -2 where a texture repeats its width. */
    bool is_list = rd_le16(header + WIDTH_AT) == 1 && (int16_t)rd_le16(header + HEIGHT_AT + 2) < 0;
    if (is_list && rd_le16(header + COUNT_AT) > 0) {
        save_frames(&in, rd_le16(header + COUNT_AT), &palette);
        return;
    }
    rd_reader data = rd_from(&in, HEADER_SIZE);
    darkforces_columns columns = {rd_le16(header + PACKING_AT), data, data};
    if (columns.packing != DARKFORCES_RAW) {
        rd_seek(&columns.table, rd_le32(header + DATA_SIZE_AT));
    }
    save(columns, header + WIDTH_AT, header[FLAGS_AT], palette, "image.png");
}

RD_FORMAT(darkforces_bm_format, .id = "darkforces-bm", .description = "Dark Forces texture (BM)",
          .recognition = "the signature BM, a space and 1E",
          .artifacts = "image.png, or textures/NNN.png", RD_OPTIONS(palette_options),
          .memory = DARKFORCES_MEMORY, .probe = probe, .decode = decode);
