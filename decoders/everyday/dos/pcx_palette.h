/* Which of its several possible palettes a PCX picture means. */
#ifndef DECODERS_DOS_PCX_PALETTE_H
#define DECODERS_DOS_PCX_PALETTE_H

#include "shared/pcx_header.h"

/* These fill the palette and give the name of the rule that applied. */

/* For 256 colours. The reader holds what follows the pixels. */
const char *dos_pcx_trailing_palette(rd_palette *palette, rd_reader rest);

/* For 16 colours or fewer. */
const char *dos_pcx_header_palette(rd_job *job, rd_palette *palette, const pcx_header *header);

/* Some programs write 256 colours behind any picture. */
void dos_pcx_skip_unused_palette(rd_reader *rest);

#endif
