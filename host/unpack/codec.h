/* gzip, bzip2, xz and zstd behind one interface. Each undoes one frame, and checks its sum. */
#ifndef HOST_UNPACK_CODEC_H
#define HOST_UNPACK_CODEC_H

#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lzma.h>
#include <retrodec/bytes.h>
#include <zstd.h>

enum { CODEC_MAGIC_MAX = 10 };

typedef union codec_state {
    struct {
        struct inflate_state inflater;
        struct isal_gzip_header header;
        bool has_header;
    } gzip;
    bz_stream bzip2;
    lzma_stream xz;
    ZSTD_DStream *zstd;
} codec_state;

/* A step takes bytes off the front of the input, and fills the room from its front. */
typedef struct codec_flow {
    uint8_t *in, *out;
    size_t in_size, out_room;
} codec_flow;

typedef enum codec_result {
    CODEC_GOES_ON,
    CODEC_FRAME_ENDED,
    CODEC_DAMAGED,
    CODEC_OUT_OF_MEMORY
} codec_result;

typedef struct codec {
    const char *name;
    const char *magic; /* `?` stands for any byte */
    bool (*start)(codec_state *state);
    codec_result (*step)(codec_state *state, codec_flow *flow);
    void (*stop)(codec_state *state); /* after any start */
} codec;

/* The codec of a frame that begins with these bytes, or NULL. */
const codec *codec_find(rd_span head);

#endif
