/* TheDraw's "crunched" screens, in its own .TD files and in the programs that it saves. */
#include "screen.h"

#define PROGRAM_SIGNATURE "TheDraw COM file Screen Save"
#define SAVE_SIGNATURE "\x15TheDraw Save File"

enum {
    PROGRAM_SIZE_AT = 4,
    PROGRAM_SIGNATURE_AT = 9,
    PROGRAM_STREAM_AT = 240,
    PROGRAM_CRUNCHED = 2,

    SAVE_KIND_AT = 44,
    SAVE_SIZE_AT = 367,

    /* The stream's codes. Those below the first set the ink. */
    FIRST_PAPER = 16,
    NEXT_ROW = 24,
    SPACES = 25,
    REPEAT = 26,
    FLIP_BLINK = 27,

    FIRST_ATTRIBUTE = 0x0F,
};

static rd_grade probe(const rd_glimpse *file) {
    bool is_signed = rd_head_has(file, PROGRAM_SIGNATURE_AT, RD_LITERAL(PROGRAM_SIGNATURE)) ||
                     rd_head_has(file, 0, RD_LITERAL(SAVE_SIGNATURE));
    return is_signed ? RD_BY_MAGIC : RD_NO;
}

/* These go to the stream, and give its size. */
static uint32_t read_save_header(rd_reader *in) {
    rd_seek(in, SAVE_KIND_AT);
    uint8_t kind = rd_u8(in);
    if (kind != 0) {
        rd_fail(in, RD_UNSUPPORTED, "TheDraw's save files of kind %u are not supported", kind);
    }
    rd_seek(in, SAVE_SIZE_AT);
    return rd_u16le(in);
}

static uint32_t read_program_header(rd_reader *in) {
    rd_reader signature = rd_at(in, PROGRAM_SIGNATURE_AT);
    if (!rd_accept(&signature, RD_LITERAL(PROGRAM_SIGNATURE))) {
        rd_fail(in, RD_CORRUPT, "the file has neither of TheDraw's signatures");
    }
    rd_seek(in, PROGRAM_SIZE_AT);
    uint32_t size = rd_u16le(in);
    uint8_t kind = rd_u8(in);
    if (kind != PROGRAM_CRUNCHED) {
        rd_fail(in, RD_UNSUPPORTED, "TheDraw's programs of kind %u are not supported", kind);
    }
    rd_seek(in, PROGRAM_STREAM_AT);
    return size;
}

/* Without cells, it only measures the screen. */
typedef struct pen {
    text_cell *cells;
    uint32_t columns, rows;
    uint32_t column, row;
    uint8_t attribute;
} pen;

static void draw(pen *at, uint8_t character, uint32_t count) {
    if (at->cells != NULL) {
        textart_fill(at->cells + (size_t)at->row * at->columns + at->column, count,
                     (text_cell){character, at->attribute});
    }
    at->column += count;
    at->columns = (uint32_t)rd_max(at->columns, at->column);
    at->rows = at->row + 1;
}

static void draw_run(rd_reader *in, pen *at, uint8_t code) {
    uint32_t count = rd_u8(in) + 1u;
    uint8_t character = code == REPEAT ? rd_u8(in) : ' ';
    if (rd_ok(in)) {
        draw(at, character, count);
    }
}

static void uncrunch(rd_reader *in, pen *at) {
    while (rd_more(in)) {
        uint8_t code = rd_u8(in);
        if (code >= ' ') {
            draw(at, code, 1);
        } else if (code < FIRST_PAPER) {
            at->attribute = (uint8_t)((at->attribute & ~ATTRIBUTE_INK) | code);
        } else if (code < NEXT_ROW) {
            int paper = (code - FIRST_PAPER) << ATTRIBUTE_PAPER_SHIFT;
            at->attribute = (uint8_t)((at->attribute & ~ATTRIBUTE_PAPER) | paper);
        } else if (code == NEXT_ROW) {
            at->rows = ++at->row;
            at->column = 0;
        } else if (code == SPACES || code == REPEAT) {
            draw_run(in, at, code);
        } else if (code == FLIP_BLINK) {
            at->attribute ^= ATTRIBUTE_BLINK;
        } else {
            rd_fail(in, RD_CORRUPT, "the screen has the unknown code %u", code);
        }
    }
}

static void decode(rd_job *job) {
    sauced_file file = textart_open(job);
    rd_reader *in = &file.content;
    bool is_save = rd_accept(in, RD_LITERAL(SAVE_SIGNATURE));
    uint32_t size = is_save ? read_save_header(in) : read_program_header(in);
    if (!rd_ok(in)) {
        return;
    }
    if (size > rd_left(in)) {
        rd_damage(in, RD_TRUNCATED, "the file ends before its screen does");
    }
    rd_reader stream = rd_take(in, rd_min(size, rd_left(in)));

    rd_fault fault;
    rd_reader trial = rd_attempt(&stream, &fault);
    pen ruler = {0};
    uncrunch(&trial, &ruler);
    rd_report(&trial);
    if (ruler.columns > TEXTART_COLUMNS_MAX) {
        rd_fail(in, RD_LIMIT, "a row has more than %d characters", TEXTART_COLUMNS_MAX);
        return;
    }
    text_screen screen = {.columns = ruler.columns};
    text_cell *cells = textart_allocate(in, &screen, (uint64_t)ruler.columns * ruler.rows);
    if (cells != NULL) {
        uncrunch(&stream,
                 &(pen){.cells = cells, .columns = screen.columns, .attribute = FIRST_ATTRIBUTE});
        textart_save(&file, screen);
    }
}

RD_FORMAT(textart_thedraw_format, .id = "thedraw",
          .description = "TheDraw screen, saved as .TD or as a program",
          .recognition = "TheDraw's signature", .artifacts = TEXTART_ARTIFACTS,
          .options = textart_options, .option_count = 1, .memory = TEXTART_SCREEN_MEMORY,
          .probe = probe, .decode = decode);
