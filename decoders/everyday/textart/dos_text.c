/* Plain text as DOS kept it: code page 437, CR LF, and perhaps 0x1A and stale bytes at the end. */
#include "sauce.h"
#include "shared/padding.h"
#include "shared/text.h"
#include "shared/text_screen.h"
#include "shared/unicode.h"

enum {
    TRAILER_MAX = 32 * RD_KIB, /* padding and SAUCE */
    NOTE_MAX = 256,            /* a text so short that shares say nothing */
    WORD_MIN = 3,
    MEAN_LINE_MAX = 1000,
    CONTROLS_MAX_PERCENT = 5,
    ACCENTS_MAX_PERCENT = 25,
    GAPS_MIN_PERCENT = 5,
    LAYOUT_MAX_PERCENT = 80, /* Blackthorne has a map that is nearly all bytes from 9 to 13 */

    FIRST_HIGH = 0x80,
};

static rd_grade probe(const rd_glimpse *file) {
    uint64_t surely_text = file->size > TRAILER_MAX ? file->size - TRAILER_MAX : 1;
    size_t size = (size_t)rd_min(surely_text, file->head_size);
    return size > 0 && rd_length_within(file->head, size) == size ? RD_LAST_RESORT : RD_NO;
}

/* ---- Where the text ends ---- */

static rd_reader unpadded(const rd_reader *in) {
    return rd_slice(in, 0, unpadded_size(in));
}

/* Editors that wrote whole records left whatever was in memory behind the 0x1A. */
static rd_reader body_of(const rd_reader *content) {
    rd_reader body = unpadded(content);
    bool has_whole_records = content->source->size % DOS_RECORD_SIZE == 0;
    uint64_t last_record = rd_size(&body) - rd_min(rd_size(&body), DOS_RECORD_SIZE);
    rd_reader in = rd_at(&body, last_record > 0 ? last_record - 1 : 0);
    for (uint8_t previous = rd_more(&in) ? rd_u8(&in) : 0; rd_more(&in);) {
        uint8_t byte = rd_u8(&in);
        if (byte == DOS_END_OF_FILE) {
            rd_reader before = rd_slice(&body, 0, rd_tell(&in) - 1);
            return previous == '\n' || has_whole_records ? unpadded(&before) : body;
        }
        previous = byte;
    }
    return body;
}

/* ---- What it is made of ---- */

typedef struct census {
    uint64_t size;
    uint64_t counts[UINT8_MAX + 1];
} census;

/* False if it stopped at a zero. */
static bool take_census(rd_reader in, census *bytes, bool stops_at_zero) {
    *bytes = (census){.size = rd_size(&in)};
    while (rd_more(&in)) {
        rd_span chunk = rd_chunk(&in, UINT64_MAX);
        for (size_t i = 0; i < chunk.size; i++) {
            if (chunk.data[i] == 0 && stops_at_zero) {
                return false;
            }
            bytes->counts[chunk.data[i]]++;
        }
    }
    return true;
}

static uint64_t count_range(const census *bytes, unsigned first, unsigned last) {
    uint64_t sum = 0;
    for (unsigned byte = first; byte <= last; byte++) {
        sum += bytes->counts[byte];
    }
    return sum;
}

static uint64_t count_blocks(const census *bytes) {
    return count_range(bytes, CP437_BLOCKS_FIRST, CP437_BLOCKS_LAST);
}

static bool has_word(rd_reader in) {
    unsigned letters = 0;
    while (rd_more(&in) && letters < WORD_MIN) {
        char letter = rd_upper((char)rd_u8(&in));
        letters = letter >= 'A' && letter <= 'Z' ? letters + 1 : 0;
    }
    return letters == WORD_MIN;
}

static bool confirm(rd_job *job) {
    sauced_file file = textart_open(job);
    rd_reader body = body_of(&file.content);
    census bytes;
    if (!take_census(body, &bytes, true)) {
        return false;
    }
    const uint64_t *count = bytes.counts;
    uint64_t layout = count['\t'] + count['\n'] + count['\f'] + count['\r'];
    uint64_t controls = count_range(&bytes, 0, ' ' - 1) - layout;
    uint64_t high = count_range(&bytes, CP437_HOUSE, UINT8_MAX);
    uint64_t gaps = count[' '] + count['\n'];
    bool is_plain = controls + high == 0;
    if (is_plain && bytes.size <= NOTE_MAX) {
        return gaps > 0 && has_word(body);
    }
    return count['\n'] * MEAN_LINE_MAX >= bytes.size &&
           100 * layout <= LAYOUT_MAX_PERCENT * bytes.size &&
           100 * controls <= CONTROLS_MAX_PERCENT * bytes.size &&
           100 * (high - count_blocks(&bytes)) <= ACCENTS_MAX_PERCENT * bytes.size &&
           (is_plain || 100 * gaps >= GAPS_MIN_PERCENT * bytes.size);
}

/* Reads what follows the first byte of a character of UTF-8, if that is valid. */
static bool read_utf8_rest(rd_reader *in, uint8_t first) {
    static const uint32_t least_of_size[UTF8_SIZE_MAX + 1] = {[2] = 0x80, 0x800, 0x10000};
    enum { SURROGATES_FIRST = 0xD800, SURROGATES_LAST = 0xDFFF, UNICODE_LAST = 0x10FFFF };
    unsigned size = 0;
    while ((first << size & 0x80) != 0) {
        size++;
    }
    if (size < 2 || size > UTF8_SIZE_MAX || size - 1 > rd_left(in)) {
        return false;
    }
    uint32_t code = first & 0x7Fu >> size;
    for (unsigned i = 1; i < size; i++) {
        uint8_t byte = rd_u8(in);
        if ((byte & 0xC0) != 0x80) {
            return false;
        }
        code = code << 6 | (byte & 0x3Fu);
    }
    return code >= least_of_size[size] && code <= UNICODE_LAST &&
           (code < SURROGATES_FIRST || code > SURROGATES_LAST);
}

static bool is_valid_utf8(rd_reader in) {
    while (rd_more(&in)) {
        uint8_t byte = rd_u8(&in);
        if (byte >= FIRST_HIGH && !read_utf8_rest(&in, byte)) {
            return false;
        }
    }
    return true;
}

typedef enum encoding { ASCII, CP437, UTF8 } encoding;

/* Frames such as C4 BF are valid UTF-8 by chance, so it takes another high byte to tell. */
static encoding encoding_of(rd_reader body) {
    census bytes;
    take_census(body, &bytes, false);
    uint64_t high = count_range(&bytes, FIRST_HIGH, UINT8_MAX);
    if (high == 0) {
        return ASCII;
    }
    return high > count_blocks(&bytes) && is_valid_utf8(body) ? UTF8 : CP437;
}

/* ---- Writing it as UTF-8 ---- */

typedef struct typist {
    rd_job *job;
    encoding source;
    uint64_t returns; /* CRs that wait to see whether an LF follows */
    uint64_t lines;   /* that have ended */
    bool is_in_line;
} typist;

static void end_lines(typist *out, uint64_t count) {
    rd_fill(out->job, '\n', count);
    out->lines += count;
    out->returns = 0;
    out->is_in_line = false;
}

static bool is_kept(uint8_t byte) {
    return byte >= ' ' ? byte != CP437_HOUSE : byte == '\t' || byte == '\f';
}

/* Writes the first of these bytes, or a run that needs no care, and gives their number. */
static size_t type_some(typist *out, rd_span text) {
    uint8_t first = text.data[0];
    if (first == '\r') {
        out->returns++;
        return 1;
    }
    if (first == '\n') {
        end_lines(out, 1);
        return 1;
    }
    end_lines(out, out->returns);
    out->is_in_line = true;
    if (!is_kept(first)) {
        text_write_control_glyph(out->job, first);
        return 1;
    }
    size_t size = 1;
    while (size < text.size && is_kept(text.data[size])) {
        size++;
    }
    if (out->source == CP437) {
        rd_write_text(out->job, text.data, size, RD_CP437);
    } else {
        rd_write(out->job, text.data, size);
    }
    return size;
}

/* Gives the number of lines. */
static uint64_t save_text(rd_reader in, encoding source) {
    typist out = {.job = in.job, .source = source};
    if (source == UTF8) {
        rd_accept(&in, RD_LITERAL(BYTE_ORDER_MARK));
    }
    rd_begin_data(in.job, "text.txt");
    while (rd_more(&in)) {
        rd_span text = rd_window(&in, 1);
        rd_consume(&in, text.size > 0 ? type_some(&out, text) : 0);
    }
    if (out.returns > 0) {
        end_lines(&out, out.returns);
    }
    rd_end(in.job);
    return out.lines + out.is_in_line;
}

static void decode(rd_job *job) {
    static const char *const names[] = {[ASCII] = "ascii", [CP437] = "cp437", [UTF8] = "utf-8"};
    sauced_file file = textart_open(job);
    rd_reader body = body_of(&file.content);
    encoding source = encoding_of(body);
    rd_node facts = rd_facts(job);
    rd_put_string(facts, "encoding", names[source]);
    rd_put_number(facts, "lines", (int64_t)save_text(body, source));
    textart_put_sauce(facts, &file);
    rd_save_facts(facts, "info.json");
}

RD_FORMAT(textart_dos_text_format, .id = "dos-text", .description = "DOS text, as UTF-8",
          .recognition = "lines of text without a zero byte, if no other format takes them",
          .artifacts = "text.txt, info.json", .probe = probe, .confirm = confirm, .decode = decode);
