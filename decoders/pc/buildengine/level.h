/* A level of the Build engine, as both kinds of map file hold it. */
#ifndef DECODERS_BUILDENGINE_LEVEL_H
#define DECODERS_BUILDENGINE_LEVEL_H

#include <retrodec/plugin.h>

enum {
    BUILD_START_SIZE = 16,
    BUILD_SECTOR_SIZE = 40,
    BUILD_WALL_SIZE = 32,
    BUILD_SPRITE_SIZE = 44,
    BUILD_LEVEL_MEMORY = 12 << 20 /* three full lists and a plan */
};

typedef struct buildengine_level {
    uint32_t version;
    uint8_t start[BUILD_START_SIZE];
    uint32_t sector_count, wall_count, sprite_count;
    const uint8_t *walls, *sprites;
} buildengine_level;

/* Writes level.tmj, level.png and info.json. Damage is reported at the reader's place. */
void buildengine_save_level(const rd_reader *in, const buildengine_level *level);

#endif
