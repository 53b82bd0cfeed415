/* Works out the games of lines that release 1.0 wrote, from their paths alone.
 *
 * An input that holds a program or mostly loose files is one game. In any other, each folder or
 * archive is a game, and the other files together are one. Both functions pass over a line that
 * names its game, and are false if memory ran out. */
#ifndef HOST_OUTPUT_OLD_GAMES_H
#define HOST_OUTPUT_OLD_GAMES_H

#include <jansson.h>
#include <stdbool.h>

/* Every line is noted in `inputs`, an object, before the first is given its game. */
bool old_games_note(json_t *inputs, const json_t *line);
bool old_games_add(const json_t *inputs, json_t *line);

#endif
