/* A-law and mu-law: a byte is a sign, one of eight segments, and one of 16 steps within that. */
#ifndef DECODERS_SHARED_CODECS_G711_H
#define DECODERS_SHARED_CODECS_G711_H

#include <retrodec/plugin.h>

/* A sample's magnitude is (8 x step + base[segment]) x scale[segment] - bias. */
typedef struct g711_law {
    uint8_t base[8], scale[8];
    uint8_t bias;
    uint8_t inverted; /* the bits of segment and step that are stored inverted */
} g711_law;

extern const g711_law g711_alaw, g711_mulaw;

typedef struct g711_table {
    const g711_law *law;
    uint8_t samples[256][2];
} g711_table;

void g711_build(g711_table *table, const g711_law *law);

/* Gives two bytes for each one. */
void g711_expand(const g711_table *table, uint32_t cpu, rd_span codes, uint8_t *out);

#endif
