/* The formats of Jazz Jackrabbit (DOS, 1994). */
#ifndef DECODERS_JAZZ_FORMATS_H
#define DECODERS_JAZZ_FORMATS_H

#include <retrodec/plugin.h>

extern const rd_format jazz_bonus_map_format;
extern const rd_format jazz_bonus_tiles_format;
extern const rd_format jazz_cutscene_format;
extern const rd_format jazz_font_format;
extern const rd_format jazz_level_format;
extern const rd_format jazz_macro_format;
extern const rd_format jazz_menu_format;
extern const rd_format jazz_panel_format;
extern const rd_format jazz_planet_format;
extern const rd_format jazz_rle_format;
extern const rd_format jazz_sounds_format;
extern const rd_format jazz_sprites_format;
extern const rd_format jazz_tiles_format;

#endif
