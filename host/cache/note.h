/* Small files in the cache's folder that spare a run some work at its start. A note holds for as
 * long as the files that it was made from have not changed. */
#ifndef HOST_CACHE_NOTE_H
#define HOST_CACHE_NOTE_H

#include <sys/stat.h>

#include "base/buffer.h"
#include "cache/digest.h"

/* Adds to a stamp what any change to a file changes. The first is false if there is no file. */
bool stamp_path(struct sha256_ctx *stamp, const char *path);
void stamp_facts(struct sha256_ctx *stamp, const struct stat *facts);

/* Gives what a note says, unchecked, and the seal that it was written with. */
bool note_read(int home, const char *name, buffer *words, digest *seal);

/* What the seal must be, if the note is whole and the stamp is as it was. */
digest note_seal(struct sha256_ctx stamp, const buffer *words);

/* A failure only loses the note. */
void note_write(int home, const char *name, const buffer *words, const digest *seal);

#endif
