/* The changes of tempo in a MIDI file, which may lie in any of its tracks. */
#ifndef DECODERS_MUSIC_TEMPO_H
#define DECODERS_MUSIC_TEMPO_H

#include <retrodec/plugin.h>

enum { TEMPO_CHANGES_MAX = 1 << 20 };

typedef struct tempo_change {
    uint64_t tick;
    uint32_t order; /* in the file: of two changes at one tick, the later holds */
    uint32_t tempo;
} tempo_change;

typedef struct tempo_map {
    tempo_change *changes;
    size_t count, room;
} tempo_map;

/* A map with room for all that a file of this size can hold, up to TEMPO_CHANGES_MAX. */
tempo_map music_tempo_map(rd_job *job, uint64_t file_size);

/* Reads the body of a tempo event, and fails it if the map is full. */
void music_add_tempo(tempo_map *map, uint64_t tick, rd_reader *body);

/* Goes back to the tempo that a song starts with, and fails the track if the map is full. */
void music_reset_tempo(tempo_map *map, uint64_t tick, rd_reader *track);

/* The sum of the tempo over every tick up to the end, which no change lies beyond. Empties the
 * map. */
uint64_t music_sum_tempo(tempo_map *map, uint64_t end);

#endif
