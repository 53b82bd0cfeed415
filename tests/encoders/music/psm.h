/* Builds modules in both layouts of PSM. */
#ifndef TESTS_ENCODERS_MUSIC_PSM_H
#define TESTS_ENCODERS_MUSIC_PSM_H

#include "encoders/music/song.h"

enum { PSM_16_BIT = 0x04, PSM_UNSIGNED = 0x08, PSM_PLAIN = 0x10, PSM_LOOPS = 0x80 };

typedef struct psm_sample {
    unsigned number, flags, volume, rate;
    const char *name;
    rd_span levels; /* as in the WAV */
    uint32_t loop_start, loop_end;
} psm_sample;

/* A pattern has a letter for each row: `a` to `z` are notes, `.` is nothing, `v` also has a volume,
 * and `!`, `@` and `>` are effects with one, three and (in MASI) two bytes of parameter. */
typedef struct psm_song {
    const char *title;
    unsigned speed, tempo;
    const char *orders;      /* digits */
    const char *patterns[4]; /* ended by NULL */
    psm_sample samples[4];   /* ended by the number 0 */
} psm_song;

enum { PSM_CHANNELS = 4, MASI_SIZE_AT = 4, MASI_SAMPLE_HEADER_SIZE = 96 };
enum { PSM16_ORDERS_AT = 82, PSM16_PATTERNS_AT = 90, PSM16_SAMPLES_AT = 94 };

buffer music_make_masi(const psm_song *song);
buffer music_make_psm16(const psm_song *song);

/* Parts of a MASI file, for making odd ones. They free what they are given. */
buffer music_begin_masi(void);
void music_put_chunk(buffer *file, const char *tag, buffer body);
/* The body of a SONG chunk with this script. */
buffer music_masi_song(buffer script);

#endif
