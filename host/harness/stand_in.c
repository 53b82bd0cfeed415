#include "harness/stand_in.h"

#include <retrodec/text.h>
#include <stdlib.h>

static rd_song_status open_song(const rd_song *song, rd_song_facts *facts, void **opened) {
    const uint8_t *bytes = song->bytes;
    if (song->size == 0 || bytes[song->size - 1] == STAND_IN_REFUSED) {
        return RD_SONG_REFUSED;
    }
    if (facts != NULL) {
        *facts = (rd_song_facts){
            .tracks = STAND_IN_TRACKS, .duration_ms = 1000, .kind = "any", .title = "Stand-in"};
    }
    if (song->track > STAND_IN_TRACKS) {
        return RD_SONG_NO_TRACK;
    }
    *opened = strdup(rd_print("player %u, kind %s, track %u, %u bytes, bank %u", song->player,
                              song->kind != NULL ? song->kind : "none", song->track,
                              (unsigned)song->size, (unsigned)song->bank_size)
                         .chars);
    return *opened != NULL ? RD_SONG_OPEN : RD_SONG_REFUSED;
}

static bool render(void *opened, uint32_t seconds, const song_output *output) {
    rd_text line = rd_print("%s, %u seconds", (const char *)opened, seconds);
    return output->write(output->context, line.chars, line.length);
}

const song_players stand_in_players = {open_song, render, free};
