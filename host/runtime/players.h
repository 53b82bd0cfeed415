/* What a runtime needs to play songs: the libraries of music/, or the harness's stand-in. */
#ifndef HOST_RUNTIME_PLAYERS_H
#define HOST_RUNTIME_PLAYERS_H

#include <retrodec/abi.h>

/* Where a rendering goes. Either call gives false if it must stop. */
typedef struct song_output {
    void *context;
    bool (*write)(void *context, const void *bytes, size_t size);
    bool (*count_second)(void *context); /* one more has been rendered */
} song_output;

typedef struct song_players {
    /* The song's bytes are in memory, and outlive it. The facts are zeroed, or NULL. Whatever it
     * leaves in `opened` must be closed. */
    rd_song_status (*open)(const rd_song *song, rd_song_facts *facts, void **opened);
    /* False if what was written is not worth keeping. */
    bool (*render)(void *opened, uint32_t seconds, const song_output *output);
    void (*close)(void *opened);
} song_players;

#endif
