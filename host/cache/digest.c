#include "cache/digest.h"

#include <nettle/base16.h>
#include <nettle/version.h>
#include <retrodec/bytes.h>

enum { STEP = 64 * 1024 };

bool digest_input(digest *result, const input *bytes, const atomic_bool *cancelled) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    for (uint64_t done = 0; done < bytes->size; done += STEP) {
        uint8_t piece[STEP];
        size_t size = (size_t)rd_min(STEP, bytes->size - done);
        if ((cancelled != NULL && atomic_load(cancelled)) ||
            !input_read(bytes, done, piece, size)) {
            return false;
        }
        sha256_update(&hash, size, piece);
    }
    *result = digest_finish(&hash);
    return true;
}

void hash_digest(struct sha256_ctx *hash, const digest *value) {
    sha256_update(hash, sizeof *value, value->bytes);
}

digest digest_finish(struct sha256_ctx *hash) {
    digest result;
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(hash, result.bytes);
#else
    sha256_digest(hash, sizeof result.bytes, result.bytes);
#endif
    return result;
}

bool digest_equals(const digest *left, const digest *right) {
    return memcmp(left->bytes, right->bytes, sizeof left->bytes) == 0;
}

digest_text digest_hex(const digest *value) {
    digest_text text = {0};
    base16_encode_update(text.chars, sizeof value->bytes, value->bytes);
    return text;
}
