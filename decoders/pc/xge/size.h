/* These formats have no header, so their size is all that tells their layouts apart. */
#ifndef DECODERS_XGE_SIZE_H
#define DECODERS_XGE_SIZE_H

#include "shared/padding.h"

/* Whether the file has this size, but for padding. Zeros may be pixels or tiles, so here padding
 * must open with a DOS end-of-file byte. */
static inline bool xge_ends_at(const rd_reader *file, uint64_t size) {
    if (size >= rd_size(file)) {
        return size == rd_size(file);
    }
    rd_reader rest = rd_at(file, size);
    return rd_u8(&rest) == DOS_END_OF_FILE && only_padding_left(&rest);
}

#endif
