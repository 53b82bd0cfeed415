/* Smacker's two codecs, for pictures and for sound. Both rest on trees that are stored whole. */
#ifndef DECODERS_PICTURES_SMACKER_CODECS_H
#define DECODERS_PICTURES_SMACKER_CODECS_H

#include <retrodec/plugin.h>

enum { SMACKER_BLOCK_SIDE = 4, SMACKER_CODECS_MEMORY = 3 * 1024 * 1024 };

typedef struct smacker_screen {
    uint8_t *pixels;
    uint32_t width, height;  /* whole blocks */
    bool has_doubled_blocks; /* as in version 4 */
    struct smacker_trees *trees;
} smacker_screen;

/* Reads the trees that all frames share into the arena. */
bool smacker_read_trees(smacker_screen *screen, rd_reader *in);

void smacker_draw(const smacker_screen *screen, rd_reader *in);

/* Unpacks one frame's share of a track into the open sound. */
void smacker_unpack_sound(rd_reader *in, rd_sound sound);

#endif
