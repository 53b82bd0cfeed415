#include "chunks.h"

enum { TAG_SIZE = 4, CHUNK_HEADER_SIZE = 8, HOLDS_CHUNKS = 0x80, SIZE_BITS = 0x7FFFFFFF };
enum { STORED, RUNS, LZW };
enum { IS_RUN = 0x80 };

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

static void unpack_runs(rd_reader *in, uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size && rd_ok(in);) {
        unsigned control = rd_u8(in);
        size_t count = (size_t)rd_min(control % IS_RUN, size - done);
        if (control > IS_RUN) {
            memset(bytes + done, rd_u8(in), count);
        } else {
            rd_bytes(in, bytes + done, count);
        }
        done += count;
    }
}

static void unpack_lzw(rd_reader *in, uint8_t *bytes, size_t size) {
    static const lzw_style style = {.order = LSB_FIRST,
                                    .literal_width = 8,
                                    .most_width = DYNAMIX_CODE_WIDTH,
                                    .controls = LZW_CLEAR,
                                    .has_groups = true};
    lz_target target = {.to = LZ_TO_MEMORY, .size = size, .may_be_cut = true};
    target.memory = bytes;
    lz_window window = lz_open(in->job, target);
    lzw_unpack(in, &window, &style);
    lz_close(&window, in);
}

static bool unpack(rd_reader *in, uint8_t *bytes, size_t size) {
    unsigned method = rd_u8(in);
    if (rd_u32le(in) < size) {
        return rd_fail(in, RD_CORRUPT, "a chunk holds fewer pixels than its pictures have");
    }
    if (method == STORED) {
        rd_bytes(in, bytes, size);
    } else if (method == RUNS) {
        unpack_runs(in, bytes, size);
    } else if (method == LZW) {
        unpack_lzw(in, bytes, size);
    } else {
        rd_fail(in, RD_UNSUPPORTED, "the packing method %u is not supported", method);
    }
    return rd_ok(in);
}

/* Adds four bits to each pixel. */
static void add_halves(rd_reader *in, uint8_t *pixels, size_t count, unsigned shift) {
    size_t size = (size_t)rd_groups(count, 2);
    uint8_t *pairs = rd_allocate(in->job, size);
    if (pairs != NULL && unpack(in, pairs, size)) {
        for (size_t i = 0; i < count; i++) {
            pixels[i] |= (uint8_t)((i % 2 == 0 ? pairs[i / 2] >> 4 : pairs[i / 2] & 0x0F) << shift);
        }
    }
    rd_release(in->job, pairs);
}

uint8_t *dynamix_load_pixels(rd_reader chunks, uint64_t count) {
    if (count == 0 || count > DYNAMIX_PIXELS_MAX) {
        rd_fail(&chunks, RD_LIMIT, "a file must have 1 to %d pixels", DYNAMIX_PIXELS_MAX);
        return NULL;
    }
    uint8_t *pixels = rd_allocate(chunks.job, count);
    rd_reader packed;
    if (dynamix_find(chunks, "MA8:", &packed)) {
        unpack(&packed, pixels, (size_t)count);
    } else if (dynamix_find(chunks, "BIN:", &packed)) {
        add_halves(&packed, pixels, (size_t)count, 0);
        if (dynamix_find(chunks, "VGA:", &packed)) {
            add_halves(&packed, pixels, (size_t)count, 4);
        }
    } else {
        rd_fail(&chunks, RD_UNSUPPORTED,
                "the pixels are in a form that is not supported, as VQT: is");
    }
    return rd_ok(&chunks) ? pixels : NULL;
}
