/* What follows the cells of a map or a saved game: objects, the player's block, and texts. */
#ifndef DECODERS_JILL_STATE_H
#define DECODERS_JILL_STATE_H

#include <retrodec/plugin.h>

enum { JILL_OBJECTS_MAX = 256, JILL_OBJECT_SIZE = 31 };

typedef enum jill_game { JILL_GAME_JILL, JILL_GAME_XARGON } jill_game;

typedef struct jill_state {
    jill_game game;
    unsigned object_count;
    uint8_t objects[JILL_OBJECTS_MAX][JILL_OBJECT_SIZE];
    rd_reader player; /* at its block, which the texts follow */
} jill_state;

static inline bool jill_object_count_valid(unsigned count) {
    return count >= 1 && count <= JILL_OBJECTS_MAX;
}

/* Reads the rest of the file and works out its game. If that fails, the game is the one that the
 * file's name suggests. */
bool jill_read_state(rd_reader *in, jill_state *state);

/* Adds the objects to the open map. */
void jill_write_object_layer(rd_job *job, const jill_state *state);

void jill_describe_state(rd_node info, const jill_state *state);

#endif
