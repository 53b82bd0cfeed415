#include "scumm/block.h"

void scumm_unmask(uint8_t *bytes, size_t size, uint8_t key) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] ^= key;
    }
}

chunk_head scumm_read_head(rd_reader *in, scumm_dialect dialect) {
    uint8_t bytes[CHUNK_HEAD_SIZE];
    uint32_t head_size = dialect.is_old ? SCUMM_OLD_HEAD_SIZE : CHUNK_HEAD_SIZE;
    rd_bytes(in, bytes, head_size);
    scumm_unmask(bytes, head_size, dialect.key);
    chunk_head head;
    if (dialect.is_old) {
        head = (chunk_head){{bytes[4], bytes[5], ' ', ' '}, rd_le32(bytes)};
    } else {
        memcpy(head.tag, bytes, CHUNK_TAG_SIZE);
        head.size = rd_be32(bytes + CHUNK_TAG_SIZE);
    }
    if (head.size < head_size) {
        rd_fail(in, RD_CORRUPT, "a block is shorter than its own head");
    }
    head.size -= head_size;
    return head;
}

bool scumm_next(rd_reader *in, scumm_dialect dialect, scumm_block *block) {
    if (!rd_more(in)) {
        return false;
    }
    block->head = scumm_read_head(in, dialect);
    block->body = rd_take(in, block->head.size);
    return rd_ok(in);
}

bool scumm_find(rd_reader in, scumm_dialect dialect, const char *tag, rd_reader *body) {
    for (scumm_block block; scumm_next(&in, dialect, &block);) {
        if (scumm_is(&block, tag)) {
            *body = block.body;
            return true;
        }
    }
    return false;
}

rd_reader scumm_require(rd_reader in, scumm_dialect dialect, const char *tag) {
    if (!scumm_find(in, dialect, tag, &in)) {
        rd_fail(&in, RD_CORRUPT, "it has no %.*s block", dialect.is_old ? 2 : CHUNK_TAG_SIZE, tag);
    }
    return in;
}
