/* BinaryText, the art scene's .BIN: bare cells, of which only SAUCE tells the width. */
#include "screen.h"

enum { USUAL_COLUMNS = 160 };

static rd_grade probe(const rd_glimpse *file) {
    return textart_glimpse_sauce(file).data_type == SAUCE_BINARY_TEXT ? RD_BY_STRUCTURE : RD_NO;
}

static void decode(rd_job *job) {
    sauced_file file = textart_open(job);
    uint32_t stated = file.sauce.data_type == SAUCE_BINARY_TEXT ? 2u * file.sauce.file_type : 0;
    text_screen screen = {.columns = textart_columns(job, stated != 0 ? stated : USUAL_COLUMNS),
                          .has_ice_colors = (file.sauce.flags & SAUCE_ICE_COLORS) != 0};
    /* An odd last byte is the 0x1A before SAUCE. */
    textart_save_bare_cells(&file, screen, rd_size(&file.content) / sizeof(text_cell));
}

RD_FORMAT(textart_binary_text_format, .id = "binary-text", .flags = RD_DEFERS,
          .description = "text art as bare characters and attributes (.BIN)",
          .recognition = "a SAUCE record of data type 5", .artifacts = TEXTART_ARTIFACTS,
          RD_OPTIONS(textart_options), .memory = TEXTART_SCREEN_MEMORY, .probe = probe,
          .decode = decode);
