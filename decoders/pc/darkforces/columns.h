/* What the textures and sprites of Dark Forces share: columns that run from the bottom up. */
#ifndef DECODERS_DARKFORCES_COLUMNS_H
#define DECODERS_DARKFORCES_COLUMNS_H

#include <retrodec/plugin.h>

enum { DARKFORCES_SIDE_MAX = 2048, DARKFORCES_CLEAR = 0 };

#define DARKFORCES_MEMORY (DARKFORCES_SIDE_MAX * (DARKFORCES_SIDE_MAX + UINT64_C(1)) + RD_KIB)

typedef enum darkforces_packing {
    DARKFORCES_RAW,
    DARKFORCES_COLOR_RUNS,
    DARKFORCES_CLEAR_RUNS
} darkforces_packing;

typedef struct darkforces_columns {
    uint32_t packing; /* darkforces_packing */
    rd_reader data;   /* at the first raw column; the offsets of packed ones count from its start */
    rd_reader table;  /* at those offsets */
} darkforces_columns;

/* Writes the picture, unless the columns fail. Tells the host how far they reach. */
void darkforces_save_columns(darkforces_columns columns, rd_picture picture, const char *name);

void darkforces_choose_palette(rd_job *job, rd_palette *palette);

#endif
