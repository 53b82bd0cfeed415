/* Packs Oracle rooms, and unpacks them the plain way. */
#ifndef TESTS_ENCODERS_ORACLE_ROOM_H
#define TESTS_ENCODERS_ORACLE_ROOM_H

#include "oracle/unpack.h"
#include "support/put.h"

/* Packs bytes as literals and copies from a dictionary. Wide copies are the metatile lists' kind.
 */
void oracle_put_copies(buffer *out, const uint8_t *bytes, size_t size, rd_span dictionary,
                       bool is_wide);

/* Packs one block of 8 or 16 bytes around its commonest. Graphics want the mask reversed. */
void oracle_put_common(buffer *out, const uint8_t *block, size_t size, bool is_reversed);

/* A room's stream, without a mode byte. Only a large room needs the dictionary. */
void oracle_put_room(buffer *out, oracle_mode mode, const uint8_t *tiles,
                     const uint8_t *dictionary);

/* A mode byte and a stream. */
buffer oracle_room_file(oracle_mode mode, const uint8_t *tiles, const uint8_t *dictionary);

/* A room of our own art, in ART_ tile kinds: small, or large with its padding. */
void oracle_draw_room(uint8_t *tiles, bool is_large, unsigned number);

/* The first large rooms that oracle_draw_room makes. */
void oracle_draw_dictionary(uint8_t dictionary[ORACLE_DICTIONARY_SIZE]);

/* Unpacks a large room a byte at a time, and gives the size of its stream. */
size_t oracle_reference_unpack(const uint8_t *stream, const uint8_t *dictionary, uint8_t *tiles);

#endif
