/* Writes the entries of LHA archives. A 0 behind them ends one. */
#ifndef TESTS_ENCODERS_ARCHIVES_LHA_PACK_H
#define TESTS_ENCODERS_ARCHIVES_LHA_PACK_H

#include "support/put.h"

typedef struct lha_style {
    const char *method; /* such as "lh5"; one that has no encoder is stored */
    uint8_t level;
    char system;
    rd_span extensions[3]; /* each a type and its data; at level 0, what follows the CRC */
    rd_span packed;        /* optional: in place of what the method would make */
} lha_style;

buffer lha_pack_entry(const char *name, rd_span plain, lha_style style);

#endif
