/* A text screen saved by BASIC's BSAVE: a mark, the address and size of the memory, and its cells.
 */
#include "screen.h"

enum {
    MARK = 0xFD,
    SEGMENT_AT = 1,
    OFFSET_AT = 3,
    SIZE_AT = 5,
    HEADER_SIZE = 7,

    COLOR_SEGMENT = 0xB800,
    MONOCHROME_SEGMENT = 0xB000,
    ROW_SIZE = TEXTART_USUAL_COLUMNS * sizeof(text_cell),
    ROWS_MAX = 50, /* more is a picture in a graphics mode */
    SLACK_MAX = 512,
};

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < HEADER_SIZE || file->head[0] != MARK) {
        return RD_NO;
    }
    uint16_t segment = rd_le16(file->head + SEGMENT_AT);
    uint32_t size = rd_le16(file->head + SIZE_AT);
    uint32_t end = HEADER_SIZE + size;
    bool is_video_memory = (segment == COLOR_SEGMENT || segment == MONOCHROME_SEGMENT) &&
                           rd_le16(file->head + OFFSET_AT) == 0;
    bool is_screen =
        size % sizeof(text_cell) == 0 && size >= ROW_SIZE && size <= ROWS_MAX * ROW_SIZE;
    bool fits = file->size >= end && file->size <= end + SLACK_MAX;
    return is_video_memory && is_screen && fits ? RD_BY_STRUCTURE : RD_NO;
}

static void decode(rd_job *job) {
    sauced_file file = textart_open(job);
    rd_reader *in = &file.content;
    if (rd_u8(in) != MARK) {
        rd_fail(in, RD_CORRUPT, "the file does not start with BSAVE's mark");
    }
    rd_seek(in, SIZE_AT);
    uint32_t size = rd_u16le(in);
    if (rd_ok(in)) {
        text_screen screen = {.columns = textart_columns(job, TEXTART_USUAL_COLUMNS)};
        textart_save_bare_cells(&file, screen, size / sizeof(text_cell));
    }
}

RD_FORMAT(textart_bsave_text_format, .id = "bsave-text",
          .description = "text screen saved by BASIC's BSAVE",
          .recognition = "a BSAVE header for up to 8000 bytes at B800:0 or B000:0, and that size",
          .artifacts = TEXTART_ARTIFACTS, RD_OPTIONS(textart_options),
          .memory = TEXTART_SCREEN_MEMORY, .probe = probe, .decode = decode);
