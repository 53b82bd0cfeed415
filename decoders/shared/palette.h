/* Palettes that several families use, and the ways they are written out. */
#ifndef DECODERS_SHARED_PALETTE_H
#define DECODERS_SHARED_PALETTE_H

#include <retrodec/plugin.h>

enum {
    PALETTE_COLORS = 256,
    PALETTE_BYTES = 3 * PALETTE_COLORS,
    VGA_LEVEL_MAX = 63,
    RGBI_COLORS = 16,
};

/* A 320x200 mode fills a 4:3 screen. */
#define ASPECT_320X200 ((rd_aspect){5, 6})

/* Whether all these bytes are 6-bit VGA levels. */
bool vga_levels_valid(const uint8_t *levels, size_t size);

/* An opaque colour from three VGA levels. As in the hardware, their top two bits are ignored. */
rd_color color_from_vga(const uint8_t levels[3]);

/* One of the 16 CGA and EGA colours. */
rd_color color_from_rgbi(unsigned number);

/* One of the even steps from black, which is 0, to white, which is `last`. */
rd_color color_from_grey(unsigned step, unsigned last);

/* 256 opaque entries. */
void palette_black(rd_palette *palette);

/* These give 256 opaque entries: `count` from the triples, then black. */
void palette_from_vga(rd_palette *palette, const uint8_t *levels, size_t count);
void palette_from_rgb(rd_palette *palette, const uint8_t *triples, size_t count);

/* Likewise from entries of `color_size` bytes that start with R, G, B. Gives the number that were
 * there, of which the first 256 are kept. */
uint32_t palette_read_colors(rd_reader *in, rd_palette *palette, uint32_t count, size_t color_size);

/* The same for entries that start with B, G, R. */
uint32_t palette_read_bgr(rd_reader *in, rd_palette *palette, uint32_t count, size_t color_size);

/* Entry i is (i, i, i). */
void palette_grey(rd_palette *palette);

/* The same for a picture of few colours: the greys reach white at this index, which is not 0. */
void palette_grey_up_to(rd_palette *palette, uint8_t white);

/* Takes 256 triples of VGA levels, if that is what comes next. Anything else is no fault. */
bool palette_accept_vga(rd_reader *in, rd_palette *palette);

/* The palette of the first of these companions that starts with 256 triples of VGA levels. If none
 * does, the palette is grey, the last name is noted as missing, and the result is false. */
bool palette_from_companions(rd_job *job, rd_palette *palette, const char *const *names,
                             size_t count);

/* The 16 RGBI colours and no more. */
void palette_rgbi(rd_palette *palette);

/* A copy in which one index is transparent and keeps its colour. */
rd_palette palette_keyed(const rd_palette *palette, uint8_t key);

/* Each of the next three also writes the palette for GIMP, under the same name but with .gpl. */

/* Writes the entries as 8-bit R, G, B triples. */
void palette_save(rd_job *job, const rd_palette *palette, const char *name);

/* Writes a picture of all 256 entries: 16 by 16 squares of this side. */
void palette_save_swatch(rd_job *job, const rd_palette *palette, uint32_t side, const char *name);

/* Writes all 256 entries as the swatch palette.png. The title is for GIMP. */
void palette_save_for_artists(rd_job *job, const rd_palette *palette, const char *title);

#endif
