#include "voc/blocks.h"

#include "shared/padding.h"
#include "shared/sound.h"

enum {
    CHECK_SEED = 0x1234,
    VERSION_1_10 = 0x010A,
    NEW_SOUND_CODEC_AT = 6,
    NEW_SOUND_RESERVED = 4,
    SOX_SHORTFALL = 8,
    MICROSECONDS = 1000000
};

voc_header voc_read_header(rd_reader *in) {
    if (!rd_accept(in, RD_LITERAL(VOC_SIGNATURE))) {
        rd_reader start = *in;
        rd_fail(in, RD_CORRUPT, "it %s",
                rd_accept(&start, RD_LITERAL("RIFF"))
                    ? "is a RIFF file, such as a WAV, and not a Creative Voice File"
                    : "does not start with \"" VOC_SIGNATURE "\"");
    }
    rd_skip(in, 1); /* 0x1A, but 0 in LucasArts' MONSTER.SOU */
    voc_header header;
    header.first_block = rd_u16le(in);
    header.version = rd_u16le(in);
    header.checksum_ok = rd_u16le(in) == (uint16_t)(~header.version + CHECK_SEED);
    return header;
}

unsigned voc_fixed_size(unsigned type) {
    static const uint8_t sizes[BLOCK_TYPES] = {
        [BLOCK_SOUND] = 2,      [BLOCK_SILENCE] = 3,  [BLOCK_MARKER] = 2,
        [BLOCK_LOOP_START] = 2, [BLOCK_EXTENDED] = 4, [BLOCK_NEW_SOUND] = 12};
    return type < BLOCK_TYPES ? sizes[type] : 0;
}

/* ---- Lengths that known writers get wrong. The chain is at the start of the body. ----------- */

/* Whether block 0 lies this far ahead, with nothing behind it but padding. */
static bool ends_after(const rd_reader *in, uint64_t distance) {
    if (distance >= rd_left(in)) {
        return false;
    }
    rd_reader end = rd_at(in, rd_tell(in) + distance);
    return rd_u8(&end) == BLOCK_END && only_padding_left(&end);
}

/* SoX calls its files version 1.10, and counts only 4 of the 12 bytes of a block 9's fields. In a
 * padded file, a length that leads to the end as it stands is believed. */
static bool is_short_by_sox(const voc_chain *chain, uint64_t length) {
    const rd_reader *in = &chain->in;
    bool is_unpadded = rd_left(in) == length + SOX_SHORTFALL + 1;
    return chain->version == VERSION_1_10 && ends_after(in, length + SOX_SHORTFALL) &&
           (is_unpadded || !ends_after(in, length));
}

/* libsndfile counts block 0 as a last A-law or mu-law sample, which would be a loud click. A single
 * byte behind the block is no padding but its own block 0. */
static bool is_long_by_libsndfile(const rd_reader *in, uint64_t length) {
    if (length <= voc_fixed_size(BLOCK_NEW_SOUND) || length > rd_left(in) ||
        length + 1 == rd_left(in)) {
        return false;
    }
    rd_reader field = rd_at(in, rd_tell(in) + NEW_SOUND_CODEC_AT);
    uint16_t codec = rd_u16le(&field);
    return (codec == CODEC_ALAW || codec == CODEC_MULAW) && ends_after(in, length - 1);
}

static uint64_t repair_length(const voc_chain *chain, uint8_t type, uint64_t length) {
    /* A writer that streams its output cannot go back to fill the length in. */
    if (length == 0 && (type == BLOCK_SOUND || type == BLOCK_NEW_SOUND)) {
        length = rd_left(&chain->in);
    }
    if (type != BLOCK_NEW_SOUND) {
        return length;
    }
    if (is_short_by_sox(chain, length)) {
        return length + SOX_SHORTFALL;
    }
    return is_long_by_libsndfile(&chain->in, length) ? length - 1 : length;
}

/* ---- The chain ------------------------------------------------------------------------------ */

static bool take_body(voc_chain *chain, voc_block *block, uint64_t length) {
    rd_reader *in = &chain->in;
    uint8_t type = block->type;
    if (length < voc_fixed_size(type)) {
        return rd_fail(in, RD_CORRUPT, "a block of type %u is too short for its fields", type);
    }
    if (length > rd_left(in) && type >= BLOCK_TYPES) {
        return rd_fail(
            in, RD_CORRUPT,
            "what follows the last block is not a block; that one's length may be wrong");
    }
    bool holds_sound = type == BLOCK_SOUND || type == BLOCK_MORE_SOUND || type == BLOCK_NEW_SOUND;
    if (length > rd_left(in) && holds_sound) {
        chain->lacking = length - rd_left(in);
    }
    block->body = rd_take(in, length - chain->lacking);
    return rd_ok(in);
}

bool voc_next_block(voc_chain *chain, voc_block *block) {
    rd_reader *in = &chain->in;
    if (!rd_need(in, chain->lacking) || !rd_more(in)) {
        return false;
    }
    block->type = rd_u8(in);
    if (block->type == BLOCK_END) {
        chain->is_terminated = true;
        return false;
    }
    if (block->type == DOS_END_OF_FILE && only_padding_left(in)) {
        return false;
    }
    uint32_t length = rd_u24le(in);
    return take_body(chain, block, repair_length(chain, block->type, length));
}

/* ---- Descriptions of sound ------------------------------------------------------------------ */

void voc_read_extended(voc_chain *chain, rd_reader *body) {
    uint32_t period = 65536u - rd_u16le(body); /* of one sample, in 256ths of a microsecond */
    chain->extended.codec = rd_u8(body);
    chain->extended.channels = rd_u8(body) + 1u;
    chain->extended.rate = 256u * MICROSECONDS / (chain->extended.channels * period);
    chain->is_extended = true;
}

static voc_fields read_old_fields(const voc_chain *chain, rd_reader *body) {
    voc_fields fields = {.channels = 1};
    fields.rate = sound_blaster_rate(rd_u8(body));
    fields.codec = rd_u8(body);
    return chain->is_extended ? chain->extended : fields;
}

static voc_fields read_new_fields(rd_reader *body) {
    voc_fields fields;
    fields.rate = rd_u32le(body);
    uint8_t bits = rd_u8(body);
    fields.channels = rd_u8(body);
    fields.codec = rd_u16le(body);
    rd_skip(body, NEW_SOUND_RESERVED);
    /* Early versions of SoX leave the codec at 0 for 16-bit samples. */
    if (fields.codec == CODEC_U8 && bits == 16) {
        fields.codec = CODEC_S16;
    }
    return fields;
}

bool voc_read_sound(voc_chain *chain, voc_block *block, voc_sound *sound) {
    rd_reader *body = &block->body;
    voc_fields fields =
        block->type == BLOCK_SOUND ? read_old_fields(chain, body) : read_new_fields(body);
    chain->is_extended = false;
    const voc_codec *codec = voc_find_codec(fields.codec);
    if (codec == NULL) {
        return rd_fail(body, RD_UNSUPPORTED, "codec %u is unknown", fields.codec);
    }
    if (fields.rate == 0) {
        return rd_fail(body, RD_CORRUPT, "a sound has a sample rate of 0");
    }
    if (fields.channels == 0 || fields.channels > (codec->scheme != NULL ? 1u : 2u)) {
        return rd_fail(body, RD_UNSUPPORTED, "%s sound with %u channels is not supported",
                       codec->name, fields.channels);
    }
    *sound =
        (voc_sound){codec, {.rate = fields.rate, .channels = fields.channels, .bits = codec->bits}};
    return rd_ok(body);
}
