#include "jazz/formats.h"

RD_PLUGIN(.name = "jazz",
          RD_FORMATS(&jazz_bonus_map_format, &jazz_bonus_tiles_format, &jazz_cutscene_format,
                     &jazz_font_format, &jazz_level_format, &jazz_macro_format, &jazz_menu_format,
                     &jazz_panel_format, &jazz_planet_format, &jazz_rle_format, &jazz_sounds_format,
                     &jazz_sprites_format, &jazz_tiles_format));
