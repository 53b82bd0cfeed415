#include "cache/record.h"

#include <retrodec/text.h>
#include <stdio.h>
#include <stdlib.h>
#include <zstd.h>

enum { ASK_FOUND = 0, ASK_CONTENT = 1, ASK_NAME = ASK_CONTENT + sizeof(digest), LEVEL = 1 };

bool asks_append(buffer *asks, const companion_ask *ask) {
    uint8_t is_found = ask->is_found;
    rd_text numbers = rd_print("%u/%u/", ask->query.flags, ask->query.skip);
    return asks->size < RECORD_ASKS_MAX && buffer_append(asks, &is_found, 1) &&
           buffer_append(asks, &ask->content, sizeof ask->content) &&
           buffer_append(asks, numbers.chars, numbers.length) &&
           buffer_append_string(asks, ask->query.name);
}

/* Release 1.0 stored a bare name, which has no slash. */
static uint32_t take_number(const char **text, uint32_t otherwise) {
    char *end = NULL;
    unsigned long number = strtoul(*text, &end, 10);
    if (*end != '/') {
        return otherwise;
    }
    *text = end + 1;
    return (uint32_t)number;
}

static void parse_query(companion_query *query, const char *text) {
    query->flags = take_number(&text, RD_BESIDE);
    query->skip = take_number(&text, 0);
    snprintf(query->name, sizeof query->name, "%s", text);
}

bool asks_next(rd_span *asks, companion_ask *ask) {
    const uint8_t *end =
        asks->size > ASK_NAME ? memchr(asks->data + ASK_NAME, 0, asks->size - ASK_NAME) : NULL;
    if (end == NULL) {
        return false;
    }
    ask->is_found = asks->data[ASK_FOUND] != 0;
    memcpy(&ask->content, asks->data + ASK_CONTENT, sizeof ask->content);
    parse_query(&ask->query, (const char *)asks->data + ASK_NAME);
    asks->size -= (size_t)(end + 1 - asks->data);
    asks->data = end + 1;
    return true;
}

digest record_id(const digest *key, rd_span asks) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, sizeof *key, key->bytes);
    sha256_update(&hash, asks.size, asks.data);
    return digest_finish(&hash);
}

bool record_pack(buffer *frame, buffer *records, const digest *id) {
    ZSTD_CCtx *packer = ZSTD_createCCtx();
    bool is_packed = packer != NULL && buffer_append(records, id, sizeof *id) &&
                     buffer_reserve(frame, ZSTD_compressBound(records->size));
    if (is_packed) {
        ZSTD_CCtx_setParameter(packer, ZSTD_c_compressionLevel, LEVEL);
        ZSTD_CCtx_setParameter(packer, ZSTD_c_checksumFlag, 1);
        size_t size =
            ZSTD_compress2(packer, frame->data, frame->capacity, records->data, records->size);
        is_packed = !ZSTD_isError(size);
        frame->size = is_packed ? size : 0;
    }
    ZSTD_freeCCtx(packer);
    return is_packed;
}

/* zstd checks a sum only if the header says that there is one. */
static bool has_checksum(rd_span frame) {
    enum { DESCRIPTOR = 4, CHECKSUM_FLAG = 0x04 };
    return frame.size > DESCRIPTOR && (frame.data[DESCRIPTOR] & CHECKSUM_FLAG) != 0;
}

bool record_unpack(buffer *records, rd_span frame, const digest *id) {
    uint64_t size = has_checksum(frame) ? ZSTD_getFrameContentSize(frame.data, frame.size) : 0;
    if (size < sizeof *id || size > RECORD_SIZE_MAX + sizeof *id ||
        !buffer_reserve(records, (size_t)size) ||
        ZSTD_decompress(records->data, (size_t)size, frame.data, frame.size) != size) {
        return false;
    }
    records->size = (size_t)size - sizeof *id;
    return memcmp(records->data + records->size, id, sizeof *id) == 0;
}
