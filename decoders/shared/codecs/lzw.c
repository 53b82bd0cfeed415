/* Every string of the dictionary has been output before, so an entry points there and a code costs
 * one copy. The usual chain of prefixes is walked only for a string that has left the window, or
 * that lands on its edge. */
#include "lzw.h"

enum { GROUP = 8, NO_CODE = 2 << LZW_WIDEST };

typedef struct entry {
    const uint8_t *bytes; /* all but the last are there; NULL if not at hand, or for a control */
    uint16_t length, prefix;
    uint8_t last;
} entry;

typedef struct dictionary {
    lzw_style style;
    unsigned first_free, capacity;
    entry *entries;    /* and a spare one at `capacity` */
    uint8_t *spelling; /* room for the longest string */
    uint8_t literals[256 + LZ_STRIDE];
} dictionary;

/* What changes with each code. */
typedef struct progress {
    unsigned width, free, codes_in_group;
    entry *newest; /* it lacks its last byte, which is the first of the next string */
} progress;

static bool open_dictionary(dictionary *words, rd_job *job, const lzw_style *style) {
    static const uint8_t reserved[LZW_AT_TOP + 1] = {
        [LZW_CLEAR] = 1, [LZW_CLEAR_AND_END] = 2, [LZW_END_AND_CLEAR] = 2, [LZW_TWO_RESERVED] = 2};
    unsigned literals = 1U << style->literal_width;
    unsigned codes = 1U << style->most_width;
    *words = (dictionary){
        .style = *style,
        .first_free = literals + reserved[style->controls],
        .capacity = style->controls == LZW_AT_TOP ? codes - 2 : codes,
        .entries = rd_allocate(job, (codes + 1) * sizeof(entry) + codes),
    };
    if (words->entries == NULL) {
        return false;
    }
    words->spelling = (uint8_t *)(words->entries + codes + 1);
    for (unsigned i = 0; i < rd_min(literals, UINT8_MAX + 1); i++) {
        words->literals[i] = (uint8_t)i;
        words->entries[i] = (entry){.bytes = &words->literals[i], .length = 1, .last = (uint8_t)i};
    }
    return true;
}

static unsigned clear_code(const lzw_style *style, unsigned width) {
    if (style->controls == LZW_AT_TOP) {
        return (1U << width) - 2;
    }
    if (style->controls == LZW_END_AND_CLEAR) {
        return (1U << style->literal_width) + 1;
    }
    bool has_one = style->controls == LZW_CLEAR || style->controls == LZW_CLEAR_AND_END;
    return has_one ? 1U << style->literal_width : NO_CODE;
}

static bool has_end_code(const lzw_style *style) {
    return style->controls == LZW_CLEAR_AND_END || style->controls == LZW_END_AND_CLEAR ||
           style->controls == LZW_AT_TOP;
}

static unsigned end_code(const lzw_style *style, unsigned width) {
    unsigned clear = clear_code(style, width);
    return style->controls == LZW_END_AND_CLEAR ? clear - 1 : clear + 1;
}

/* ---- Writing a string ----------------------------------------------------------------------- */

static void spell(const dictionary *words, const entry *string) {
    for (size_t i = string->length; i > 0; i--) {
        words->spelling[i - 1] = string->last;
        string = &words->entries[string->prefix];
    }
}

static void follow_slide(const dictionary *words, unsigned free, const uint8_t *first, size_t by) {
    for (entry *string = words->entries + words->first_free; string < words->entries + free;
         string++) {
        bool is_kept = string->bytes != NULL && (size_t)(string->bytes - first) >= by;
        string->bytes = is_kept ? string->bytes - by : NULL;
    }
}

/* False if the string did not fit whole. */
static bool write_slowly(const dictionary *words, progress now, entry *string, lz_window *window) {
    spell(words, string);
    now.newest->last = words->spelling[0];
    words->spelling[string->length - 1] = string->last;
    uint64_t dropped = window->dropped;
    uint64_t end = lz_size(window) + string->length;
    if (!lz_write(window, words->spelling, string->length) || lz_size(window) != end) {
        return false;
    }
    if (window->dropped != dropped) {
        follow_slide(words, now.free, window->first, (size_t)(window->dropped - dropped));
    }
    if (string->bytes == NULL) {
        string->bytes = window->at - string->length;
    }
    return true;
}

CODEC_INLINE bool write_string(const dictionary *words, progress now, entry *string,
                               lz_cursor *out) {
    const uint8_t *from = string->bytes;
    size_t length = string->length;
    if (__builtin_expect(from == NULL || length + LZ_STRIDE > (size_t)(out->limit - out->at), 0)) {
        lz_end(out);
        bool is_written = write_slowly(words, now, string, out->window);
        *out = lz_begin(out->window);
        return is_written;
    }
    now.newest->last = from[0]; /* first, since the string may be that very entry */
    size_t done = 0;
    do {
        uint8_t stride[LZ_STRIDE];
        __builtin_memcpy(stride, from + done, LZ_STRIDE);
        __builtin_memcpy(out->at + done, stride, LZ_STRIDE);
        done += LZ_STRIDE;
    } while (done < length);
    out->at += length;
    out->at[-1] = string->last;
    return true;
}

/* ---- Reading codes -------------------------------------------------------------------------- */

/* NO_CODE if the input has no whole one left. */
CODEC_INLINE unsigned read_code(bit_stream *bits, bit_order order, progress *now) {
    bits_refill(bits, order);
    now->codes_in_group++;
    return bits->count >= now->width + bits->padding ? bits_take(bits, order, now->width) : NO_CODE;
}

CODEC_INLINE void set_width(const dictionary *words, progress *now, bit_stream *bits,
                            bit_order order, unsigned width) {
    while (words->style.has_groups && now->codes_in_group % GROUP != 0) {
        read_code(bits, order, now);
    }
    now->width = width;
}

/* Begins the entry that continues the string just written. */
CODEC_INLINE void add_entry(const dictionary *words, progress *now, unsigned code,
                            const uint8_t *end) {
    unsigned length = words->entries[code].length;
    now->newest = &words->entries[now->free];
    now->newest->bytes = end - length;
    now->newest->length = (uint16_t)(length + 1);
    now->newest->prefix = (uint16_t)code;
    now->free += now->free < words->capacity;
}

/* Returns the code that stopped it, or 0 at a proper end or a failed write. */
CODEC_INLINE unsigned unpack_codes(const dictionary *words, bit_stream *bits, lz_cursor *out,
                                   bit_order order) {
    const lzw_style *style = &words->style;
    const bool stops_when_full = !has_end_code(style) || out->window->target.may_be_cut;
    const unsigned least_width = style->literal_width + 1U;
    entry *const spare = &words->entries[words->capacity];
    progress now = {.width = least_width, .free = words->first_free, .newest = spare};
    while (out->at < out->limit || !stops_when_full || lz_tell(out) < out->window->target.size) {
        unsigned code = read_code(bits, order, &now);
        if (__builtin_expect(code < now.free && words->entries[code].length > 0, 1)) {
            if (!write_string(words, now, &words->entries[code], out)) {
                return 0;
            }
            if ((now.free + style->early) >> now.width != 0 && now.width < style->most_width) {
                set_width(words, &now, bits, order, now.width + 1);
            }
            add_entry(words, &now, code, out->at);
        } else if (code != NO_CODE && code == clear_code(style, now.width)) {
            set_width(words, &now, bits, order, style->keeps_width ? now.width : least_width);
            now.free = words->first_free;
            now.newest = spare;
        } else {
            return has_end_code(style) && code == end_code(style, now.width) ? 0 : code;
        }
    }
    return 0;
}

void lzw_unpack(rd_reader *in, lz_window *window, const lzw_style *style) {
    dictionary words;
    if (!open_dictionary(&words, in->job, style)) {
        return;
    }
    bit_stream bits = bits_open(in);
    lz_cursor out = lz_begin(window);
    unsigned stray = style->order == LSB_FIRST ? unpack_codes(&words, &bits, &out, LSB_FIRST)
                                               : unpack_codes(&words, &bits, &out, MSB_FIRST);
    lz_end(&out);
    bits_close(&bits);
    rd_release(in->job, words.entries);

    bool has_size = window->target.size != LZ_ANY_SIZE && !window->target.may_be_less;
    if (stray == NO_CODE) {
        rd_skip(in, rd_left(in));
        rd_need(in, has_size || has_end_code(style) ? 1 : 0);
    } else if (stray != 0) {
        rd_fail(in, RD_CORRUPT, "LZW code %u is not in the dictionary", stray);
    }
}
