#include "shared/palette_file.h"

#include "shared/chunk.h"
#include "shared/padding.h"
#include "shared/picture_palette.h"
#include "shared/text.h"

static bool starts_with(rd_span bytes, const char *text, size_t size) {
    return bytes.size >= size && memcmp(bytes.data, text, size) == 0;
}

/* ---- Text ----------------------------------------------------------------------------------- */

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

/* The start of the next line that is not empty, without its indent. Empty at the end. */
static rd_text next_line(rd_reader *in) {
    rd_text line = {0};
    while (rd_more(in)) {
        char letter = (char)rd_u8(in);
        bool ends_line = letter == '\r' || letter == '\n' || is_padding((uint8_t)letter);
        if (ends_line && line.length > 0) {
            break;
        }
        if (!ends_line && (line.length > 0 || !is_blank(letter))) {
            rd_append_char(&line, letter);
        }
    }
    return line;
}

/* Moves over a number and the blanks behind it. */
static bool take_number(const char **at, uint32_t most, uint32_t *number) {
    const char *first = *at;
    for (*number = 0; is_digit(**at) && *number <= most; ++*at) {
        *number = *number * 10 + (uint32_t)(**at - '0');
    }
    bool is_valid = *at != first && *number <= most && (**at == '\0' || is_blank(**at));
    while (is_blank(**at)) {
        ++*at;
    }
    return is_valid;
}

/* What follows the three numbers is an opacity or a name. */
static bool add_color(rd_reader *in, const char *line, rd_palette *palette, uint32_t *count) {
    uint32_t red, green, blue;
    if (!take_number(&line, UINT8_MAX, &red) || !take_number(&line, UINT8_MAX, &green) ||
        !take_number(&line, UINT8_MAX, &blue)) {
        return rd_fail(in, RD_CORRUPT, "colour %u is not three numbers from 0 to 255", *count);
    }
    if (*count < PALETTE_COLORS) {
        palette->colors[*count] =
            (rd_color){(uint8_t)red, (uint8_t)green, (uint8_t)blue, UINT8_MAX};
    }
    ++*count;
    return true;
}

static uint32_t read_jasc(rd_reader *in, rd_palette *palette) {
    palette_black(palette);
    next_line(in); /* the signature */
    next_line(in); /* the version */
    rd_text line = next_line(in);
    const char *digits = line.chars;
    uint32_t stated;
    if (!take_number(&digits, UINT16_MAX + 1, &stated)) {
        rd_fail(in, RD_CORRUPT, "the third line is not a number of colours");
    }
    uint32_t count = 0;
    while (count < stated && rd_ok(in)) {
        line = next_line(in);
        if (line.length == 0) {
            rd_fail(in, RD_TRUNCATED, "the file ends after %u of %u colours", count, stated);
        } else {
            add_color(in, line.chars, palette, &count);
        }
    }
    rd_reader rest = *in;
    if (next_line(&rest).length == 0) {
        *in = rest;
    }
    return count;
}

static bool is_gimp_remark(const char *line) {
    return line[0] == '#' || rd_name_matches(line, "Name:*") ||
           rd_name_matches(line, "Columns:*") || rd_name_matches(line, "Channels:*");
}

static uint32_t read_gimp(rd_reader *in, rd_palette *palette) {
    palette_black(palette);
    next_line(in); /* the signature */
    uint32_t count = 0;
    for (rd_text line = next_line(in); line.length > 0; line = next_line(in)) {
        if (!is_gimp_remark(line.chars)) {
            add_color(in, line.chars, palette, &count);
        }
    }
    return count;
}

/* ---- Binary --------------------------------------------------------------------------------- */

#define ANIMATOR_SIGNATURE "\x08\x03\0\0\x23\xB1\0\0" /* the file's size, a magic, a version */

enum { RIFF_COLOR_SIZE = 4 };

/* Sizes are not trusted: some programs count them wrongly. */
static uint32_t read_riff(rd_reader *in, rd_palette *palette) {
    palette_black(palette);
    rd_skip(in, FORM_HEAD_SIZE);
    for (chunk_head chunk = chunk_read_le(in); rd_ok(in) && !chunk_is(&chunk, "data");
         chunk = chunk_read_le(in)) {
        rd_skip(in, chunk_padded_size(&chunk));
    }
    rd_skip(in, sizeof(uint16_t)); /* the version */
    uint32_t stated = rd_u16le(in);
    return palette_read_colors(in, palette, stated, RIFF_COLOR_SIZE);
}

static uint32_t read_animator(rd_reader *in, rd_palette *palette) {
    rd_skip(in, sizeof ANIMATOR_SIGNATURE - 1);
    return palette_read_colors(in, palette, PALETTE_COLORS, 3);
}

/* ---- Any ------------------------------------------------------------------------------------ */

const palette_kind *palette_kind_of(rd_span head) {
    static const palette_kind jasc = {"jasc", read_jasc};
    static const palette_kind gimp = {"gimp", read_gimp};
    static const palette_kind riff = {"riff", read_riff};
    static const palette_kind animator = {"animator", read_animator};
    if (starts_with(head, RD_LITERAL("JASC-PAL")) ||
        starts_with(head, RD_LITERAL(BYTE_ORDER_MARK "JASC-PAL"))) {
        return &jasc;
    }
    if (starts_with(head, RD_LITERAL("GIMP Palette")) ||
        starts_with(head, RD_LITERAL(BYTE_ORDER_MARK "GIMP Palette"))) {
        return &gimp;
    }
    if (head.size >= FORM_HEAD_SIZE && starts_with(head, RD_LITERAL("RIFF")) &&
        memcmp(head.data + FORM_TYPE_AT, RD_LITERAL("PAL ")) == 0) {
        return &riff;
    }
    return starts_with(head, RD_LITERAL(ANIMATOR_SIGNATURE)) ? &animator : NULL;
}

void palette_from_triples(rd_palette *palette, const uint8_t *triples, size_t count) {
    if (vga_levels_valid(triples, 3 * count)) {
        palette_from_vga(palette, triples, count);
    } else {
        palette_from_rgb(palette, triples, count);
    }
}

static bool is_text(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (!is_printable(bytes[i]) && bytes[i] != '\t' && bytes[i] != '\r' && bytes[i] != '\n') {
            return false;
        }
    }
    return true;
}

/* Any bytes are triples of 8 bits, so those must fill the file, and be as many as a depth has
 * colours. VGA levels may have more behind them, as in a file of several palettes. */
static bool read_triples(rd_reader *in, rd_palette *palette) {
    enum { ACT_SIZE = PALETTE_BYTES + 4 }; /* Photoshop adds a count and a transparent index */
    size_t size = (size_t)rd_min(rd_left(in), PALETTE_BYTES);
    size_t count = size / 3;
    uint8_t triples[PALETTE_BYTES];
    if (count < 2 || size % 3 != 0 || !rd_bytes(in, triples, size) || is_text(triples, size)) {
        return false;
    }
    palette_from_triples(palette, triples, count);
    bool fills = rd_size(in) == ACT_SIZE || only_padding_left(in);
    return (fills && (count & (count - 1)) == 0) ||
           (vga_levels_valid(triples, size) && !is_all_padding(triples, size));
}

bool palette_read_any(rd_reader *in, rd_palette *palette) {
    const palette_kind *kind = palette_kind_of(rd_window(in, PALETTE_SIGNATURE_MAX));
    if (kind != NULL) {
        return kind->read(in, palette) > 0 && rd_ok(in);
    }
    return (palette_of_picture(*in, palette) || read_triples(in, palette)) && rd_ok(in);
}
