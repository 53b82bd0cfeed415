/* Electronic Arts' RefPack: 10 FB, a big-endian size of 24 bits, and commands of 1 to 4 bytes. Each
 * gives the literals that follow it, and then perhaps a copy. */
#include "shared/codecs/lz_window.h"

#define SIGNATURE "\x10\xFB"

enum {
    HEADER_SIZE = 5,
    BEST_RATIO = 257, /* the longest copy, for its four bytes */
    MEDIUM_COPY = 0x80,
    LONG_COPY = 0xC0,
    LITERALS = 0xE0,
    LAST = 0xFC,
    LONGEST_COMMAND = 1 + 112 /* with its literals */
};

typedef struct command {
    unsigned size, literals, length, distance;
} command;

static uint32_t unpacked_size(const uint8_t *header) {
    return rd_be32(header + 1) & 0xFFFFFF;
}

static rd_grade probe(const rd_glimpse *file) {
    if (!rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) || file->head_size <= HEADER_SIZE) {
        return RD_NO;
    }
    uint32_t size = unpacked_size(file->head);
    bool is_likely_size = size >= file->size && size <= BEST_RATIO * file->size;
    return is_likely_size && file->head[HEADER_SIZE] >= LITERALS ? RD_BY_STRUCTURE : RD_NO;
}

CODEC_INLINE command parse(const uint8_t *bytes) {
    unsigned code = bytes[0];
    if (code < MEDIUM_COPY) {
        return (command){2, code & 3, (code >> 2 & 7) + 3, ((code & 0x60) << 3 | bytes[1]) + 1};
    }
    if (code < LONG_COPY) {
        return (command){3, bytes[1] >> 6U, (code & 0x3F) + 4, (rd_be16(bytes + 1) & 0x3FFFU) + 1};
    }
    if (code < LITERALS) {
        return (command){4, code & 3, ((code & 0x0C) << 6 | bytes[3]) + 5,
                         ((code & 0x10) << 12 | rd_be16(bytes + 1)) + 1};
    }
    return (command){.size = 1, .literals = code < LAST ? 4 * (code - LITERALS + 1) : code & 3};
}

CODEC_INLINE bool obey(lz_cursor *out, command next, const uint8_t *literals) {
    if (next.literals <= 4 && out->limit - out->at >= 4) {
        __builtin_memcpy(out->at, literals, 4);
        out->at += next.literals;
    } else {
        lz_end(out);
        bool is_written = lz_write(out->window, literals, next.literals);
        *out = lz_begin(out->window);
        if (!is_written) {
            return false;
        }
    }
    return next.length == 0 || lz_match(out, next.distance, next.length);
}

/* Obeys the commands that are at hand. False after the last one, or at a fault. */
static bool unpack_some(rd_reader *in, lz_window *window) {
    uint8_t tail[LONGEST_COMMAND] = {0};
    rd_span bytes = rd_window(in, LONGEST_COMMAND);
    if (bytes.size < LONGEST_COMMAND) {
        bytes.data = memcpy(tail, bytes.data, bytes.size);
    }
    lz_cursor out = lz_begin(window);
    size_t used = 0;
    bool goes_on;
    do {
        const uint8_t *at = bytes.data + used;
        command next = parse(at);
        used += next.size + next.literals;
        goes_on = used <= bytes.size && obey(&out, next, at + next.size) && *at < LAST;
    } while (goes_on && used + LONGEST_COMMAND <= bytes.size);
    lz_end(&out);
    return rd_consume(in, used) && goes_on;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    if (!rd_bytes(&in, header, sizeof header) || memcmp(header, RD_LITERAL(SIGNATURE)) != 0) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with 10 FB");
        return;
    }
    uint32_t size = unpacked_size(header);
    if (!rd_open_member(job, (rd_member){.artifact = "000.bin", .size = size})) {
        return;
    }
    lz_window window = lz_open(job, (lz_target){.to = LZ_TO_ARTIFACT, .size = size});
    while (unpack_some(&in, &window)) {
    }
    lz_close(&window, &in);
    rd_end_if_ok(&in);
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(packs_ea_refpack_format, .id = "ea-refpack", .flags = RD_HAS_MEMBERS | RD_PACKED,
          .description = "Electronic Arts RefPack stream (QFS)",
          .recognition = "10 FB, a size of 1 to 257 times the file's, and then literals",
          .artifacts = "000.bin (a member)", .memory = LZ_MEMORY, .probe = probe, .decode = decode);
