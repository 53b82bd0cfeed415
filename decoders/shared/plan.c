#include "shared/plan.h"

enum { TILE_SIDE = 64, PLAN_SIDE_LIMIT = 2048, MARGIN = 4, MARK_REACH = 1 };

static const rd_palette inks = {.count = PLAN_INKS,
                                .colors = {[PLAN_PAPER] = {0x00, 0x00, 0x00, 0xff},
                                           [PLAN_OPENING] = {0x55, 0x55, 0x55, 0xff},
                                           [PLAN_WALL] = {0xff, 0xff, 0xff, 0xff},
                                           [PLAN_TRIGGER] = {0xff, 0xff, 0x55, 0xff},
                                           [PLAN_THING] = {0x55, 0xff, 0x55, 0xff},
                                           [PLAN_START] = {0xff, 0x55, 0x55, 0xff}}};

static bool fetch(const plan *level, plan_source *source, uint32_t index, plan_item *item) {
    *item = (plan_item){0};
    return source(level->context, index, item);
}

/* ---- Places --------------------------------------------------------------------------------- */

/* Counted right and down from the level's corner. */
typedef struct place {
    int64_t x, y;
} place;

static place place_of(const plan *level, rd_point point) {
    return (place){point.x - level->left,
                   level->is_y_up ? level->top - point.y : point.y - level->top};
}

static int32_t divide_down(int64_t number, int64_t divisor) {
    return (int32_t)(number / divisor - (number % divisor < 0));
}

static rd_point pixel_of(const plan *level, rd_point point, uint32_t scale) {
    place at = place_of(level, point);
    return (rd_point){divide_down(at.x, scale), divide_down(at.y, scale)};
}

typedef struct range {
    int64_t least, most;
} range;

static void include(range *span, int64_t value) {
    span->least = value < span->least ? value : span->least;
    span->most = value > span->most ? value : span->most;
}

bool plan_measure(plan *level) {
    range x = {INT32_MAX, INT32_MIN};
    range y = x;
    level->kept_line_count = 0;
    for (uint32_t i = 0; i < level->line_count; i++) {
        plan_item line;
        if (fetch(level, level->line, i, &line)) {
            include(&x, line.at.x);
            include(&x, line.to.x);
            include(&y, line.at.y);
            include(&y, line.to.y);
            level->kept_line_count++;
        }
    }
    level->left = x.least;
    level->top = level->is_y_up ? y.most : y.least;
    level->width = x.most - x.least;
    level->height = y.most - y.least;
    return level->kept_line_count > 0;
}

/* ---- The Tiled map -------------------------------------------------------------------------- */

static int64_t value_of(const plan_field *field, const uint8_t *record) {
    const uint8_t *bytes = record + field->at;
    if (field->type == PLAN_U8) {
        return *bytes;
    }
    if (field->type == PLAN_I32) {
        return (int32_t)rd_le32(bytes);
    }
    return field->type == PLAN_I16 ? (int16_t)rd_le16(bytes) : rd_le16(bytes);
}

static uint32_t list_properties(const plan_item *item, rd_property *properties) {
    uint32_t count = 0;
    for (const plan_field *field = item->fields; field->name != NULL; field++) {
        properties[count++] = (rd_property){field->name, value_of(field, item->record)};
    }
    for (size_t i = 0; i < PLAN_DERIVED_MAX; i++) {
        if (item->derived[i].name != NULL) {
            properties[count++] = item->derived[i];
        }
    }
    return count;
}

static void add_object(rd_job *job, const plan *level, const plan_item *item, rd_outline outline) {
    rd_property properties[PLAN_FIELDS_MAX + PLAN_DERIVED_MAX];
    rd_point at = pixel_of(level, item->at, level->map_scale);
    rd_point ends[2] = {{0, 0}};
    rd_object object = {.x = at.x,
                        .y = at.y,
                        .name = "",
                        .outline = outline,
                        .property_count = list_properties(item, properties),
                        .properties = properties};
    if (outline == RD_POLYLINE) {
        rd_point to = pixel_of(level, item->to, level->map_scale);
        ends[1] = (rd_point){to.x - at.x, to.y - at.y};
        object.point_count = RD_COUNT(ends);
        object.points = ends;
    }
    rd_add_object(job, object);
}

static void add_objects(rd_job *job, const plan *level, plan_source *source, uint32_t count,
                        rd_outline outline) {
    for (uint32_t i = 0; i < count && !job->halted; i++) {
        plan_item item;
        if (fetch(level, source, i, &item)) {
            add_object(job, level, &item, outline);
        }
    }
}

static void save_map(rd_job *job, const plan *level, const char *stem) {
    rd_map map = {.width = (uint32_t)(level->width / level->map_scale / TILE_SIDE + 1),
                  .height = (uint32_t)(level->height / level->map_scale / TILE_SIDE + 1),
                  .tile_width = TILE_SIDE,
                  .tile_height = TILE_SIDE};
    rd_begin_map(job, map, "%s.tmj", stem);
    rd_layer(job, "lines", RD_LAYER_OBJECTS);
    add_objects(job, level, level->line, level->line_count, RD_POLYLINE);
    rd_layer(job, "things", RD_LAYER_OBJECTS);
    add_objects(job, level, level->thing, level->thing_count, RD_POINT);
    rd_end(job);
}

/* ---- The plan ------------------------------------------------------------------------------- */

typedef struct paper {
    rd_job *job;
    const plan *level;
    uint32_t scale;
    uint32_t width;
    uint8_t *pixels;
} paper;

static void plot(const paper *sheet, int32_t x, int32_t y, plan_ink ink) {
    uint8_t *pixel = sheet->pixels + (size_t)(y + MARGIN) * sheet->width + (size_t)(x + MARGIN);
    *pixel = (uint8_t)rd_max(*pixel, ink);
}

/* One coordinate along a line: after i of n steps it has moved i * distance / n, rounded half up.
 */
typedef struct stepper {
    int32_t value, distance, remainder;
} stepper;

static void step(stepper *axis, int32_t steps) {
    axis->remainder += 2 * axis->distance;
    int32_t move = (axis->remainder >= 2 * steps) - (axis->remainder < 0);
    axis->value += move;
    axis->remainder -= move * 2 * steps;
}

static uint32_t magnitude(int32_t number) {
    return (uint32_t)(number < 0 ? -number : number);
}

static void draw_line(const paper *sheet, const plan_item *line) {
    rd_point from = pixel_of(sheet->level, line->at, sheet->scale);
    rd_point to = pixel_of(sheet->level, line->to, sheet->scale);
    int32_t steps = (int32_t)rd_max(rd_max(magnitude(to.x - from.x), magnitude(to.y - from.y)), 1);
    stepper x = {from.x, to.x - from.x, steps};
    stepper y = {from.y, to.y - from.y, steps};
    rd_spend(sheet->job, (uint64_t)steps);
    for (int32_t i = 0; i <= steps; i++) {
        plot(sheet, x.value, y.value, line->ink);
        step(&x, steps);
        step(&y, steps);
    }
}

static void draw_thing(const paper *sheet, const plan_item *thing) {
    place at = place_of(sheet->level, thing->at);
    if (at.x < 0 || at.x > sheet->level->width || at.y < 0 || at.y > sheet->level->height) {
        return;
    }
    rd_point centre = pixel_of(sheet->level, thing->at, sheet->scale);
    for (int32_t y = -MARK_REACH; y <= MARK_REACH; y++) {
        for (int32_t x = -MARK_REACH; x <= MARK_REACH; x++) {
            plot(sheet, centre.x + x, centre.y + y, thing->ink);
        }
    }
}

static void draw_all(const paper *sheet, plan_source *source, uint32_t count,
                     void (*draw)(const paper *, const plan_item *)) {
    for (uint32_t i = 0; i < count && !sheet->job->halted; i++) {
        plan_item item;
        if (fetch(sheet->level, source, i, &item)) {
            draw(sheet, &item);
        }
    }
}

static void save_plan(rd_job *job, const plan *level, const char *stem) {
    uint32_t scale = level->least_scale;
    while (rd_max((uint64_t)level->width, (uint64_t)level->height) / scale >= PLAN_SIDE_LIMIT) {
        scale *= 2;
    }
    rd_picture picture = {.width = (uint32_t)(level->width / scale) + 1 + 2 * MARGIN,
                          .height = (uint32_t)(level->height / scale) + 1 + 2 * MARGIN,
                          .palette = &inks};
    paper sheet = {job, level, scale, picture.width,
                   rd_allocate(job, (uint64_t)picture.width * picture.height)};
    if (sheet.pixels != NULL) {
        draw_all(&sheet, level->line, level->line_count, draw_line);
        draw_all(&sheet, level->thing, level->thing_count, draw_thing);
        rd_save_picture(job, picture, sheet.pixels, "%s.png", stem);
        rd_release(job, sheet.pixels);
    }
}

void plan_save(rd_job *job, const plan *level, const char *stem) {
    save_map(job, level, stem);
    if (rd_renders(job)) {
        save_plan(job, level, stem);
    }
}
