/* Samples of a fixed size, in any width, sign and byte order, turned into those of a WAV. */
#ifndef DECODERS_SHARED_PCM_H
#define DECODERS_SHARED_PCM_H

#include "shared/codecs/g711.h"

enum { PCM_WIDTH_MAX = 4 };

typedef struct pcm_coding {
    unsigned width; /* in bytes */
    bool is_signed, is_big_endian;
    const g711_law *law; /* NULL if the samples are linear */
} pcm_coding;

static inline pcm_coding pcm_by_law(const g711_law *law) {
    return (pcm_coding){.width = 1, .law = law};
}

/* Of the samples that come out. Wider ones keep their top 16. */
static inline uint32_t pcm_bits(pcm_coding coding) {
    return coding.width == 1 && coding.law == NULL ? 8 : 16;
}

/* Such as "u8", "s24be" or "mulaw". */
rd_text pcm_name(pcm_coding coding);

/* Writes the reader's next samples, which must be there, into the open sound. */
void pcm_copy(rd_reader *in, pcm_coding coding, uint64_t count);

#endif
