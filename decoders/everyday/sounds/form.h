/* Finds the chunks of a WAV, an AIFF or an 8SVX file, as forgivingly as real ones demand. */
#ifndef DECODERS_SOUNDS_FORM_H
#define DECODERS_SOUNDS_FORM_H

#include "shared/chunk.h"

/* The places of the two chunks that every sound has. Optional ones follow. */
enum { FORM_DATA, FORM_HEADER, FORM_OPTIONAL, FORM_CHUNKS_MAX = 4 };

typedef struct form_kind {
    bool is_riff; /* and so little-endian */
    const char *tags[FORM_CHUNKS_MAX];
} form_kind;

typedef struct sound_form {
    rd_reader chunks[FORM_CHUNKS_MAX]; /* the first of each tag; empty if there is none */
    uint64_t data_size;                /* as stated: a cut file has less */
} sound_form;

/* Reports the file's extent and a cut in its data. Fails without the header or the data. */
bool sounds_read_form(rd_job *job, const form_kind *kind, sound_form *form);

#endif
