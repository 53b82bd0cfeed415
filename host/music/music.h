/* Plays songs with libopenmpt, AdPlug, Sonivox and libgme, and encodes them with libopusenc. This
 * runs only in retrodec-music's sandboxed workers. */
#ifndef HOST_MUSIC_MUSIC_H
#define HOST_MUSIC_MUSIC_H

#include "runtime/players.h"

/* Call it before the sandbox closes. */
const song_players *music_prepare(void);

#endif
