/* Formats that DOS games of many makers share. */
#ifndef DECODERS_DOS_FORMATS_H
#define DECODERS_DOS_FORMATS_H

#include <retrodec/plugin.h>

extern const rd_format dos_rnc_format;
extern const rd_format dos_pcx_format;
extern const rd_format dos_vga_palette_format;
extern const rd_format dos_b800_format;

extern const rd_carver dos_rnc_carver;
extern const rd_carver dos_pcx_carver;

#endif
