#include "cache/record.h"

#include <retrodec/text.h>
#include <stdlib.h>
#include <zstd.h>

#include "base/string_copy.h"

enum { ASK_FOUND = 0, ASK_CONTENT = 1, ASK_NAME = ASK_CONTENT + sizeof(digest) };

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
    string_copy(query->name, sizeof query->name, text);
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
    hash_digest(&hash, key);
    sha256_update(&hash, asks.size, asks.data);
    return digest_finish(&hash);
}

/* zstd checks a sum only if the header says that there is one. */
static bool has_checksum(rd_span frame) {
    enum { DESCRIPTOR = 4, CHECKSUM_FLAG = 0x04 };
    return frame.size > DESCRIPTOR && (frame.data[DESCRIPTOR] & CHECKSUM_FLAG) != 0;
}

bool record_unpack_piece(buffer *records, rd_span piece, size_t most) {
    uint64_t size = has_checksum(piece) ? ZSTD_getFrameContentSize(piece.data, piece.size) : 0;
    records->size = 0;
    if (size == 0 || size > most || !buffer_reserve(records, (size_t)size) ||
        ZSTD_decompress(records->data, (size_t)size, piece.data, piece.size) != size) {
        return false;
    }
    records->size = (size_t)size;
    return true;
}

bool record_unpack(buffer *records, rd_span frame, const digest *id) {
    if (!record_unpack_piece(records, frame, SHORT_RECORDS_MAX + sizeof *id) ||
        records->size < sizeof *id) {
        return false;
    }
    records->size -= sizeof *id;
    return memcmp(records->data + records->size, id, sizeof *id) == 0;
}
