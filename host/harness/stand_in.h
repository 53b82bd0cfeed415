/* Players that know no format, so that tests and fuzzers reach the decoders of songs without the
 * libraries. They refuse a song that ends in STAND_IN_REFUSED, and find STAND_IN_TRACKS tracks in
 * any other. A rendering is one line of text that says what was asked for:
 *
 *     player 2, kind wlf, track 1, 4000 bytes, bank 0, 30 seconds
 */
#ifndef HOST_HARNESS_STAND_IN_H
#define HOST_HARNESS_STAND_IN_H

#include "runtime/players.h"

enum { STAND_IN_REFUSED = '!', STAND_IN_TRACKS = 3 };

extern const song_players stand_in_players;

#endif
