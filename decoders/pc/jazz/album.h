/* Numbered small pictures, in the three ways in which sprites and glyphs store their pixels. */
#ifndef DECODERS_JAZZ_ALBUM_H
#define DECODERS_JAZZ_ALBUM_H

#include <retrodec/plugin.h>

/* Unchained VGA has four planes, so the unit of width is a group of four pixels. */
enum { JAZZ_GROUP = 4, JAZZ_SLOTS_MAX = 256, JAZZ_SPRITE_KEY = 254 };

/* The arena that one picture takes: its pixels, its planes and its masks. */
#define JAZZ_ALBUM_MEMORY ((2 * JAZZ_GROUP + 1) * 64 * RD_KIB)

typedef enum jazz_coding {
    JAZZ_PLAIN,  /* pixels by rows */
    JAZZ_PLANAR, /* four planes, each with one pixel of every group */
    JAZZ_MASKED  /* a mask for every group, then planes of only the groups that show */
} jazz_coding;

typedef struct jazz_shape {
    jazz_coding coding;
    uint32_t columns; /* pixels if plain, else groups */
    uint32_t rows;
    uint32_t spare_rows;   /* stored below the picture, and not part of it */
    uint32_t shown_groups; /* if masked */
} jazz_shape;

typedef struct jazz_album {
    const rd_palette *palette; /* NULL for a dry run, which only counts */
    uint8_t key;
    uint32_t picture_count;
    bool has_more_than_dots; /* a picture of 1 by 1 is what any table of ones reads as */
} jazz_album;

/* Fails the reader unless a record's stated area is that of its shape. */
bool jazz_check_area(const rd_reader *record, jazz_shape shape, uint32_t area);

/* Reads a picture's pixels and, unless it has none, writes FOLDER/SLOT.png. */
void jazz_add_picture(rd_reader *in, jazz_album *album, jazz_shape shape, const char *folder,
                      uint32_t slot);

/* Reads a planar glyph with its header, which counts the width in units of this many a group. */
void jazz_add_glyph(rd_reader *in, jazz_album *album, uint32_t units_per_group, uint32_t slot);

/* The number that starts a file of slots. */
uint32_t jazz_read_slot_count(rd_reader *in);

/* Such files have no signature. Whether the head starts with a possible number of slots. */
bool jazz_head_has_slot_count(const rd_glimpse *file);

/* Fails the reader if more than padding follows the last slot. */
void jazz_check_last_slot(const rd_reader *in);

/* Whether a dry run that stopped at `in` found enough to claim the file. */
bool jazz_album_convinces(const jazz_album *album, const rd_reader *in, bool has_usual_name);

#endif
