/* The nested blocks that SCUMM's data files are made of. */
#ifndef DECODERS_SCUMM_BLOCK_H
#define DECODERS_SCUMM_BLOCK_H

#include "shared/chunk.h"

typedef struct scumm_dialect {
    uint8_t key; /* every byte is XORed with it */
    bool is_old; /* version 4: a little-endian size, and then a tag of two letters */
} scumm_dialect;

/* Of blocks that have been loaded, and so unmasked. */
#define SCUMM_OLD ((scumm_dialect){.is_old = true})
#define SCUMM_NEW ((scumm_dialect){.is_old = false})

typedef struct scumm_block {
    chunk_head head; /* its size is that of the body, and a short tag is filled with spaces */
    rd_reader body;
} scumm_block;

enum { SCUMM_OLD_HEAD_SIZE = 6 };

void scumm_unmask(uint8_t *bytes, size_t size, uint8_t key);

/* Reads a block's head, and stays before its body. */
chunk_head scumm_read_head(rd_reader *in, scumm_dialect dialect);

/* Moves over the next block. False at the end or after a fault. */
bool scumm_next(rd_reader *in, scumm_dialect dialect, scumm_block *block);

/* The body of the first block with this tag, if there is one. */
bool scumm_find(rd_reader in, scumm_dialect dialect, const char *tag, rd_reader *body);

/* The same for a block that must be there, or the reader fails. */
rd_reader scumm_require(rd_reader in, scumm_dialect dialect, const char *tag);

static inline bool scumm_is(const scumm_block *block, const char *tag) {
    return chunk_is(&block->head, tag);
}

#endif
