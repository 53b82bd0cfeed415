#include "pixels.h"

enum { STORED, RUNS, LZW };
enum { IS_RUN = 0x80 };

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

uint8_t *dynamix_new_pixels(const rd_reader *in, uint64_t count) {
    if (count == 0 || count > DYNAMIX_PIXELS_MAX) {
        rd_fail(in, RD_LIMIT, "a file must have 1 to %d pixels", DYNAMIX_PIXELS_MAX);
        return NULL;
    }
    return rd_allocate(in->job, count);
}

uint8_t *dynamix_load_pixels(rd_reader chunks, uint64_t count) {
    uint8_t *pixels = dynamix_new_pixels(&chunks, count);
    if (pixels == NULL) {
        return NULL;
    }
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
