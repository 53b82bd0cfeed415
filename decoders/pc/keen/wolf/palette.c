#include "keen/wolf/palette.h"

#include "keen/tables/program.h"
#include "shared/palette_option.h"

enum { FIRST_COLOR = 0, LAST_COLOR = 0x220026 }; /* black, and the purple of WOLF_CLEAR */

static bool search_program(void *palette, rd_span program) {
    size_t levels = 0; /* the bytes in a row that could be VGA levels */
    for (size_t end = 1; end <= program.size; end++) {
        const uint8_t *after = program.data + end;
        levels = after[-1] <= VGA_LEVEL_MAX ? levels + 1 : 0;
        if (levels >= PALETTE_BYTES && rd_le24(after - 3) == LAST_COLOR &&
            rd_le24(after - PALETTE_BYTES) == FIRST_COLOR) {
            palette_from_vga(palette, after - PALETTE_BYTES, PALETTE_COLORS);
            return true;
        }
    }
    return false;
}

const char *wolf_choose_palette(rd_job *job, rd_palette *palette) {
    if (palette_from_option(job, palette)) {
        return "file";
    }
    if (keen_search_programs(job, &job->options[KEEN_EXE_AFTER_PALETTE], search_program, palette)) {
        return "exe";
    }
    palette_grey(palette);
    rd_missing(job, keen_program_name(job), "the colours");
    return "grey";
}
