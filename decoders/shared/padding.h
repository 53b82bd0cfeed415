/* The filler that DOS programs, modem transfers and disk images leave behind a file. */
#ifndef DECODERS_SHARED_PADDING_H
#define DECODERS_SHARED_PADDING_H

#include <retrodec/plugin.h>

enum { DOS_END_OF_FILE = 0x1A, DOS_RECORD_SIZE = 128 };

static inline bool is_padding(uint8_t byte) {
    return byte == 0 || byte == DOS_END_OF_FILE;
}

bool is_all_padding(const uint8_t *bytes, size_t size);

/* The reader's size without the zeros and 0x1A bytes at its end. Data can end in such bytes too,
 * so a structure is the last if it ends here or later. */
uint64_t unpadded_size(const rd_reader *in);

/* Whether all that is left is 0x1A bytes and then zeros, any number of each. `in` does not move. */
bool only_padding_left(const rd_reader *in);

/* For probes of formats with one size, which is well below RD_HEAD_SIZE: whether the file has it,
 * apart from less than 1 KiB of padding. Zeros might as well be the end of data that a header has
 * pushed back, so unless an 0x1A leads them they must fill the file to a whole record. */
bool has_unpadded_size(const rd_glimpse *file, size_t size);

/* For probes of formats that state their size: whether only padding follows that, of which there
 * may be up to RD_TAIL_SIZE bytes. */
static inline bool fills_file(const rd_glimpse *file, uint64_t size) {
    uint64_t spare = file->size - size;
    return size <= file->size && spare <= file->tail_size &&
           is_all_padding(file->tail + (file->tail_size - spare), (size_t)spare);
}

#endif
