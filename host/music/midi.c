/* Standard MIDI Files, through Sonivox, which has its instruments built in. */
#include <retrodec/bytes.h>
#include <sonivox/eas.h>
#include <stdlib.h>

#include "music/player.h"

enum {
    VOLUME = 84,     /* 100 less decibels; at the default, 90, a third of real songs clip */
    TAIL_SECONDS = 3 /* for the last notes to die away */
};

typedef struct score {
    rd_span bytes;
    EAS_FILE file;
    EAS_DATA_HANDLE synthesiser;
    EAS_HANDLE stream;
    EAS_I32 tail_frames;
} score;

static int read_at(void *handle, void *target, int offset, int size) {
    const rd_span *bytes = handle;
    if (offset < 0 || size < 0 || (size_t)offset > bytes->size) {
        return 0;
    }
    size_t count = (size_t)rd_min((size_t)size, bytes->size - (size_t)offset);
    memcpy(target, bytes->data + offset, count);
    return (int)count;
}

static int size_of(void *handle) {
    return (int)((const rd_span *)handle)->size;
}

static void close_song(void *song) {
    score *self = song;
    if (self->stream != NULL) {
        EAS_CloseFile(self->synthesiser, self->stream);
    }
    if (self->synthesiser != NULL) {
        EAS_Shutdown(self->synthesiser);
    }
    free(self);
}

static void *load(const rd_song *song) {
    score *self = malloc(sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    *self = (score){.bytes = {song->bytes, (size_t)song->size},
                    .file = {&self->bytes, read_at, size_of}};
    if (EAS_Init(&self->synthesiser) != EAS_SUCCESS ||
        EAS_OpenFile(self->synthesiser, &self->file, &self->stream) != EAS_SUCCESS) {
        close_song(self);
        return NULL;
    }
    return self;
}

static uint32_t count_tracks(void *song) {
    (void)song;
    return 1;
}

static uint32_t start(void *song, uint32_t track) {
    (void)track;
    const score *self = song;
    const S_EAS_LIB_CONFIG *config = EAS_Config();
    bool is_ready = config->numChannels == PLAYER_CHANNELS &&
                    config->mixBufferSize <= PLAYER_FRAMES &&
                    EAS_Prepare(self->synthesiser, self->stream) == EAS_SUCCESS &&
                    EAS_SetVolume(self->synthesiser, NULL, VOLUME) == EAS_SUCCESS;
    return is_ready ? (uint32_t)config->sampleRate : 0;
}

/* It is stopping from the last event until the last note ends, which a held one never does. */
static size_t play(void *song, int16_t *samples) {
    score *self = song;
    const S_EAS_LIB_CONFIG *config = EAS_Config();
    EAS_STATE state = EAS_STATE_ERROR;
    EAS_I32 frames = 0;
    if (EAS_State(self->synthesiser, self->stream, &state) != EAS_SUCCESS ||
        state == EAS_STATE_STOPPED || state == EAS_STATE_ERROR ||
        self->tail_frames >= TAIL_SECONDS * config->sampleRate ||
        EAS_Render(self->synthesiser, samples, config->mixBufferSize, &frames) != EAS_SUCCESS) {
        return 0;
    }
    self->tail_frames += state == EAS_STATE_STOPPING ? frames : 0;
    return (size_t)frames;
}

const player midi_player = {load, count_tracks, start, NULL, play, close_song};
