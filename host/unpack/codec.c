#include "unpack/codec.h"

#include <zstd_errors.h>

static void advance(codec_flow *flow, size_t in_left, size_t out_left) {
    flow->in += flow->in_size - in_left;
    flow->out += flow->out_room - out_left;
    flow->in_size = in_left;
    flow->out_room = out_left;
}

static bool start_gzip(codec_state *state) {
    isal_inflate_init(&state->gzip.inflater);
    isal_gzip_header_init(&state->gzip.header);
    state->gzip.inflater.crc_flag = ISAL_GZIP_NO_HDR_VER;
    state->gzip.has_header = false;
    return true;
}

/* isal_inflate would read the header too, but forgets its first part if it comes in two. */
static int inflate_gzip(codec_state *state) {
    if (state->gzip.has_header) {
        return isal_inflate(&state->gzip.inflater);
    }
    int result = isal_read_gzip_header(&state->gzip.inflater, &state->gzip.header);
    state->gzip.has_header = result == ISAL_DECOMP_OK;
    return result == ISAL_END_INPUT ? ISAL_DECOMP_OK : result;
}

static codec_result step_gzip(codec_state *state, codec_flow *flow) {
    struct inflate_state *gzip = &state->gzip.inflater;
    gzip->next_in = flow->in;
    gzip->avail_in = (uint32_t)flow->in_size;
    gzip->next_out = flow->out;
    gzip->avail_out = (uint32_t)flow->out_room;
    int result = inflate_gzip(state);
    /* After an error, ISA-L's count of what is left can have wrapped below zero. */
    advance(flow, (size_t)rd_min(gzip->avail_in, flow->in_size), gzip->avail_out);
    if (result != ISAL_DECOMP_OK) {
        return CODEC_DAMAGED;
    }
    return gzip->block_state == ISAL_BLOCK_FINISH ? CODEC_FRAME_ENDED : CODEC_GOES_ON;
}

static void stop_gzip(codec_state *state) {
    (void)state;
}

static bool start_bzip2(codec_state *state) {
    state->bzip2 = (bz_stream){0};
    return BZ2_bzDecompressInit(&state->bzip2, 0, 0) == BZ_OK;
}

static codec_result step_bzip2(codec_state *state, codec_flow *flow) {
    bz_stream *bzip2 = &state->bzip2;
    bzip2->next_in = (char *)flow->in;
    bzip2->avail_in = (unsigned)flow->in_size;
    bzip2->next_out = (char *)flow->out;
    bzip2->avail_out = (unsigned)flow->out_room;
    int result = BZ2_bzDecompress(bzip2);
    advance(flow, bzip2->avail_in, bzip2->avail_out);
    if (result == BZ_OK || result == BZ_STREAM_END) {
        return result == BZ_OK ? CODEC_GOES_ON : CODEC_FRAME_ENDED;
    }
    return result == BZ_MEM_ERROR ? CODEC_OUT_OF_MEMORY : CODEC_DAMAGED;
}

static void stop_bzip2(codec_state *state) {
    BZ2_bzDecompressEnd(&state->bzip2);
}

static bool start_xz(codec_state *state) {
    state->xz = (lzma_stream)LZMA_STREAM_INIT;
    return lzma_stream_decoder(&state->xz, UINT64_MAX, 0) == LZMA_OK;
}

static codec_result step_xz(codec_state *state, codec_flow *flow) {
    lzma_stream *xz = &state->xz;
    xz->next_in = flow->in;
    xz->avail_in = flow->in_size;
    xz->next_out = flow->out;
    xz->avail_out = flow->out_room;
    lzma_ret result = lzma_code(xz, LZMA_RUN);
    advance(flow, xz->avail_in, xz->avail_out);
    if (result == LZMA_OK || result == LZMA_STREAM_END) {
        return result == LZMA_OK ? CODEC_GOES_ON : CODEC_FRAME_ENDED;
    }
    return result == LZMA_MEM_ERROR ? CODEC_OUT_OF_MEMORY : CODEC_DAMAGED;
}

static void stop_xz(codec_state *state) {
    lzma_end(&state->xz);
}

static bool start_zstd(codec_state *state) {
    state->zstd = ZSTD_createDStream();
    /* Any window will do for which the worker has memory. */
    int widest = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound;
    return state->zstd != NULL &&
           !ZSTD_isError(ZSTD_DCtx_setParameter(state->zstd, ZSTD_d_windowLogMax, widest));
}

static codec_result step_zstd(codec_state *state, codec_flow *flow) {
    ZSTD_inBuffer in = {flow->in, flow->in_size, 0};
    ZSTD_outBuffer out = {flow->out, flow->out_room, 0};
    size_t result = ZSTD_decompressStream(state->zstd, &out, &in);
    advance(flow, in.size - in.pos, out.size - out.pos);
    ZSTD_ErrorCode error = ZSTD_getErrorCode(result);
    if (error == ZSTD_error_no_error) {
        return result != 0 ? CODEC_GOES_ON : CODEC_FRAME_ENDED;
    }
    bool is_too_large =
        error == ZSTD_error_memory_allocation || error == ZSTD_error_frameParameter_windowTooLarge;
    return is_too_large ? CODEC_OUT_OF_MEMORY : CODEC_DAMAGED;
}

static void stop_zstd(codec_state *state) {
    ZSTD_freeDStream(state->zstd);
}

static bool has_magic(rd_span head, const char *magic) {
    size_t at = 0;
    while (at < head.size && magic[at] != '\0' &&
           (magic[at] == '?' || (uint8_t)magic[at] == head.data[at])) {
        at++;
    }
    return magic[at] == '\0';
}

/* A frame that is to be skipped, as pzstd and seekable files have them. */
static bool is_zstd_note(rd_span head) {
    return head.size >= sizeof(uint32_t) &&
           (rd_le32(head.data) & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

const codec *codec_find(rd_span head) {
    static const codec zstd_note = {"zstd", NULL, start_zstd, step_zstd, stop_zstd};
    static const codec codecs[] = {
        {"gzip", "\x1F\x8B\x08", start_gzip, step_gzip, stop_gzip},
        {"bzip2", "BZh?1AY&SY", start_bzip2, step_bzip2, stop_bzip2},
        {"bzip2", "BZh?\x17rE8P\x90", start_bzip2, step_bzip2, stop_bzip2}, /* of no bytes */
        {"xz", "\3757zXZ", start_xz, step_xz, stop_xz},
        {"zstd", "\x28\xB5\x2F\xFD", start_zstd, step_zstd, stop_zstd},
    };
    for (size_t i = 0; i < RD_COUNT(codecs); i++) {
        if (has_magic(head, codecs[i].magic)) {
            return &codecs[i];
        }
    }
    return is_zstd_note(head) ? &zstd_note : NULL;
}
