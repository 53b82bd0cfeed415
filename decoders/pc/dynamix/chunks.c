#include "chunks.h"

enum { TAG_SIZE = 4, CHUNK_HEADER_SIZE = 8, HOLDS_CHUNKS = 0x80, SIZE_BITS = 0x7FFFFFFF };

rd_grade dynamix_probe(const rd_glimpse *file, const char *tag) {
    bool fits = rd_head_has(file, 0, tag, TAG_SIZE) &&
                rd_head_has(file, CHUNK_HEADER_SIZE + TAG_SIZE - 1, RD_LITERAL(":")) &&
                file->head[CHUNK_HEADER_SIZE - 1] == HOLDS_CHUNKS;
    return fits ? RD_BY_MAGIC : RD_NO;
}

static rd_reader take_contents(rd_reader *in) {
    return rd_take(in, rd_u32le(in) & SIZE_BITS);
}

rd_reader dynamix_open(rd_reader *file, const char *tag) {
    if (!rd_accept(file, tag, TAG_SIZE)) {
        rd_fail(file, RD_CORRUPT, "the file does not start with %s", tag);
    }
    return take_contents(file);
}

bool dynamix_find(rd_reader chunks, const char *tag, rd_reader *contents) {
    while (rd_more(&chunks)) {
        bool is_found = memcmp(rd_field(&chunks, TAG_SIZE), tag, TAG_SIZE) == 0;
        *contents = take_contents(&chunks);
        if (is_found) {
            return rd_ok(&chunks);
        }
    }
    return false;
}
