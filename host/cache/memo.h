/* Remembers the SHA-256 of files for one run, so that a companion is not hashed for every job that
 * asks for it. Thread-safe. */
#ifndef HOST_CACHE_MEMO_H
#define HOST_CACHE_MEMO_H

#include "cache/digest.h"

typedef struct digest_memo digest_memo;

/* NULL if memory ran out, which the others take for a memo that forgets at once. */
digest_memo *memo_create(void);
void memo_destroy(digest_memo *self);

/* As digest_input. */
bool memo_digest(digest_memo *self, digest *result, const input *bytes,
                 const atomic_bool *cancelled);

#endif
