#include "music/music.h"

#include <opusenc.h>
#include <retrodec/bytes.h>
#include <stdlib.h>

#include "music/player.h"

enum {
    BIT_RATE = 96000,
    LOW_BIT_RATE = 64000, /* for a player below PLAYER_RATE, which has no treble to spend it on */
    QUIETEST_SOUND = 8    /* of 32,767; an idle chip may hum below this */
};

static const player *const players[] = {[RD_PLAY_MODULE] = &module_player,
                                        [RD_PLAY_ADLIB] = &adlib_player,
                                        [RD_PLAY_MIDI] = &midi_player,
                                        [RD_PLAY_CONSOLE] = &console_player};

typedef struct performance {
    const player *library;
    void *song;
    uint32_t rate;
} performance;

static rd_song_status start(performance *self, uint32_t track, rd_song_facts *facts) {
    uint32_t tracks = self->library->count_tracks(self->song);
    if (facts != NULL) {
        facts->tracks = tracks;
    }
    if (track > tracks) {
        return RD_SONG_NO_TRACK;
    }
    self->rate = self->library->start(self->song, track);
    if (self->rate == 0) {
        return RD_SONG_REFUSED;
    }
    if (facts != NULL && self->library->describe != NULL) {
        self->library->describe(self->song, facts);
    }
    return RD_SONG_OPEN;
}

static rd_song_status open_song(const rd_song *song, rd_song_facts *facts, void **opened) {
    const player *library = song->player < RD_COUNT(players) ? players[song->player] : NULL;
    if (library == NULL) {
        return RD_SONG_NO_PLAYER;
    }
    performance *self = malloc(sizeof *self);
    if (self == NULL) {
        return RD_SONG_REFUSED;
    }
    *self = (performance){.library = library, .song = library->load(song)};
    *opened = self;
    return self->song != NULL ? start(self, song->track, facts) : RD_SONG_REFUSED;
}

static void close_song(void *opened) {
    performance *self = opened;
    if (self->song != NULL) {
        self->library->close(self->song);
    }
    free(self);
}

static int write_page(void *context, const unsigned char *page, opus_int32 size) {
    const song_output *output = context;
    return !output->write(output->context, page, (size_t)size);
}

static int close_nothing(void *context) {
    (void)context;
    return 0;
}

/* The stream's serial number would be random. */
static OggOpusEnc *make_encoder(uint32_t rate, song_output *output) {
    static const OpusEncCallbacks callbacks = {write_page, close_nothing};
    OggOpusComments *comments = ope_comments_create();
    if (comments == NULL) {
        return NULL;
    }
    OggOpusEnc *encoder = ope_encoder_create_callbacks(&callbacks, output, comments,
                                                       (opus_int32)rate, PLAYER_CHANNELS, 0, NULL);
    ope_comments_destroy(comments);
    if (encoder != NULL) {
        ope_encoder_ctl(encoder, OPE_SET_SERIALNO(1));
        ope_encoder_ctl(encoder, OPE_SET_DECISION_DELAY(0));
        ope_encoder_ctl(encoder, OPUS_SET_COMPLEXITY(0));
        ope_encoder_ctl(encoder, OPUS_SET_BITRATE(rate < PLAYER_RATE ? LOW_BIT_RATE : BIT_RATE));
    }
    return encoder;
}

static bool is_audible(const int16_t *samples, size_t frames) {
    for (size_t i = 0; i < frames * PLAYER_CHANNELS; i++) {
        if (abs(samples[i]) >= QUIETEST_SOUND) {
            return true;
        }
    }
    return false;
}

/* False for silence too. */
static bool encode(const performance *self, uint64_t most_frames, OggOpusEnc *encoder,
                   const song_output *output) {
    int16_t samples[PLAYER_FRAMES * PLAYER_CHANNELS];
    bool has_sound = false;
    for (uint64_t done = 0; done < most_frames;) {
        size_t frames =
            (size_t)rd_min(self->library->play(self->song, samples), most_frames - done);
        if (frames == 0) {
            break;
        }
        has_sound = has_sound || is_audible(samples, frames);
        bool ends_second = done % self->rate + frames >= self->rate;
        done += frames;
        if (ope_encoder_write(encoder, samples, (int)frames) != OPE_OK ||
            (ends_second && !output->count_second(output->context))) {
            return false;
        }
    }
    return has_sound && ope_encoder_drain(encoder) == OPE_OK;
}

static bool render(void *opened, uint32_t seconds, const song_output *output) {
    const performance *self = opened;
    song_output pages = *output;
    OggOpusEnc *encoder = make_encoder(self->rate, &pages);
    if (encoder == NULL) {
        return false;
    }
    bool is_kept = encode(self, (uint64_t)seconds * self->rate, encoder, output);
    ope_encoder_destroy(encoder);
    return is_kept;
}

const song_players *music_prepare(void) {
    static const song_players all = {open_song, render, close_song};
    module_player_prepare();
    return &all;
}
