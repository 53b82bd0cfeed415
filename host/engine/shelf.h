/* Tells a game's own folder from a shelf of games. */
#ifndef HOST_ENGINE_SHELF_H
#define HOST_ENGINE_SHELF_H

#include "engine/inquiry.h"

/* How many folders below a named one its games begin: as the user chose, or else 0 if it holds a
 * program or mostly loose data, and 1 if not. */
uint32_t shelf_levels(const examiner *tools, region *named);

#endif
