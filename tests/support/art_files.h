/* The art of art.h as ready-made buffers, which the caller frees, and as a container's members. */
#ifndef TESTS_SUPPORT_ART_FILES_H
#define TESTS_SUPPORT_ART_FILES_H

#include "support/art.h"
#include "support/put.h"

buffer art_palette_bytes(void);
/* The same colours with 8 bits a level. */
buffer art_palette_rgb(void);
buffer art_scene_bytes(unsigned width, unsigned height, unsigned variant);
buffer art_sprite_bytes(unsigned width, unsigned height, unsigned variant, uint8_t key);
/* Tiles 0 to count - 1, one after another. */
buffer art_tiles_bytes(unsigned width, unsigned height, unsigned count);
/* A tile's number for each cell. */
buffer art_level_bytes(unsigned width, unsigned height);
buffer art_tune_bytes(size_t count, unsigned variant);
/* A few lines of ASCII, each ended by CR LF. */
buffer art_story(void);
/* The scene as a PCX file of 256 colours. */
buffer art_pcx(unsigned width, unsigned height, unsigned variant);

typedef struct named_file {
    const char *name;
    buffer bytes;
} named_file;

/* It owns nothing, so it is copied and edited freely: `members.at[0].name = "E1M1"`. */
typedef struct member_list {
    size_t count;
    named_file at[16];
} member_list;

/* HILLS.PCX, STORY.TXT and TUNE.RAW, under 3 KB in all. Their bytes are shared: never change or
 * free them. */
member_list sample_members(void);

#endif
