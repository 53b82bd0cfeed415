/* The member that holds every sprite, each frame as a little program that draws it. */
#ifndef DECODERS_HOCUS_SPRITES_H
#define DECODERS_HOCUS_SPRITES_H

#include "hocus/game.h"

enum {
    HOCUS_FRAMES_MAX = 20,
    HOCUS_FACINGS = 2, /* right, then left */
    HOCUS_SPRITE_SHEET_MAX =
        HOCUS_FACINGS * HOCUS_FRAMES_MAX * HOCUS_SCREEN_WIDTH * HOCUS_SCREEN_HEIGHT
};

/* Writes each undamaged sprite and adds it to the list. A damaged one is reported. */
void hocus_save_sprites(rd_job *job, const hocus_game *game, rd_node list);

#endif
