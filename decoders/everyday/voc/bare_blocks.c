/* The blocks of a Creative Voice File without its header: bare, or in LucasArts' chunk SBL. They
 * get a header, and are a member. */
#include "shared/sound.h"
#include "voc/blocks.h"

#define WRAPPER "SBL "

enum { INNER_TAG_AT = 8, WRAPPED_BLOCKS_AT = 27 };
enum {
    LENGTH_AT = 1,
    TIME_CONSTANT_AT = 4,
    CODEC_AT = 5,
    FRAMING_SIZE = 5 /* a block's head, and the end */
};
enum { BARE_SIZE_MIN = 256, RATE_MIN = 4000, RATE_MAX = 48000 };

static bool is_one_block(const rd_glimpse *file) {
    const uint8_t *head = file->head;
    if (file->head_size < BARE_SIZE_MIN || head[0] != BLOCK_SOUND || head[CODEC_AT] != 0) {
        return false;
    }
    uint32_t rate = sound_blaster_rate(head[TIME_CONSTANT_AT]);
    return rd_le24(head + LENGTH_AT) + FRAMING_SIZE == file->size && rate >= RATE_MIN &&
           rate <= RATE_MAX;
}

static rd_grade probe(const rd_glimpse *file) {
    if (rd_head_has(file, 0, RD_LITERAL(WRAPPER)) &&
        rd_head_has(file, INNER_TAG_AT, RD_LITERAL("WVhd\0\0\0\3"))) {
        return RD_BY_MAGIC;
    }
    return is_one_block(file) ? RD_BY_STRUCTURE : RD_NO;
}

/* Goes to the first block, and gives the size of all. */
static uint64_t find_blocks(rd_reader *in) {
    if (rd_accept(in, RD_LITERAL(WRAPPER))) {
        rd_seek(in, WRAPPED_BLOCKS_AT - sizeof(uint32_t));
        return rd_u32be(in);
    }
    rd_reader length = rd_at(in, LENGTH_AT);
    return rd_u24le(&length) + FRAMING_SIZE;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint64_t size = find_blocks(&in);
    if (rd_need(&in, size) && rd_open_member(job, (rd_member){.artifact = "sound.voc"})) {
        rd_write(job, RD_LITERAL(SOUND_VOC_HEADER));
        rd_copy(&in, size);
        rd_end_if_ok(&in);
        rd_extent(job, rd_tell(&in));
    }
}

RD_FORMAT(voc_bare_blocks_format, .id = "voc-blocks", .flags = RD_HAS_MEMBERS,
          .description = "Creative Voice blocks without their header",
          .recognition = "the chunks SBL and WVhd, or one block of 8-bit sound that fills the file",
          .artifacts = "sound.voc (a member)", .probe = probe, .decode = decode);
