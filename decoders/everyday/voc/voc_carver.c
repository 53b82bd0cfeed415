/* Where a Creative Voice File ends that lies inside another file. */
#include "voc/blocks.h"

/* Moves over a block that is whole and of a known type. No length is repaired: the repairs go by
 * the end of the file, which here is another file's. */
static bool skip_block(rd_reader *in, uint8_t type) {
    if (type == BLOCK_END) {
        return rd_ok(in);
    }
    uint32_t length = rd_u24le(in);
    return type < BLOCK_TYPES && length >= voc_fixed_size(type) && rd_skip(in, length);
}

static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader input = rd_input(job);
    rd_reader in = rd_from(&input, offset);
    voc_header header = voc_read_header(&in);
    if (header.first_block != VOC_HEADER_SIZE || !header.checksum_ok) {
        return 0;
    }
    uint64_t size = 0;
    bool has_sound = false;
    for (uint8_t type = rd_u8(&in); skip_block(&in, type); type = rd_u8(&in)) {
        size = rd_tell(&in);
        has_sound |= type == BLOCK_SOUND || type == BLOCK_SILENCE || type == BLOCK_NEW_SOUND;
        if (type == BLOCK_END) {
            break;
        }
    }
    return has_sound ? size : 0;
}

RD_CARVER(voc_carver, RD_SIGNATURE(VOC_SIGNATURE), .extension = "voc", .format = "voc",
          .measure = measure);
