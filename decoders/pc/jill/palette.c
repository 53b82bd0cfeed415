/* JILL.EXE and JILLn.EXE: the palette inside the program. */
#include "jill/colors.h"

/* The game runs in real mode, so no larger program is worth a search. */
#define PROGRAM_SIZE_MAX RD_MIB

static rd_grade probe(const rd_glimpse *file) {
    bool is_program = rd_head_has(file, 0, RD_LITERAL("MZ"));
    return is_program && file->size <= PROGRAM_SIZE_MAX ? RD_BY_GUESS : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_palette palette;
    return jill_find_palette(&in, &palette);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_palette palette;
    if (!jill_find_palette(&in, &palette)) {
        rd_seek(&in, 0);
        rd_fail(&in, RD_UNSUPPORTED, "it is not an unpacked DOS program with Jill's palette in it");
        return;
    }
    palette_save_swatch(job, &palette, 1, "palette.png");
    rd_node info = rd_facts(job);
    rd_put_number(info, "offset", (int64_t)rd_tell(&in));
    rd_save_facts(info, "info.json");
}

RD_FORMAT(jill_palette_format, .id = "jill-palette",
          .description = "Jill of the Jungle palette, inside JILL.EXE",
          .recognition = "a DOS program of up to 1 MiB that holds a VGA palette which starts with "
                         "Jill's first 24 colours",
          .artifacts = "palette.png, palette.gpl, info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
