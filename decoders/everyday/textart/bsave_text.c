/* A text screen saved by BASIC's BSAVE: a mark, the address and size of the memory, and its cells.
 */
#include "screen.h"
#include "shared/bsave.h"

enum {
    ROW_SIZE = TEXTART_USUAL_COLUMNS * sizeof(text_cell),
    ROWS_MAX = 50, /* more is a picture in a graphics mode */
};

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < BSAVE_HEADER_SIZE || file->head[0] != BSAVE_MARK) {
        return RD_NO;
    }
    uint16_t segment = rd_le16(file->head + BSAVE_SEGMENT_AT);
    uint32_t size = rd_le16(file->head + BSAVE_SIZE_AT);
    uint32_t end = BSAVE_HEADER_SIZE + size;
    bool is_video_memory = (segment == BSAVE_CGA_SEGMENT || segment == BSAVE_MDA_SEGMENT) &&
                           rd_le16(file->head + BSAVE_OFFSET_AT) == 0;
    bool is_screen =
        size % sizeof(text_cell) == 0 && size >= ROW_SIZE && size <= ROWS_MAX * ROW_SIZE;
    bool fits = file->size >= end && file->size <= end + BSAVE_SLACK_MAX;
    return is_video_memory && is_screen && fits ? RD_BY_STRUCTURE : RD_NO;
}

static void decode(rd_job *job) {
    sauced_file file = textart_open(job);
    rd_reader *in = &file.content;
    if (rd_u8(in) != BSAVE_MARK) {
        rd_fail(in, RD_CORRUPT, "the file does not start with BSAVE's mark");
    }
    rd_seek(in, BSAVE_SIZE_AT);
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
