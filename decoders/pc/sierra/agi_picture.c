/* A picture of AGI: commands from F0 up, each with as many lower bytes as follow it. */
#include "canvas.h"
#include "resource.h"

enum { WIDTH = 160, HEIGHT = 168 };

enum {
    SET_COLOR = SIERRA_FIRST_COMMAND,
    NO_COLOR,
    SET_DEPTH,
    NO_DEPTH,
    CORNERS_FROM_Y,
    CORNERS_FROM_X,
    LONG_LINES,
    SHORT_LINES,
    FILL,
    SET_BRUSH,
    DABS,
    END = 0xFF
};

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > 0 && file->head[0] >= SIERRA_FIRST_COMMAND &&
                (rd_is_hinted(file) || rd_name_matches(file->name, "PICTURE.###"));
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static bool read_argument(rd_reader *in, int32_t *value) {
    bool is_there = sierra_has_argument(in);
    *value = is_there ? rd_u8(in) : 0;
    return is_there;
}

static bool read_point(rd_reader *in, rd_point *point) {
    return read_argument(in, &point->x) && read_argument(in, &point->y);
}

static bool read_next_point(rd_reader *in, unsigned command, unsigned turn, rd_point *point) {
    if (command == LONG_LINES) {
        return read_point(in, point);
    }
    if (command != SHORT_LINES) {
        return read_argument(in, (command - CORNERS_FROM_Y + turn) % 2 ? &point->x : &point->y);
    }
    int32_t step;
    bool is_there = read_argument(in, &step);
    *point = sierra_short_step(*point, (unsigned)step);
    return is_there;
}

static void draw_lines(sierra_canvas *canvas, unsigned command) {
    rd_point to = {0};
    bool is_there = read_point(canvas->in, &to);
    rd_point from = to;
    for (unsigned turn = 0; is_there; turn++) {
        sierra_line(canvas, from, to);
        from = to;
        is_there = read_next_point(canvas->in, command, turn, &to);
    }
}

/* The brush is pushed back from the edges. */
static void draw_dabs(sierra_canvas *canvas) {
    unsigned radius = canvas->brush & SIERRA_BRUSH_RADIUS;
    int32_t seed = 0;
    rd_point at;
    while ((!(canvas->brush & SIERRA_BRUSH_SPRAYS) || read_argument(canvas->in, &seed)) &&
           read_point(canvas->in, &at)) {
        uint64_t left = (rd_max(2 * (uint64_t)at.x, radius) - radius) / 2;
        uint64_t top = rd_max((uint64_t)at.y, radius) - radius;
        rd_point corner = {(int32_t)rd_min(left, WIDTH - radius),
                           (int32_t)rd_min(top, HEIGHT - 1 - 2 * radius)};
        sierra_dab(canvas, corner, (unsigned)seed, true);
    }
}

static void obey(sierra_canvas *canvas, unsigned command) {
    rd_point at;
    switch (command) {
    case SET_COLOR:
        canvas->colors = (uint8_t)((rd_u8(canvas->in) & 0x0F) * 0x11);
        canvas->is_pen_down = true;
        break;
    case NO_COLOR:
        canvas->is_pen_down = false;
        break;
    case SET_DEPTH:
        rd_skip(canvas->in, 1);
        break;
    case NO_DEPTH:
        break;
    case CORNERS_FROM_Y:
    case CORNERS_FROM_X:
    case LONG_LINES:
    case SHORT_LINES:
        draw_lines(canvas, command);
        break;
    case FILL:
        while (read_point(canvas->in, &at)) {
            sierra_fill(canvas, at);
        }
        break;
    case SET_BRUSH:
        canvas->brush = rd_u8(canvas->in);
        break;
    case DABS:
        draw_dabs(canvas);
        break;
    default:
        rd_fail(canvas->in, RD_CORRUPT, "%02X is no drawing command", command);
    }
}

static void decode(rd_job *job) {
    rd_reader in = sierra_open_resource(job);
    sierra_canvas *canvas = sierra_new_canvas(&in, WIDTH, HEIGHT);
    if (canvas == NULL) {
        return;
    }
    for (unsigned command = rd_u8(&in); command != END && rd_ok(&in); command = rd_u8(&in)) {
        obey(canvas, command);
    }
    sierra_save_canvas(canvas, ASPECT_AGI);
}

RD_FORMAT(sierra_agi_picture_format, .id = "agi-picture", .description = "Sierra AGI picture",
          .recognition = "a drawing command, in a member of a volume or a file named PICTURE.nnn",
          .artifacts = "image.png", .memory = 2 * sizeof(sierra_canvas), .probe = probe,
          .decode = decode);
