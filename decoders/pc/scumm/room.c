/* A room: its palettes, its background, and a picture for each state of its objects. */
#include "scumm/resources.h"
#include "scumm/strips.h"
#include "shared/palette.h"
#include "shared/part.h"

/* From version 7 on, the headers of rooms and objects start with a version. */
enum { HEADER_SIZE = 6, VERSION_SIZE = 4 };
enum { OBJECT_PLACE_AT = 8, OLD_OBJECT_PLACE_AT = 3, OLD_OBJECT_HEIGHT_AT = 11 };
enum { OLD_ROW_MASK = 0x7F, OLD_HEIGHT_MASK = 0xF8 };
enum { BOMP_SIDES_AT = 2, BOMP_ROWS_AT = 10, DEFAULT_KEY = 255, EGA_FIRST_OFFSET_MIN = 4 };

typedef struct scene {
    scumm_room *room;
    rd_reader blocks;
    uint32_t version_size;
    uint8_t key;
    rd_node objects;
    unsigned object_count;
} scene;

typedef struct placement {
    uint32_t id;
    int32_t x, y;
    uint32_t width, height;
} placement;

static void save_palette(scumm_room *room, rd_reader in, unsigned number) {
    rd_palette palette;
    palette_read_colors(&in, &palette, (uint32_t)(rd_left(&in) / 3), 3);
    palette_save(in.job, &palette, rd_print("%s/palette-%u.pal", room->folder.chars, number).chars);
    if (number == 0) {
        room->palette = palette;
        room->has_palette = true;
    }
}

static void save_palettes(scumm_room *room, rd_reader blocks) {
    rd_reader in;
    if (scumm_find(blocks, room->dialect, "PA  ", &in)) {
        save_palette(room, rd_from(&in, sizeof(uint16_t)), 0);
    } else if (scumm_find(blocks, room->dialect, "CLUT", &in)) {
        save_palette(room, in, 0);
    } else if (scumm_find(blocks, room->dialect, "PALS", &in)) {
        rd_reader list = scumm_require(in, SCUMM_NEW, "WRAP");
        unsigned count = 0;
        for (scumm_block block; scumm_next(&list, SCUMM_NEW, &block);) {
            if (scumm_is(&block, "APAL")) {
                save_palette(room, block.body, count++);
            }
        }
    }
}

/* False if the picture is empty or too large. */
static bool open_canvas(scumm_canvas *canvas, const rd_reader *in) {
    uint64_t size = (uint64_t)canvas->width * canvas->height;
    if (size > SCUMM_CANVAS_MAX) {
        rd_fail(in, RD_LIMIT, "a picture of %ux%u is too large", canvas->width, canvas->height);
    }
    if (size > 0 && rd_ok(in) && rd_spend(in->job, size)) {
        canvas->pixels = rd_allocate(in->job, size);
    }
    return canvas->pixels != NULL;
}

typedef enum coding { STRIPS, OLD_STRIPS, EGA_STRIPS, ROWS } coding;

/* An old picture starts with its size, which in 16 colours has 16 bits. So the second word is
 * either the first strip's offset, or the small upper half of the size. */
static coding find_coding(const scene *self, rd_reader *in) {
    if (self->room->dialect.is_old) {
        rd_reader second = rd_at(in, sizeof(uint16_t));
        return rd_u16le(&second) >= EGA_FIRST_OFFSET_MIN ? EGA_STRIPS : OLD_STRIPS;
    }
    if (scumm_find(*in, SCUMM_NEW, "BOMP", in)) {
        return ROWS;
    }
    *in = scumm_require(*in, SCUMM_NEW, "SMAP");
    return STRIPS;
}

static void draw(scumm_canvas *canvas, const rd_reader *in, coding how) {
    if (how == STRIPS) {
        scumm_draw_strips(canvas, *in, CHUNK_HEAD_SIZE);
    } else if (how == OLD_STRIPS) {
        scumm_draw_strips(canvas, rd_from(in, sizeof(uint32_t)), sizeof(uint32_t));
    } else if (how == EGA_STRIPS) {
        scumm_draw_ega_strips(canvas, rd_from(in, sizeof(uint16_t)), sizeof(uint16_t));
    } else {
        scumm_draw_rows(canvas, rd_from(in, BOMP_ROWS_AT));
    }
}

static void save_image(const scene *self, const rd_reader *image, placement place,
                       const char *name) {
    rd_fault fault;
    rd_reader in = rd_attempt(image, &fault);
    const scumm_room *room = self->room;
    coding how = find_coding(self, &in);
    scumm_canvas canvas = {.width = place.width - place.width % SCUMM_STRIP_WIDTH,
                           .height = place.height};
    if (how == ROWS) {
        rd_seek(&in, BOMP_SIDES_AT);
        canvas.width = rd_u16le(&in);
        canvas.height = rd_u16le(&in);
    }
    bool is_open = open_canvas(&canvas, &in);
    if (is_open) {
        draw(&canvas, &in, how);
    }
    if (part_settle(&in, "room %u, %s", room->number, name) && is_open) {
        rd_palette palette = room->palette;
        if (how == ROWS || canvas.has_holes) {
            palette = palette_keyed(&palette, how == ROWS ? DEFAULT_KEY : self->key);
        }
        if (how != EGA_STRIPS && !room->has_palette) {
            rd_missing(in.job, "palette", "the colours of rooms that have none of their own");
        }
        rd_picture picture = {.width = canvas.width,
                              .height = canvas.height,
                              .palette = &palette,
                              .aspect = ASPECT_320X200};
        rd_save_picture(in.job, picture, canvas.pixels, "%s/%s.png", room->folder.chars, name);
    }
    rd_release(in.job, canvas.pixels);
}

static void list_object(scene *self, placement place) {
    rd_node facts = rd_put_record(self->objects, NULL);
    rd_put_number(facts, "id", place.id);
    rd_put_number(facts, "x", place.x);
    rd_put_number(facts, "y", place.y);
    rd_put_number(facts, "width", place.width);
    rd_put_number(facts, "height", place.height);
    self->object_count++;
}

static void save_state(const scene *self, const rd_reader *image, placement place, unsigned state) {
    save_image(self, image, place, rd_print("objects/%03u-%02u", self->object_count, state).chars);
}

static void save_object(scene *self, rd_reader in) {
    rd_reader header = scumm_require(in, SCUMM_NEW, "IMHD");
    rd_skip(&header, self->version_size);
    placement place = {.id = rd_u16le(&header)};
    rd_seek(&header, OBJECT_PLACE_AT);
    place.x = rd_s16le(&header);
    place.y = rd_s16le(&header);
    place.width = rd_u16le(&header);
    place.height = rd_u16le(&header);
    unsigned states = 0;
    for (scumm_block block; scumm_next(&in, SCUMM_NEW, &block);) {
        if (!scumm_is(&block, "IMHD")) {
            save_state(self, &block.body, place, ++states);
        }
    }
    list_object(self, place);
}

/* An old object's place and size are with its script, in strips and rows of 8 pixels. */
static placement find_old_object(const scene *self, rd_reader *image) {
    uint32_t id = rd_u16le(image);
    placement place = {.id = id};
    rd_reader in = self->blocks;
    in.fault = image->fault;
    for (scumm_block block; scumm_next(&in, SCUMM_OLD, &block);) {
        if (scumm_is(&block, "OC  ") && rd_u16le(&block.body) == id) {
            rd_seek(&block.body, OLD_OBJECT_PLACE_AT);
            place.x = rd_u8(&block.body) * SCUMM_STRIP_WIDTH;
            place.y = (rd_u8(&block.body) & OLD_ROW_MASK) * SCUMM_STRIP_WIDTH;
            place.width = (uint32_t)rd_u8(&block.body) * SCUMM_STRIP_WIDTH;
            rd_seek(&block.body, OLD_OBJECT_HEIGHT_AT);
            place.height = rd_u8(&block.body) & OLD_HEIGHT_MASK;
            return place;
        }
    }
    rd_fail(&in, RD_CORRUPT, "object %u has no OC block to give its size", id);
    return place;
}

static void save_old_object(scene *self, rd_reader in) {
    placement place = find_old_object(self, &in);
    if (rd_more(&in)) {
        rd_reader image = rd_take(&in, rd_left(&in));
        save_state(self, &image, place, 1);
    }
    list_object(self, place);
}

static placement read_header(scene *self) {
    scumm_dialect dialect = self->room->dialect;
    rd_reader in = scumm_require(self->blocks, dialect, dialect.is_old ? "HD  " : "RMHD");
    if (rd_size(&in) > VERSION_SIZE + HEADER_SIZE) {
        rd_fail(&in, RD_UNSUPPORTED, "rooms of SCUMM version 8 are not supported");
    }
    self->version_size = rd_size(&in) > HEADER_SIZE ? VERSION_SIZE : 0;
    rd_skip(&in, self->version_size);
    placement place = {.width = rd_u16le(&in)};
    place.height = rd_u16le(&in);
    self->key = scumm_find(self->blocks, dialect, "TRNS", &in) ? rd_u8(&in) : DEFAULT_KEY;
    return place;
}

static rd_reader find_background(const scene *self) {
    if (self->room->dialect.is_old) {
        return scumm_require(self->blocks, SCUMM_OLD, "BM  ");
    }
    return scumm_require(scumm_require(self->blocks, SCUMM_NEW, "RMIM"), SCUMM_NEW, "IM00");
}

void scumm_save_room(scumm_room *room, rd_reader in) {
    scene self = {.room = room, .blocks = in};
    placement whole = read_header(&self);
    save_palettes(room, in);
    rd_reader background = find_background(&self);
    if (!rd_ok(&in)) {
        return;
    }
    if (rd_more(&background)) {
        save_image(&self, &background, whole, "background");
    }
    rd_node facts = rd_facts(in.job);
    rd_put_number(facts, "width", whole.width);
    rd_put_number(facts, "height", whole.height);
    self.objects = rd_put_list(facts, "objects");
    for (scumm_block block; scumm_next(&in, room->dialect, &block);) {
        rd_fault fault;
        rd_reader object = rd_attempt(&block.body, &fault);
        if (scumm_is(&block, "OBIM")) {
            save_object(&self, object);
        } else if (scumm_is(&block, "OI  ")) {
            save_old_object(&self, object);
        }
        part_settle(&object, "room %u, an object", room->number);
    }
    rd_save_facts(facts, "%s/room.json", room->folder.chars);
}
