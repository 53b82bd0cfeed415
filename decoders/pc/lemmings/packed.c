/* A packed file whose contents are not known: its sections, unpacked. */
#include "sections.h"

static rd_grade probe(const rd_glimpse *file) {
    return lemmings_first_size(file) > 0 ? RD_BY_GUESS : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!lemmings_has_section(&in)) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with a section");
    }
    lemmings_save_sections(&in, 0);
}

RD_FORMAT(lemmings_packed_format, .id = "lemmings-packed",
          .description = "Lemmings packed file of any other kind",
          .recognition = "a first section that has the right checksum and unpacks",
          .artifacts = "sections/N.bin", .memory = LEMMINGS_SECTION_MEMORY, .probe = probe,
          .confirm = lemmings_confirm, .decode = decode);
