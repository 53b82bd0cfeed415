#include "arc_methods.h"

/* ---- Runs, which most methods pack before anything else ------------------------------------- */

enum { RUN_MARK = 0x90 };

typedef struct run_expander {
    lz_window *window;
    bool is_after_mark;
} run_expander;

/* The mark and n make n of the last byte in all; the mark and 0 are the mark itself. */
static bool expand_runs(void *context, rd_span bytes) {
    run_expander *runs = context;
    lz_cursor out = lz_begin(runs->window);
    bool is_going = true;
    for (size_t i = 0; i < bytes.size && is_going; i++) {
        uint8_t byte = bytes.data[i];
        if (!runs->is_after_mark) {
            runs->is_after_mark = byte == RUN_MARK;
            is_going = runs->is_after_mark || lz_literal(&out, byte);
            continue;
        }
        runs->is_after_mark = false;
        if (byte == 1) {
            is_going = rd_spend(runs->window->job, 2); /* no output, so no other budget ends it */
        } else {
            is_going = byte == 0 ? lz_literal(&out, RUN_MARK) : lz_match(&out, 1, byte - 1U);
        }
    }
    lz_end(&out);
    return is_going;
}

static void unpack_with_runs(rd_reader *in, lz_window *window, checked_codec *first_stage) {
    run_expander runs = {.window = window};
    lz_window packed_runs = lz_open(in->job, (lz_target){.to = LZ_TO_STAGE,
                                                         .size = LZ_ANY_SIZE,
                                                         .stage = expand_runs,
                                                         .context = &runs});
    first_stage(in, &packed_runs);
    lz_close(&packed_runs, in);
}

static void copy_rest(rd_reader *in, lz_window *window) {
    lz_write_from(window, in, rd_left(in));
}

/* ---- Huffman trees that are stored node by node --------------------------------------------- */

enum { END_SYMBOL = 256, SQUEEZED_LINKS_MAX = 512, DISTILLED_LINKS_MAX = 628 };

/* Links come in pairs. One below `count` is the place of a pair; any other is count + a symbol. */
typedef struct code_tree {
    uint32_t count, root;
    uint32_t links[DISTILLED_LINKS_MAX + 1];
} code_tree;

/* END_SYMBOL once the bits run out, which also ends a loop in the tree. */
CODEC_INLINE unsigned read_symbol(bit_stream *bits, const code_tree *tree) {
    uint32_t link = tree->root;
    while (link < tree->count && bits_ok(bits)) {
        link = tree->links[link + bits_get(bits, LSB_FIRST, 1)];
    }
    return bits_ok(bits) ? link - tree->count : END_SYMBOL;
}

static bool check_count(const rd_reader *in, uint32_t count, uint32_t least, uint32_t most) {
    return (count >= least && count <= most) ||
           rd_fail(in, RD_CORRUPT, "a Huffman tree cannot have %u links", count);
}

static void unsqueeze(rd_reader *in, lz_window *window) {
    code_tree tree = {.count = 2U * rd_u16le(in)};
    if (tree.count == 0 || !check_count(in, tree.count, 2, SQUEEZED_LINKS_MAX)) {
        return;
    }
    for (uint32_t i = 0; i < tree.count; i++) {
        int link = rd_s16le(in);
        tree.links[i] = link < 0 ? tree.count + (uint32_t)(-link - 1) : 2 * (uint32_t)link;
    }
    bit_stream bits = bits_open(in);
    lz_cursor out = lz_begin(window);
    unsigned symbol = read_symbol(&bits, &tree);
    while (symbol < END_SYMBOL && lz_literal(&out, (uint8_t)symbol)) {
        symbol = read_symbol(&bits, &tree);
    }
    lz_end(&out);
    bits_close(&bits);
}

/* ---- Distilled: copies, with a stored tree for their lengths and the literals --------------- */

enum { LINK_WIDTH_MAX = 16, SHORTEST_COPY = 3, LONGEST_COPY = 60, HIGH_BITS = 6, LOW_BITS_MAX = 7 };

typedef struct distance_code {
    uint8_t high, width;
} distance_code;

/* The fixed code of a distance's high part, by the next eight bits. It is not canonical. */
static void build_distance_codes(distance_code table[256]) {
    static const uint8_t first_of_width[] = {0, 0, 0, 0, 1, 4, 12, 24, 48, 64};
    static const uint8_t codes[1 << HIGH_BITS] = {
        0x00, 0x02, 0x04, 0x0C, 0x01, 0x06, 0x0A, 0x0E, 0x11, 0x16, 0x1A, 0x1E, 0x05,
        0x09, 0x0D, 0x15, 0x19, 0x1D, 0x25, 0x29, 0x2D, 0x35, 0x39, 0x3D, 0x03, 0x07,
        0x0B, 0x13, 0x17, 0x1B, 0x23, 0x27, 0x2B, 0x33, 0x37, 0x3B, 0x43, 0x47, 0x4B,
        0x53, 0x57, 0x5B, 0x63, 0x67, 0x6B, 0x73, 0x77, 0x7B, 0x0F, 0x1F, 0x2F, 0x3F,
        0x4F, 0x5F, 0x6F, 0x7F, 0x8F, 0x9F, 0xAF, 0xBF, 0xCF, 0xDF, 0xEF, 0xFF};
    for (uint8_t width = 3; width <= 8; width++) {
        for (uint8_t high = first_of_width[width]; high < first_of_width[width + 1]; high++) {
            for (unsigned next = codes[high]; next < 256; next += 1U << width) {
                table[next] = (distance_code){high, width};
            }
        }
    }
}

/* The low part is only as wide as the output so far calls for. */
CODEC_INLINE unsigned read_distance(bit_stream *bits, const distance_code *codes, uint64_t done) {
    unsigned low_bits = LOW_BITS_MAX;
    while (low_bits > 0 && (done + LONGEST_COPY) >> (HIGH_BITS + low_bits - 1) == 0) {
        low_bits--;
    }
    bits_refill(bits, LSB_FIRST);
    distance_code code = codes[bits_peek(bits, LSB_FIRST, 8)];
    bits_drop(bits, LSB_FIRST, code.width);
    return ((unsigned)code.high << low_bits | bits_take(bits, LSB_FIRST, low_bits)) + 1;
}

static void undistill(rd_reader *in, lz_window *window) {
    code_tree tree = {.count = rd_u16le(in)};
    unsigned link_width = (unsigned)rd_min(rd_u8(in), LINK_WIDTH_MAX);
    if (!check_count(in, tree.count, 2, DISTILLED_LINKS_MAX)) {
        return;
    }
    tree.root = tree.count - 2;
    bit_stream bits = bits_open(in);
    for (uint32_t i = 0; i < tree.count; i++) {
        tree.links[i] = bits_get(&bits, LSB_FIRST, link_width);
    }
    distance_code codes[256] = {0};
    build_distance_codes(codes);
    window->history = LZ_SPACES;
    lz_cursor out = lz_begin(window);
    for (bool is_going = true; is_going && lz_wants_more(&out);) {
        unsigned symbol = read_symbol(&bits, &tree);
        if (symbol > END_SYMBOL) {
            unsigned distance = read_distance(&bits, codes, lz_tell(&out));
            is_going = lz_match(&out, distance, symbol - (END_SYMBOL + 1) + SHORTEST_COPY);
        } else {
            is_going = symbol != END_SYMBOL && lz_literal(&out, (uint8_t)symbol);
        }
    }
    lz_end(&out);
    bits_close(&bits);
}

/* ---- The LZW of Unix compress --------------------------------------------------------------- */

enum { NARROWEST = 10 };

static void uncompress(rd_reader *in, lz_window *window, uint8_t most_width) {
    const lzw_style style = {.order = LSB_FIRST,
                             .literal_width = 8,
                             .most_width = most_width,
                             .controls = LZW_CLEAR,
                             .has_groups = true};
    lzw_unpack(in, window, &style);
}

static void uncrunch(rd_reader *in, lz_window *window) {
    uint8_t most_width = rd_u8(in);
    if (most_width < NARROWEST || most_width > ARC_WIDEST) {
        rd_fail(in, RD_CORRUPT, "its LZW codes cannot have %u bits", most_width);
        return;
    }
    uncompress(in, window, most_width);
}

/* ---- The methods ---------------------------------------------------------------------------- */

static void unpack_packed(rd_reader *in, lz_window *window) {
    unpack_with_runs(in, window, copy_rest);
}

static void unpack_squeezed(rd_reader *in, lz_window *window) {
    unpack_with_runs(in, window, unsqueeze);
}

static void unpack_crunched(rd_reader *in, lz_window *window) {
    unpack_with_runs(in, window, uncrunch);
}

static void unpack_squashed(rd_reader *in, lz_window *window) {
    uncompress(in, window, ARC_WIDEST);
}

static void unpack_crushed(rd_reader *in, lz_window *window) {
    unpack_with_runs(in, window, archives_uncrush);
}

checked_codec *archives_arc_codec(unsigned method) {
    static checked_codec *const codecs[ARC_LAST_METHOD + 1] = {
        [1] = archives_copy_stored, [2] = archives_copy_stored,
        [3] = unpack_packed,        [4] = unpack_squeezed,
        [8] = unpack_crunched,      [9] = unpack_squashed,
        [10] = unpack_crushed,      [11] = undistill};
    return codecs[method];
}
