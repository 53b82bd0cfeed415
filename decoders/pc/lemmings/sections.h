/* The packed DAT files of Lemmings: ByteKiller streams end to end, each behind a header. */
#ifndef DECODERS_PC_LEMMINGS_SECTIONS_H
#define DECODERS_PC_LEMMINGS_SECTIONS_H

#include <retrodec/plugin.h>

enum { LEMMINGS_SECTION_MEMORY = 2 * 65536 + 64 /* what loading one takes */ };

/* For probes: the unpacked size of the first section, or 0 if the file starts with none. */
uint32_t lemmings_first_size(const rd_glimpse *file);

/* Whether the input's first section has the right checksum and unpacks. */
bool lemmings_confirm(rd_job *job);

/* Whether another section's header comes next. */
bool lemmings_has_section(const rd_reader *in);

/* Unpacks the next section into the arena. Empty after a fault. */
rd_span lemmings_load_section(rd_reader *in);

/* Writes what is left as sections/N.bin, counting from `number`. */
void lemmings_save_sections(rd_reader *in, unsigned number);

#endif
