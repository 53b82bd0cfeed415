/* From graphics bytes to entries of the colour table, as the MARIA chip does it. */
#ifndef DECODERS_ATARI7800_PIXELS_H
#define DECODERS_ATARI7800_PIXELS_H

#include <retrodec/plugin.h>

typedef enum maria_mode {
    MARIA_160A,
    MARIA_160B,
    MARIA_320A,
    MARIA_320B,
    MARIA_320C,
    MARIA_320D,
    MARIA_MODES
} maria_mode;

#define MARIA_MODE_CHOICES "160a|160b|320a|320b|320c|320d"

enum {
    MARIA_UNWRITTEN = 32, /* one past the colour table: a pixel that the chip leaves alone */
    MARIA_PIXELS_MAX = 8  /* from one byte */
};

typedef struct maria_unpacker {
    uint32_t pixels_per_byte;
    uint32_t write_mode;
    bool has_avx2;
    uint8_t by_byte[256][MARIA_PIXELS_MAX];
    /* Each half of a byte's pixels depends on just four of its bits, the half's key. */
    uint8_t by_key[MARIA_PIXELS_MAX / 2][16];
} maria_unpacker;

/* With `marks_unwritten`, the pixels of empty cells are MARIA_UNWRITTEN. `cpu` is the job's. */
void atari7800_prepare(maria_unpacker *unpacker, maria_mode mode, unsigned palette,
                       bool marks_unwritten, uint32_t cpu);

/* Writes count x pixels_per_byte pixels. */
void atari7800_unpack(const maria_unpacker *unpacker, const uint8_t *bytes, size_t count,
                      uint8_t *pixels);

#endif
