/* The filler that DOS programs, modem transfers and disk images leave behind a file. */
#ifndef DECODERS_SHARED_PADDING_H
#define DECODERS_SHARED_PADDING_H

#include <retrodec/plugin.h>

enum { DOS_END_OF_FILE = 0x1A };

/* The reader's size without the zeros and 0x1A bytes at its end. Data can end in such bytes too,
 * so a structure is the last if it ends here or later. */
uint64_t unpadded_size(const rd_reader *in);

/* Whether all that is left is 0x1A bytes and then zeros, any number of each. `in` does not move. */
bool only_padding_left(const rd_reader *in);

/* For probes of formats with one size, which is well below RD_HEAD_SIZE: whether the file has it,
 * apart from the 0x1A bytes that fill the last block of a transfer. */
bool has_unpadded_size(const rd_glimpse *file, size_t size);

#endif
