/* One library that turns a song into samples. Its functions are called in the order below. */
#ifndef HOST_MUSIC_PLAYER_H
#define HOST_MUSIC_PLAYER_H

#include <retrodec/abi.h>

enum {
    PLAYER_CHANNELS = 2,
    PLAYER_RATE = 48000,  /* Opus's own, which spares resampling */
    PLAYER_FRAMES = 2048, /* played at once */
    PLAYER_MS_MAX = 3600 * 1000
};

typedef struct player {
    /* NULL if the library refuses the song. */
    void *(*load)(const rd_song *song);
    uint32_t (*count_tracks)(void *song);
    /* Gets ready to play a track, from 1, or else the default. Gives the frames in a second, or 0
     * if it cannot. */
    uint32_t (*start)(void *song, uint32_t track);
    /* Optional: gives all facts but the number of tracks. */
    void (*describe)(void *song, rd_song_facts *facts);
    /* Gives up to PLAYER_FRAMES interleaved frames, and none once the song is over. */
    size_t (*play)(void *song, int16_t *samples);
    void (*close)(void *song);
} player;

extern const player module_player, adlib_player, midi_player, console_player;

/* Has libopenmpt make its tables and seed its generator, once for all workers. */
void module_player_prepare(void);

#endif
