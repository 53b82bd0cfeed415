/* Reads from artifacts what a page cannot. The folder may have been changed since the run, so no
 * link is followed, and an artifact that is absent or malformed gives zeros. */
#ifndef HOST_GALLERY_PEEK_H
#define HOST_GALLERY_PEEK_H

#include "base/buffer.h"

typedef struct peeked_picture {
    uint32_t width, height;
    uint64_t file_size;
} peeked_picture;

/* An artifact's name must have passed path_stays_beneath. */
peeked_picture peek_png(int folder, const char *artifact);
uint64_t peek_wav_milliseconds(int folder, const char *artifact);
uint64_t peek_opus_milliseconds(int folder, const char *artifact);

/* Replaces the bytes with the whole artifact. False if it has more than `most`. */
bool peek_whole(int folder, const char *artifact, buffer *bytes, size_t most);

#endif
