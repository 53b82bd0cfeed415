/* A level: a marker that names it, and then a lump for each of its lists. */
#include "shared/plan.h"
#include "wad.h"

enum {
    VERTEX_SIZE = 4,
    SIDE_SIZE = 30,
    SIDE_SECTOR_AT = 28,
    SECTOR_SIZE = 26,
    LINE_SPECIAL_AT = 6,
    LINE_SIDES_SIZE = 4, /* a line ends in the numbers of its front and back sides */
    NO_SIDE = 0xffff,
    FIRST_PLAYER = 1,
    LEAST_SCALE = 4
};

/* The first four are read. */
enum { THINGS, LINEDEFS, SIDEDEFS, VERTEXES, SECTORS, BEHAVIOR, LEAFS, PARTS = 12 };

static const char *const part_names[PARTS] = {"THINGS",   "LINEDEFS", "SIDEDEFS", "VERTEXES",
                                              "SECTORS",  "BEHAVIOR", "LEAFS",    "SEGS",
                                              "SSECTORS", "NODES",    "REJECT",   "BLOCKMAP"};

typedef struct level_layout {
    const char *name;
    uint32_t thing_size, thing_place_at, thing_type_at;
    uint32_t line_size;
    uint16_t special_mask;
    plan_field thing_fields[PLAN_FIELDS_MAX], line_fields[PLAN_FIELDS_MAX];
} level_layout;

static const level_layout doom_layout = {
    .name = "doom",
    .thing_size = 10,
    .thing_place_at = 0,
    .thing_type_at = 6,
    .line_size = 14,
    .special_mask = UINT16_MAX,
    .thing_fields = {{"angle", 4, PLAN_I16}, {"type", 6, PLAN_U16}, {"flags", 8, PLAN_U16}},
    .line_fields = {{"flags", 4, PLAN_U16}, {"special", 6, PLAN_U16}, {"tag", 8, PLAN_U16}}};

static const level_layout hexen_layout = {.name = "hexen",
                                          .thing_size = 20,
                                          .thing_place_at = 2,
                                          .thing_type_at = 10,
                                          .line_size = 16,
                                          .special_mask = UINT8_MAX,
                                          .thing_fields = {{"tid", 0, PLAN_U16},
                                                           {"z", 6, PLAN_I16},
                                                           {"angle", 8, PLAN_I16},
                                                           {"type", 10, PLAN_U16},
                                                           {"flags", 12, PLAN_U16},
                                                           {"special", 14, PLAN_U8},
                                                           {"arg0", 15, PLAN_U8},
                                                           {"arg1", 16, PLAN_U8},
                                                           {"arg2", 17, PLAN_U8},
                                                           {"arg3", 18, PLAN_U8},
                                                           {"arg4", 19, PLAN_U8}},
                                          .line_fields = {{"flags", 4, PLAN_U16},
                                                          {"special", 6, PLAN_U8},
                                                          {"arg0", 7, PLAN_U8},
                                                          {"arg1", 8, PLAN_U8},
                                                          {"arg2", 9, PLAN_U8},
                                                          {"arg3", 10, PLAN_U8},
                                                          {"arg4", 11, PLAN_U8}}};

typedef struct level {
    const level_layout *layout;
    const doom_lump *lumps[PARTS];
    uint32_t sizes[PARTS]; /* 0 for a part that is absent or beyond the file */
    const uint8_t *bytes[VERTEXES + 1];
} level;

/* ---- Parts ---------------------------------------------------------------------------------- */

static size_t part_named(const doom_lump *lump) {
    size_t part = 0;
    while (part < PARTS && !doom_is_named(lump, part_names[part])) {
        part++;
    }
    return part;
}

static uint32_t gather_parts(const doom_lumps *lumps, uint32_t first, level *self) {
    uint32_t end = first;
    for (; end < lumps->count; end++) {
        const doom_lump *lump = &lumps->at[end];
        size_t part = part_named(lump);
        if (part == PARTS || self->lumps[part] != NULL) {
            break;
        }
        self->lumps[part] = lump;
        self->sizes[part] = lump->has_bytes ? lump->size : 0;
    }
    self->layout = self->lumps[BEHAVIOR] != NULL ? &hexen_layout : &doom_layout;
    return end - first;
}

uint32_t doom_count_level_parts(const doom_lumps *lumps, uint32_t first) {
    bool is_start = first > 0 && doom_is_named(&lumps->at[first], part_names[THINGS]);
    return is_start ? gather_parts(lumps, first, &(level){0}) : 0;
}

/* ---- Lines and things ----------------------------------------------------------------------- */

static rd_point point_at(const uint8_t *bytes) {
    return (rd_point){(int16_t)rd_le16(bytes), (int16_t)rd_le16(bytes + 2)};
}

static bool find_vertex(const level *self, size_t number, rd_point *point) {
    bool exists = number < self->sizes[VERTEXES] / VERTEX_SIZE;
    if (exists) {
        *point = point_at(self->bytes[VERTEXES] + number * VERTEX_SIZE);
    }
    return exists;
}

static rd_property sector_of_side(const level *self, size_t side, const char *name) {
    if (side == NO_SIDE || side >= self->sizes[SIDEDEFS] / SIDE_SIZE) {
        return (rd_property){0};
    }
    return (rd_property){name, rd_le16(self->bytes[SIDEDEFS] + side * SIDE_SIZE + SIDE_SECTOR_AT)};
}

static bool read_line(const void *context, uint32_t index, plan_item *line) {
    const level *self = context;
    const level_layout *layout = self->layout;
    const uint8_t *record = self->bytes[LINEDEFS] + (size_t)index * layout->line_size;
    const uint8_t *sides = record + layout->line_size - LINE_SIDES_SIZE;
    line->record = record;
    line->fields = layout->line_fields;
    line->derived[0] = sector_of_side(self, rd_le16(sides), "front_sector");
    line->derived[1] = sector_of_side(self, rd_le16(sides + 2), "back_sector");
    line->ink = rd_le16(sides + 2) == NO_SIDE ? PLAN_WALL : PLAN_OPENING;
    if ((rd_le16(record + LINE_SPECIAL_AT) & layout->special_mask) != 0) {
        line->ink = PLAN_TRIGGER;
    }
    return find_vertex(self, rd_le16(record), &line->at) &&
           find_vertex(self, rd_le16(record + 2), &line->to);
}

static bool read_thing(const void *context, uint32_t index, plan_item *thing) {
    const level *self = context;
    const level_layout *layout = self->layout;
    const uint8_t *record = self->bytes[THINGS] + (size_t)index * layout->thing_size;
    thing->record = record;
    thing->fields = layout->thing_fields;
    thing->at = point_at(record + layout->thing_place_at);
    thing->ink = rd_le16(record + layout->thing_type_at) == FIRST_PLAYER ? PLAN_START : PLAN_THING;
    return true;
}

/* ---- The level ------------------------------------------------------------------------------ */

static void save(doom_wad *wad, const doom_lump *marker, const level *self, const plan *lines) {
    directory_entry entry = doom_entry(&wad->lumps, marker);
    rd_member named = directory_member(&wad->lumps.table, &entry);
    plan_save(wad->job, lines, rd_choose_name(wad->job, named, "levels", "").chars);

    rd_node facts = rd_put_record(wad->levels, NULL);
    rd_put_text(facts, "name", marker->name, rd_length(marker->name), RD_CP437);
    rd_put_string(facts, "layout", self->layout->name);
    rd_put_number(facts, "thing_count", lines->thing_count);
    rd_put_number(facts, "line_count", lines->kept_line_count);
    rd_put_number(facts, "sector_count", self->sizes[SECTORS] / SECTOR_SIZE);
    rd_put_number(facts, "left", lines->left);
    rd_put_number(facts, "top", lines->top);
}

static bool measure_and_save(doom_wad *wad, const doom_lump *marker, const level *self) {
    plan lines = {.line = read_line,
                  .thing = read_thing,
                  .context = self,
                  .line_count = self->sizes[LINEDEFS] / self->layout->line_size,
                  .thing_count = self->sizes[THINGS] / self->layout->thing_size,
                  .is_y_up = true,
                  .map_scale = 1,
                  .least_scale = LEAST_SCALE};
    bool has_lines = plan_measure(&lines);
    if (lines.kept_line_count < lines.line_count) {
        rd_reader place = rd_at(&wad->lumps.table.data, self->lumps[LINEDEFS]->offset);
        rd_damage(&place, RD_CORRUPT,
                  "a level has lines with a vertex that does not exist: %u of %u",
                  lines.line_count - lines.kept_line_count, lines.line_count);
    }
    if (has_lines && !rd_wants_only_members(wad->job)) {
        save(wad, marker, self, &lines);
    }
    return has_lines;
}

bool doom_save_level(doom_wad *wad, uint32_t first) {
    level self = {0};
    gather_parts(&wad->lumps, first, &self);
    if (self.lumps[LEAFS] != NULL) {
        return false; /* the consoles' records are different */
    }
    void *mark = rd_allocate(wad->job, 1);
    for (size_t part = 0; part < RD_COUNT(self.bytes); part++) {
        if (self.sizes[part] > 0) {
            self.bytes[part] = doom_load_lump(&wad->lumps, self.lumps[part], self.sizes[part]);
        }
    }
    bool is_level = !wad->job->halted && measure_and_save(wad, &wad->lumps.at[first - 1], &self);
    rd_release(wad->job, mark);
    return is_level;
}
