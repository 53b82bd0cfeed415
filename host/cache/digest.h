/* SHA-256. */
#ifndef HOST_CACHE_DIGEST_H
#define HOST_CACHE_DIGEST_H

#include <nettle/sha2.h>
#include <stdatomic.h>

#include "input/input.h"

typedef struct digest {
    uint8_t bytes[SHA256_DIGEST_SIZE];
} digest;

typedef struct digest_text {
    char chars[2 * SHA256_DIGEST_SIZE + 1];
} digest_text;

/* False if it cannot be read, or `cancelled`, which may be NULL, is set meanwhile. */
bool digest_input(digest *result, const input *bytes, const atomic_bool *cancelled);

void hash_digest(struct sha256_ctx *hash, const digest *value);
digest digest_finish(struct sha256_ctx *hash);
bool digest_equals(const digest *left, const digest *right);
digest_text digest_hex(const digest *value);

#endif
