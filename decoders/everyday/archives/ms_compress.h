/* What the two formats of Microsoft's COMPRESS.EXE have in common. */
#ifndef DECODERS_ARCHIVES_MS_COMPRESS_H
#define DECODERS_ARCHIVES_MS_COMPRESS_H

#include "shared/codecs/lz_window.h"

enum { MS_RING_SIZE = 4096 };

/* The name without its final `_` or `$`, and with the character that this stands for, unless 0. */
rd_text archives_expanded_name(const char *name, uint8_t lost);

/* LZSS in a ring of spaces, which is written from this place on. */
void archives_unpack_ms_lzss(rd_reader *in, lz_window *window, uint16_t start);

#endif
