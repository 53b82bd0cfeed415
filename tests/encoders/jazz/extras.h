/* Builds Jazz Jackrabbit's planets, sounds, menus, panels and demos. */
#ifndef TESTS_ENCODERS_JAZZ_EXTRAS_H
#define TESTS_ENCODERS_JAZZ_EXTRAS_H

#include "support/put.h"

enum { PLANET_WIDTH = 64, PLANET_HEIGHT = 55, PANEL_WEAPONS = 6, MACRO_STEPS = 1024 };

/* With the id 7 and the art's palette. */
buffer jazz_encode_planet(const char *name, const uint8_t *pixels);

typedef struct sound_effect {
    const char *name;
    const uint8_t *samples; /* unsigned; NULL for a sound in another file */
    size_t count;
} sound_effect;

buffer jazz_encode_sounds(const sound_effect *sounds, size_t count);

/* A palette and a screen, then another palette and an episode's picture. */
buffer jazz_encode_menu(const uint8_t *screen, const uint8_t *episode);

typedef struct panel_plan {
    uint8_t rows[55][320];
    uint8_t weapons[PANEL_WEAPONS][26][64];
} panel_plan;

buffer jazz_encode_panel(const panel_plan *plan);

/* A demo of level 1 in world 2, at difficulty 3. */
buffer jazz_encode_macro(bool is_bonus, const uint8_t *steps, size_t count);

#endif
