#include "packs/prince_picture.h"

#include "shared/codecs/lzss.h"

enum { RAW, RUNS_ACROSS, RUNS_DOWN, LZSS_ACROSS, LZSS_DOWN };

/* The last run may overshoot. */
static void unpack_runs(rd_reader *in, uint8_t *out, size_t room) {
    while (room > 0 && rd_ok(in)) {
        int code = rd_u8(in);
        bool is_literal = code <= INT8_MAX;
        size_t length = (size_t)(is_literal ? code + 1 : 256 - code);
        size_t kept = (size_t)rd_min(length, room);
        if (is_literal) {
            rd_bytes(in, out, kept);
            rd_skip(in, length - kept);
        } else {
            memset(out, rd_u8(in), kept);
        }
        out += kept;
        room -= kept;
    }
}

static void unpack_lzss(rd_reader *in, uint8_t *out, size_t size) {
    const lzss_style style = {.flag_order = LSB_FIRST,
                              .word = LZSS_BIG_ENDIAN,
                              .place_bits = 10,
                              .least_length = 3,
                              .start = 958,
                              .history = LZ_ZEROS};
    lz_window window = lz_open(
        in->job, (lz_target){.to = LZ_TO_MEMORY, .memory = out, .size = size, .may_be_cut = true});
    lzss_unpack(in, &window, &style);
    lz_close(&window, in);
}

/* In a picture that is stored downwards it is whole bytes, not pixels, that run down the columns.
 */
static void spread(prince_picture *picture, size_t row_size, bool is_downwards) {
    size_t across = is_downwards ? picture->height : 1;
    size_t down = is_downwards ? 1 : row_size;
    unsigned depth = picture->depth;
    uint8_t *pixel = picture->pixels;
    for (size_t y = 0; y < picture->height; y++) {
        for (size_t bit = 0; bit < (size_t)picture->width * depth; bit += depth) {
            unsigned byte = picture->bytes[y * down + bit / 8 * across];
            *pixel++ = (uint8_t)(byte >> (8 - depth - bit % 8) & ((1U << depth) - 1));
        }
    }
}

bool packs_draw_prince_picture(const rd_reader *entry, prince_picture *picture) {
    rd_fault fault;
    rd_reader in = rd_attempt(entry, &fault);
    picture->height = rd_u16le(&in);
    picture->width = rd_u16le(&in);
    uint8_t zero = rd_u8(&in);
    uint8_t coding = rd_u8(&in);
    unsigned method = coding & 0x0F;
    picture->depth = (coding >> 4 & 7U) + 1;
    bool has_depth = picture->depth <= PRINCE_DEPTH_MAX && picture->depth != 3;
    if (picture->height == 0 || picture->height > PRINCE_HEIGHT_MAX || picture->width == 0 ||
        picture->width > PRINCE_WIDTH_MAX || zero != 0 || !has_depth || method > LZSS_DOWN) {
        return false;
    }
    size_t row_size = (size_t)rd_groups((uint64_t)picture->width * picture->depth, 8);
    size_t size = row_size * picture->height;
    if (method == RAW) {
        rd_bytes(&in, picture->bytes, size);
    } else if (method <= RUNS_DOWN) {
        unpack_runs(&in, picture->bytes, size);
    } else {
        unpack_lzss(&in, picture->bytes, size);
    }
    if (!rd_ok(&in) || rd_left(&in) > 0) {
        return false;
    }
    spread(picture, row_size, method == RUNS_DOWN || method == LZSS_DOWN);
    return true;
}
