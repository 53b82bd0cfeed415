/* A WAD that is being decoded, and the steps that share it. */
#ifndef DECODERS_DOOM_WAD_H
#define DECODERS_DOOM_WAD_H

#include "lumps.h"
#include "patch.h"

enum { DOOM_OPTION_PALETTE, DOOM_OPTION_IWAD };

typedef struct doom_wad {
    rd_job *job;
    doom_lumps lumps;
    bool is_rott;
    uint32_t rott_walls_end; /* the place of the marker that follows them */

    bool has_sought_iwad, has_iwad;
    doom_lumps iwad;
    bool has_own_palette;
    const char *palette_source; /* NULL until there is a palette */
    rd_palette palette;

    rd_node offsets, levels; /* lists of info.json */
    uint32_t picture_count, texture_count, sound_count;
} doom_wad;

/* ---- iwad.c: what a WAD may have to borrow -------------------------------------------------- */

/* Takes the file's own palette, and what the options name. False if one of those is of no use. */
bool doom_prepare_sources(doom_wad *wad);

/* The WAD that lends what this one lacks, or NULL. The first call takes from the arena for good, so
 * no block that is to be released may be held then. */
const doom_lumps *doom_iwad(doom_wad *wad);

/* Notes what is left out, if that is for want of an IWAD. */
void doom_miss_iwad(const doom_wad *wad, const char *left_out);

/* The colours of a lump's picture, or with NULL those of the game. It may call doom_iwad. */
rd_palette doom_palette(doom_wad *wad, const doom_lump *lump);

/* ---- assets.c: what a lump holds ------------------------------------------------------------ */

typedef enum doom_asset_kind {
    DOOM_NO_ASSET,
    DOOM_SOUND,
    DOOM_POSTS,
    DOOM_ROWS,
    DOOM_COLUMNS,
    DOOM_PLANES
} doom_asset_kind;

typedef struct doom_asset {
    doom_asset_kind kind;
    const char *folder;
    uint32_t start;         /* of its pixels or samples, in the lump */
    uint32_t width, height; /* a sound's width is its number of samples */
    uint32_t rate;
} doom_asset;

/* Lumps have no types, so this goes by section, size and content. The lump has bytes. */
doom_asset doom_recognise(const doom_wad *wad, const doom_lump *lump);

/* Writes FOLDER/STEM.png or .wav. */
void doom_save_asset(doom_wad *wad, const doom_lump *lump, const doom_asset *asset,
                     const char *stem);

/* ---- levels.c ------------------------------------------------------------------------------- */

/* The number of lumps from this place on that are one level's parts; 0 if none starts here. */
uint32_t doom_count_level_parts(const doom_lumps *lumps, uint32_t first);

/* False if those parts make no level that can be drawn. */
bool doom_save_level(doom_wad *wad, uint32_t first);

/* ---- textures.c ----------------------------------------------------------------------------- */

void doom_save_textures(doom_wad *wad);

#endif
