#include "underworld/colors.h"

/* All other files take the first. */
static const struct {
    const char *name;
    uint8_t palette;
} exceptions[] = {{"BLNKMAP.BYT", 1}, {"OPSCR.BYT", 2}, {"OPBTN.GR", 2}, {"CHARGEN.BYT", 3},
                  {"CHRBTNS.GR", 3},  {"PRES?.BYT", 5}, {"WIN?.BYT", 7}};

void underworld_choose_palette(rd_job *job, rd_palette *palette) {
    if (palette_from_option(job, palette)) {
        return;
    }
    uint64_t number = 0;
    for (size_t i = 0; i < RD_COUNT(exceptions); i++) {
        number = rd_name_matches(rd_name(job), exceptions[i].name) ? exceptions[i].palette : number;
    }
    rd_reader file;
    if (!rd_companion(job, &file, "PALS.DAT") || !rd_seek(&file, number * PALETTE_BYTES) ||
        !palette_accept_vga(&file, palette)) {
        palette_grey(palette);
        rd_missing(job, "PALS.DAT", "the colours");
    }
}
