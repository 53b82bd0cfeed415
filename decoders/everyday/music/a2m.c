#include "music/a2m.h"

#include "shared/codecs/crc.h"

enum { CRC_AT = 10, SECOND_LAYOUT = 5, THIRD_LAYOUT = 9, BLOCKS_MAX = 17 };

/* The song's block comes first, and then one for each group of patterns. */
typedef struct layout {
    uint8_t blocks, field_size, patterns_a_block;
} layout;

static const layout layouts[] = {{5, 2, 16}, {9, 2, 8}, {BLOCKS_MAX, 4, 8}};

/* The CRC covers the blocks and the low half of every size. Unused sizes hold anything. */
bool music_check_a2m(rd_reader in) {
    rd_seek(&in, CRC_AT);
    uint32_t stated = rd_u32le(&in);
    unsigned version = rd_u8(&in);
    layout own = layouts[(version >= SECOND_LAYOUT) + (version >= THIRD_LAYOUT)];
    uint64_t used = 1 + rd_groups(rd_u8(&in), own.patterns_a_block);
    uint8_t low_halves[BLOCKS_MAX][2];
    uint64_t size = 0;
    for (unsigned i = 0; i < own.blocks; i++) {
        const uint8_t *field = rd_field(&in, own.field_size);
        memcpy(low_halves[i], field, sizeof low_halves[i]);
        uint32_t block_size = own.field_size == 2 ? rd_le16(field) : rd_le32(field);
        size += i < used ? block_size : 0;
    }
    uint32_t crc = 0;
    for (rd_reader blocks = rd_take(&in, size); rd_more(&blocks);) {
        rd_span chunk = rd_chunk(&blocks, size);
        crc = crc32_add(crc, chunk.data, chunk.size);
    }
    crc = ~crc32_add(crc, (const uint8_t *)low_halves, own.blocks * sizeof low_halves[0]);
    return rd_ok(&in) &&
           (crc == stated || rd_fail(&in, RD_CORRUPT, "the module does not match its CRC"));
}
