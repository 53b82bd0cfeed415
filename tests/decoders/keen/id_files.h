/* Encoders of the files of Keen 4 to 6, Catacomb and Wolfenstein, filled with our own art. */
#ifndef TESTS_DECODERS_KEEN_ID_FILES_H
#define TESTS_DECODERS_KEEN_ID_FILES_H

#include "support/kit.h"

/* Dictionaries are numbered: any two differ. All files here are packed with number 0. */
buffer id_dictionary(unsigned number);
/* These free their bytes. A sized chunk starts with their number. */
buffer id_packed(buffer bytes);
buffer id_sized(buffer bytes);

/* A data file and its head, whose entries have `width` bytes. */
typedef struct id_file {
    buffer data, head;
    size_t width;
} id_file;

void id_add_chunk(id_file *file, buffer chunk);
void id_add_absent(id_file *file, size_t count);
/* Adds the head's last entry. */
id_file id_finished(id_file file);

/* A program that holds these tables, which it frees, behind another file's dictionary. */
buffer id_program(buffer tables);

/* The chunks of an EGAGRAPH or VGAGRAPH before they are packed, for a test to change. */
typedef struct id_graph {
    buffer chunks[320];
    size_t count;
    size_t first_unsized, first_extra;
    size_t width; /* of the head's entries */
} id_graph;

enum {
    EGA_FONT = 3,
    EGA_PICTURE,
    EGA_SPRITE = EGA_PICTURE + 3,
    EGA_TILES = EGA_SPRITE + 3,
    VGA_FONT = 1,
    VGA_PICTURE
};

/* A font, pictures of 32x20 and of none, a masked picture and a sprite of 16x16, two small tiles of
 * each kind, so many plain and masked tiles, and two extras. Only the first ART_TILE_KINDS plain
 * tiles and the last masked one are present. */
id_graph id_ega_chunks(size_t plain, size_t masked);
/* A font, a picture of 32x20, two small tiles and two extras. */
id_graph id_vga_chunks(void);
void id_replace(id_graph *graph, size_t number, buffer chunk);
id_file id_graph_file(id_graph graph);

/* Our art in the 16 EGA colours, with 16 for what is clear. */
buffer id_ega_scene(void);
buffer id_ega_sprite(unsigned side);
buffer id_ega_tile(unsigned side, unsigned number);

/* Our palette, with the first and last colours by which Wolfenstein's is known. */
buffer id_wolf_palette(void);
enum { VSWAP_PAGES = 10, VSWAP_SPRITE = 4, VSWAP_SOUND_SIZE = 700 };
/* Walls in pages 0 and 2 of 4, sprite 0 of 2, and sounds 0 and 2 of 3; the rest are absent. */
buffer id_vswap(void);

/* Adds a case's files to a folder of the corpus, or to the seeds, and frees them. */
void id_add_case(corpus *out, const char *format, const char *folder, decode_case files);
void id_add_seed(corpus *out, const char *format, const char *folder, decode_case files);

/* A file that is damaged or lacks something, and what is said of it. */
typedef struct id_flaw {
    decode_case files;
    file_status status;
    rd_error kind;
    const char *words;
} id_flaw;

/* Makes flaws from number 0 on, and then one without words. */
typedef id_flaw id_flaw_maker(unsigned number);

void id_expect_flaws(id_flaw_maker *make);
void id_add_flaws(corpus *out, const char *format, id_flaw_maker *make);

#endif
