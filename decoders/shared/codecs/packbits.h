/* PackBits, also called ByteRun1, and Targa's variant of it. A packet is a control byte and then,
 * if that is below 128, one unit more than it says; otherwise one unit, to be repeated. */
#ifndef DECODERS_SHARED_CODECS_PACKBITS_H
#define DECODERS_SHARED_CODECS_PACKBITS_H

#include <retrodec/plugin.h>

enum { PACKBITS_UNIT_MAX = 4, PACKBITS_RUN_MAX = 128 };

/* A stream between two calls, which may be inside a packet. A copy remembers the place. */
typedef struct packbits {
    uint8_t unit;  /* its bytes */
    bool is_targa; /* control - 127 repeats; otherwise 257 - control, and 128 does nothing */
    bool is_repeat;
    uint8_t repeated[PACKBITS_UNIT_MAX];
    uint16_t pending; /* bytes that the open packet has yet to give */
} packbits;

#define PACKBITS_PLAIN ((packbits){.unit = 1})

/* Unpacks a whole number of units, or passes over them if `out` is NULL. What the reader lacks is
 * zeros, and fails it. */
bool packbits_unpack(packbits *stream, rd_reader *in, uint8_t *out, size_t size);

/* The most that this many packed bytes can give. */
static inline uint64_t packbits_most(const packbits *stream, uint64_t packed_size) {
    return rd_groups(packed_size, 1U + stream->unit) * PACKBITS_RUN_MAX * stream->unit;
}

#endif
