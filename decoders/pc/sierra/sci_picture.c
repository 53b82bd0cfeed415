/* A picture of SCI0: commands from F0 up, each with as many arguments as start with a lower byte.
 */
#include "canvas.h"
#include "resource.h"
#include "shared/palette.h"

/* The start of a VGA picture: its palette, led by a table that maps each index to itself. */
#define VGA_START "\xFE\x02\x00\x01\x02\x03\x04"

enum { WIDTH = 320, HEIGHT = 190, PAIRS = 40 /* of colours, in each of four palettes */ };

enum {
    SET_COLOR = SIERRA_FIRST_COMMAND,
    NO_COLOR,
    SET_DEPTH,
    NO_DEPTH,
    SHORT_DABS,
    MEDIUM_LINES,
    LONG_LINES,
    SHORT_LINES,
    FILL,
    SET_BRUSH,
    LONG_DABS,
    SET_CONTROL,
    NO_CONTROL,
    MEDIUM_DABS,
    EXTENDED,
    END
};

enum { SET_PAIRS, SET_PALETTE, PASTE_CEL = 7 }; /* extended commands */

typedef struct painter {
    sierra_canvas *canvas;
    uint8_t pairs[PAIRS]; /* the first palette: scripts choose the others */
    sierra_cel cel;
} painter;

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > 2 && file->head[0] == (SCI_PATCH_MARK | SCI_PICTURE) &&
                file->head[1] == 0 && file->head[2] >= SIERRA_FIRST_COMMAND &&
                rd_name_matches(file->name, "PIC.###");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static rd_point read_point(rd_reader *in) {
    const uint8_t *bytes = rd_field(in, 3);
    return (rd_point){(bytes[0] >> 4) << 8 | bytes[1], (bytes[0] & 0x0F) << 8 | bytes[2]};
}

static rd_point read_next_point(rd_reader *in, unsigned command, rd_point from) {
    if (command == SHORT_LINES || command == SHORT_DABS) {
        return sierra_short_step(from, rd_u8(in));
    }
    if (command == MEDIUM_LINES || command == MEDIUM_DABS) {
        int down = rd_u8(in); /* a sign and seven bits */
        return (rd_point){from.x + rd_s8(in), from.y + (down < 0x80 ? down : 0x80 - down)};
    }
    return read_point(in);
}

static void draw_lines(sierra_canvas *canvas, unsigned command) {
    rd_point from = read_point(canvas->in);
    while (sierra_has_argument(canvas->in)) {
        rd_point to = read_next_point(canvas->in, command, from);
        sierra_line(canvas, from, to);
        from = to;
    }
}

static void draw_dabs(sierra_canvas *canvas, unsigned command) {
    int radius = canvas->brush & SIERRA_BRUSH_RADIUS;
    rd_point at = {0};
    for (unsigned kind = LONG_DABS; sierra_has_argument(canvas->in); kind = command) {
        unsigned seed = canvas->brush & SIERRA_BRUSH_SPRAYS ? rd_u8(canvas->in) : 0;
        at = read_next_point(canvas->in, kind, at);
        rd_point corner = {at.x > radius ? at.x - radius : 0, at.y > radius ? at.y - radius : 0};
        sierra_dab(canvas, corner, seed, false);
    }
}

static void paste_cel(sierra_canvas *canvas, sierra_cel *cel) {
    rd_point at = read_point(canvas->in);
    rd_reader stored = rd_take(canvas->in, rd_u16le(canvas->in));
    if (!sierra_read_sci_cel(&stored, cel, 1)) {
        return;
    }
    for (uint32_t i = 0; i < cel->width * cel->height; i++) {
        uint32_t x = (uint32_t)at.x + i % cel->width;
        uint32_t y = (uint32_t)at.y + i / cel->width;
        if (x < WIDTH && y < HEIGHT && cel->pixels[i] != cel->key) {
            canvas->pixels[y * WIDTH + x] = cel->pixels[i];
        }
    }
}

static void obey_extended(painter *state, rd_reader *in) {
    /* Of the others, which concern monochrome screens and depths. */
    static const uint8_t sizes[] = {[SET_PALETTE] = PAIRS, 1 + PAIRS, 1, 0, 1, 0, [8] = 14};
    unsigned command = rd_u8(in);
    if (command == SET_PAIRS) {
        while (sierra_has_argument(in)) {
            const uint8_t *change = rd_field(in, 2);
            if (change[0] < PAIRS) {
                state->pairs[change[0]] = change[1];
            }
        }
    } else if (command == SET_PALETTE && rd_u8(in) == 0) {
        rd_bytes(in, state->pairs, PAIRS);
    } else if (command == PASTE_CEL) {
        paste_cel(state->canvas, &state->cel);
    } else if (command < RD_COUNT(sizes)) {
        rd_skip(in, sizes[command]);
    } else {
        rd_fail(in, RD_CORRUPT, "FE %02X is no drawing command", command);
    }
}

static void obey(painter *state, unsigned command) {
    sierra_canvas *canvas = state->canvas;
    switch (command) {
    case SET_COLOR:
        canvas->colors = state->pairs[rd_u8(canvas->in) % PAIRS];
        canvas->is_pen_down = true;
        break;
    case NO_COLOR:
        canvas->is_pen_down = false;
        break;
    case SET_DEPTH:
    case SET_CONTROL:
        rd_skip(canvas->in, 1);
        break;
    case NO_DEPTH:
    case NO_CONTROL:
        break;
    case SHORT_LINES:
    case MEDIUM_LINES:
    case LONG_LINES:
        draw_lines(canvas, command);
        break;
    case FILL:
        while (sierra_has_argument(canvas->in)) {
            sierra_fill(canvas, read_point(canvas->in));
        }
        break;
    case SET_BRUSH:
        canvas->brush = rd_u8(canvas->in);
        break;
    case SHORT_DABS:
    case MEDIUM_DABS:
    case LONG_DABS:
        draw_dabs(canvas, command);
        break;
    case EXTENDED:
        obey_extended(state, canvas->in);
        break;
    default:
        rd_fail(canvas->in, RD_CORRUPT, "%02X is no drawing command", command);
    }
}

static void decode(rd_job *job) {
    static const uint8_t usual_pairs[PAIRS] = {
        0x00, 0x11, 0x22, 0x33, 0x44, 0x55, 0x66, 0x77, 0x88, 0x99, 0xAA, 0xBB, 0xCC, 0xDD,
        0xEE, 0x88, 0x88, 0x01, 0x02, 0x03, 0x04, 0x05, 0x06, 0x88, 0x88, 0xF9, 0xFA, 0xFB,
        0xFC, 0xFD, 0xFE, 0xFF, 0x08, 0x91, 0x2A, 0x3B, 0x4C, 0x5D, 0x6E, 0x88};
    rd_reader in = sierra_open_patch(job);
    if (rd_accept(&in, RD_LITERAL(VGA_START))) {
        rd_fail(&in, RD_UNSUPPORTED, "pictures of 256 colours are not supported");
    }
    sierra_canvas *canvas = sierra_new_canvas(&in, WIDTH, HEIGHT);
    painter *state = rd_allocate(job, sizeof *state);
    if (state == NULL) {
        return;
    }
    state->canvas = canvas;
    memcpy(state->pairs, usual_pairs, PAIRS);
    for (unsigned command = rd_u8(&in); command != END && rd_ok(&in); command = rd_u8(&in)) {
        obey(state, command);
    }
    sierra_save_canvas(canvas, ASPECT_320X200);
}

RD_FORMAT(sierra_sci_picture_format, .id = "sci-picture", .description = "Sierra SCI0 picture",
          .recognition = "81 00 and a drawing command, in a file named PIC.nnn",
          .artifacts = "image.png", .memory = 2 * sizeof(sierra_canvas), .probe = probe,
          .decode = decode);
