/* The container of a Creative Voice File: its header and its chain of blocks. */
#ifndef DECODERS_VOC_BLOCKS_H
#define DECODERS_VOC_BLOCKS_H

#include "voc/codecs.h"

#define VOC_SIGNATURE "Creative Voice File"

enum { VOC_HEADER_SIZE = 26 };

typedef struct voc_header {
    uint16_t first_block;
    uint16_t version;
    bool checksum_ok;
} voc_header;

voc_header voc_read_header(rd_reader *in);

enum {
    BLOCK_END,
    BLOCK_SOUND,
    BLOCK_MORE_SOUND,
    BLOCK_SILENCE,
    BLOCK_MARKER,
    BLOCK_TEXT,
    BLOCK_LOOP_START,
    BLOCK_LOOP_END,
    BLOCK_EXTENDED,
    BLOCK_NEW_SOUND,
    BLOCK_TYPES
};

/* The size of the fields that a body of this type begins with. */
unsigned voc_fixed_size(unsigned type);

/* What a block says of a sound, unchecked. */
typedef struct voc_fields {
    uint32_t rate;
    uint32_t channels;
    uint16_t codec;
} voc_fields;

/* A place in the chain. Copy it to look ahead. */
typedef struct voc_chain {
    rd_reader in;
    uint16_t version;
    bool is_terminated;  /* block 0 was reached */
    bool is_extended;    /* a block 8 waits for its block 1 */
    voc_fields extended; /* what that says */
    uint64_t lacking;    /* the bytes that the end of the file has cut from the last block */
} voc_chain;

typedef struct voc_block {
    uint8_t type;
    rd_reader body;
} voc_block;

/* False at the end or at damage. Sound that is cut short is given first, and fails the next call.
 */
bool voc_next_block(voc_chain *chain, voc_block *block);

/* Reads a block 8, which takes effect in voc_read_sound. */
void voc_read_extended(voc_chain *chain, rd_reader *body);

typedef struct voc_sound {
    const voc_codec *codec;
    rd_sound layout;
} voc_sound;

/* Reads and checks the fields of a block 1 or 9, and leaves its body at the data. */
bool voc_read_sound(voc_chain *chain, voc_block *block, voc_sound *sound);

#endif
