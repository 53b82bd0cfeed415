/* A small archive of each kind that the unpacker reads, but for zips. */
#ifndef FUZZ_TARGETS_ARCHIVE_SEEDS_H
#define FUZZ_TARGETS_ARCHIVE_SEEDS_H

#include <retrodec/bytes.h>

/* Each holds this text. */
void archive_seeds_write(const char *folder, rd_span text);

#endif
