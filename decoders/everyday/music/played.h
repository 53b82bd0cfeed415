/* What the formats share whose files only a host's player can read. */
#ifndef DECODERS_MUSIC_PLAYED_H
#define DECODERS_MUSIC_PLAYED_H

#include "shared/song.h"

#define PLAYED_ARTIFACTS "info.json; song.ogg, if music is asked for"

/* The size of the song that the reader starts with, or 0 if it cannot tell. A cut song fails the
 * reader, or has a size beyond the reader's. */
typedef uint64_t music_measure(rd_reader in);

typedef struct music_mark {
    uint16_t offset;
    uint8_t size;
    const char *bytes;
    const char *kind;
    music_measure *measure; /* NULL if the kind states no size */
} music_mark;

#define MUSIC_MARK(offset, text, kind, measure) \
    { offset, sizeof(text) - 1, text, kind, measure }

/* The first that the file has, or NULL. */
static inline const music_mark *music_find_mark(const rd_glimpse *file, const music_mark *marks,
                                                size_t count) {
    for (const music_mark *mark = marks; mark < marks + count; mark++) {
        if (file->head_size > mark->offset && file->head[mark->offset] == (uint8_t)mark->bytes[0] &&
            rd_head_has(file, mark->offset, mark->bytes, mark->size)) {
            return mark;
        }
    }
    return NULL;
}

/* What a probe saw of the input, with a head of at most this size and no tail. It is good until the
 * input is read again. */
rd_glimpse music_glimpse(rd_job *job, size_t head_size);

/* In both, a song without bytes is the whole input. */
bool music_confirm_played(rd_job *job, rd_song song);
/* Writes PLAYED_ARTIFACTS. Without a kind, the player names it. */
void music_decode_played(rd_job *job, rd_song song, const char *kind);

/* A player loads a cut song without a word, and plays silence for what is lost. Without a measure
 * this does nothing. */
void music_report_cut(rd_job *job, music_measure *size_of);

#endif
