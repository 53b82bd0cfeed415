/* Jill of the Jungle (Epic MegaGames, 1992), and Xargon (1993), which runs on its engine. */
#ifndef DECODERS_JILL_FORMATS_H
#define DECODERS_JILL_FORMATS_H

#include <retrodec/plugin.h>

extern const rd_format jill_cfg_format;
extern const rd_format jill_dma_format;
extern const rd_format jill_mac_format;
extern const rd_format jill_map_format;
extern const rd_format jill_palette_format;
extern const rd_format jill_sha_format;
extern const rd_format jill_vcl_format;

#endif
