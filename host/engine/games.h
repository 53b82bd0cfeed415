/* Which game a file belongs to, and so how far it may look for its companions. */
#ifndef HOST_ENGINE_GAMES_H
#define HOST_ENGINE_GAMES_H

#include "engine/scope.h"

/* Sets an item's game and its standpoint, as for a file of plain data. */
void games_place(item *self, const examiner *tools);

/* The item has turned out to be a folder, an archive or a cartridge, which can be a game. */
void games_promote(item *self);

/* Each passes an item's place on to the scope of what is in it. The first is false if memory ran
 * out. */
bool games_enter_folder(scope *inner, const item *owner, const examiner *tools);
void games_enter_file(scope *inner, const item *owner);

/* The path of an item's game. */
void games_path(const item *self, char path[PATH_MAX]);

#endif
