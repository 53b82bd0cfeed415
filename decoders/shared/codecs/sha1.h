/* SHA-1, by which lists of dumps know a file. It is no protection against a forger.
 *
 *     sha1_state hash = sha1_begin(job->cpu);
 *     sha1_add(&hash, bytes, size);
 *     sha1_end(&hash, digest);
 */
#ifndef DECODERS_SHARED_CODECS_SHA1_H
#define DECODERS_SHARED_CODECS_SHA1_H

#include <retrodec/plugin.h>

enum { SHA1_SIZE = 20, SHA1_BLOCK_SIZE = 64 };

typedef struct sha1_state {
    uint32_t words[5];
    uint32_t cpu;
    uint64_t size;
    uint8_t pending[SHA1_BLOCK_SIZE];
} sha1_state;

sha1_state sha1_begin(uint32_t cpu);
void sha1_add(sha1_state *hash, const uint8_t *bytes, size_t size);
void sha1_end(sha1_state *hash, uint8_t digest[SHA1_SIZE]);

#endif
