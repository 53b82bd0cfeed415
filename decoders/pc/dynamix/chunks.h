/* Dynamix's tagged files. A chunk is three letters, a colon and a size, whose top bit says that it
 * holds further chunks. */
#ifndef DECODERS_PC_DYNAMIX_CHUNKS_H
#define DECODERS_PC_DYNAMIX_CHUNKS_H

#include <retrodec/plugin.h>

/* For the probe of a file that is one chunk with this tag, which holds others. */
rd_grade dynamix_probe(const rd_glimpse *file, const char *tag);

/* The chunks inside such a file. */
rd_reader dynamix_open(rd_reader *file, const char *tag);

/* Finds the first of these chunks that has the tag. */
bool dynamix_find(rd_reader chunks, const char *tag, rd_reader *contents);

#endif
