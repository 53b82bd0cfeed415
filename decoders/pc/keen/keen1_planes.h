/* The graphics of Keen 1 to 3: files of whole planes, whose contents EGAHEAD lists. */
#ifndef DECODERS_KEEN_KEEN1_PLANES_H
#define DECODERS_KEEN_KEEN1_PLANES_H

#include "shared/codecs/lzw.h"
#include "shared/ega.h"
#include "shared/grid.h"

enum {
    KEEN1_PLANE_MAX = 256 * 1024, /* four times what the EGA card has */
    KEEN1_WIDEST_CODE = 16,
    KEEN1_TILE_SIDE = 16,
    KEEN1_PLANES_MEMORY = (EGA_PLANES + 1 + 8) * KEEN1_PLANE_MAX + LZW_MEMORY(KEEN1_WIDEST_CODE)
};

typedef enum keen1_file { KEEN1_LATCH, KEEN1_SPRITES } keen1_file;

/* Things of one kind, which start at this offset in each plane. */
typedef struct keen1_group {
    uint32_t count, offset;
} keen1_group;

typedef struct keen1_planes {
    keen1_file file;
    rd_reader head;  /* EGAHEAD, which gets the blame for what lies outside the planes */
    rd_reader table; /* in it: the entries of the pictures, or of the sprites */
    keen1_group font, tiles, pictures, sprites;
    uint32_t size; /* of one plane */
    uint8_t *bytes;
    uint8_t *pixels; /* room for all of them, which each drawing uses anew */
    rd_palette palette;
} keen1_planes;

/* Reads a file as its EGAHEAD describes it. A fault of the head is reported here. */
bool keen1_read_planes(keen1_planes *planes, keen1_file file, rd_reader *in, rd_reader head);

/* The same for the job's input, which fails if it has no EGAHEAD. */
bool keen1_read_input(keen1_planes *planes, keen1_file file, rd_job *job);

/* Draws the 16x16 tiles or the font. False if there are none, or they are damaged. */
bool keen1_draw_tiles(const keen1_planes *planes, tile_sheet *sheet);
bool keen1_draw_font(const keen1_planes *planes, tile_sheet *sheet);

/* Writes the picture or sprite at this offset, unless it is empty or damaged. */
void keen1_save_picture(const keen1_planes *planes, uint64_t offset, uint32_t width,
                        uint32_t height, const char *name);

#endif
