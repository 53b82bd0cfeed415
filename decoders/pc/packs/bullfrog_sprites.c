/* Bullfrog's sprites: X.TAB gives their places and sizes, and X.DAT holds them in one of three
 * codings, which neither file names. */
#include "shared/names.h"
#include "shared/padding.h"
#include "shared/palette_option.h"
#include "shared/planes.h"

enum { WIDTH_AT = 4, HEIGHT_AT = 5, ROW_SIZE = 6, FIRST_OFFSET_MAX = 2 };
enum { CLEAR = 255, SPRITE_END = 0x7F, SIDE_MAX = 256, CANVAS_SIZE = SIDE_MAX * SIDE_MAX };
enum { GROUP_WIDTH = 8, PLANES = 4, GROUP_SIZE = 1 + PLANES };

/* In the order that settles a tie. */
typedef enum coding { PLANAR, SIMPLE, RUNS, CODING_COUNT } coding;
static const char coding_names[CODING_COUNT][8] = {"planar", "simple", "runs"};

typedef struct sprite {
    uint32_t number, offset, width, height;
} sprite;

/* A sprite's bytes reach to the next one's, so a walk reads one row ahead. */
typedef struct walk {
    rd_reader table, data;
    sprite current, next;
} walk;

/* ---- The table ------------------------------------------------------------------------------ */

static sprite parse_row(const uint8_t *row, uint32_t number) {
    return (sprite){number, rd_le32(row), row[WIDTH_AT], row[HEIGHT_AT]};
}

static bool is_present(sprite entry) {
    const uint32_t padding = DOS_END_OF_FILE * UINT32_C(0x01010101);
    return entry.width != 0 && entry.height != 0 && entry.offset != padding;
}

static rd_grade probe(const rd_glimpse *file) {
    if (!rd_head_has(file, 0, RD_LITERAL("\0\0\0\0\0\0")) || !name_ends_with(file->name, ".TAB")) {
        return RD_NO;
    }
    sprite last = {0};
    for (size_t at = ROW_SIZE; at + ROW_SIZE <= file->head_size; at += ROW_SIZE) {
        sprite entry = parse_row(file->head + at, 0);
        if (!is_present(entry)) {
            continue;
        }
        if (is_present(last) ? entry.offset <= last.offset : entry.offset > FIRST_OFFSET_MAX) {
            return RD_NO;
        }
        last = entry;
    }
    return is_present(last) ? RD_BY_STRUCTURE : RD_NO;
}

static sprite read_present_row(rd_reader *table) {
    uint8_t row[ROW_SIZE];
    while (rd_left(table) >= ROW_SIZE && rd_bytes(table, row, sizeof row)) {
        sprite entry = parse_row(row, (uint32_t)(rd_tell(table) / ROW_SIZE - 1));
        if (is_present(entry)) {
            return entry;
        }
    }
    return (sprite){0};
}

/* Moves to the next sprite and lends those of its bytes that exist. */
static bool walk_on(walk *self, rd_span *bytes) {
    self->current = self->next;
    self->next = read_present_row(&self->table);
    uint64_t size = rd_size(&self->data);
    uint64_t end = is_present(self->next) ? rd_min(self->next.offset, size) : size;
    rd_seek(&self->data, rd_min(self->current.offset, end));
    bytes->size = (size_t)rd_min(end - rd_tell(&self->data), RD_BORROW_MAX);
    bytes->data = is_present(self->current) ? rd_borrow(&self->data, bytes->size) : NULL;
    return bytes->data != NULL;
}

/* ---- The codings: each draws a row and gives the bytes that it used, or 0 if they make none ---
 */

/* Eight pixels are a mask of the clear ones and four planes. */
static size_t draw_planar_row(rd_span bytes, uint8_t *row, size_t width) {
    size_t groups = (size_t)rd_groups(width, GROUP_WIDTH);
    if (groups * GROUP_SIZE > bytes.size) {
        return 0;
    }
    for (size_t i = 0; i < groups; i++, row += GROUP_WIDTH) {
        const uint8_t *group = bytes.data + i * GROUP_SIZE;
        merge_bit_planes(row, group + 1, 1, PLANES, 1);
        for (unsigned x = 0; x < GROUP_WIDTH; x++) {
            row[x] = group[0] << x & 0x80 ? CLEAR : row[x];
        }
    }
    return groups * GROUP_SIZE;
}

typedef struct command {
    enum { COPY, SKIP, FILL } kind;
    size_t count; /* of pixels */
    size_t size;  /* in bytes, of which a fill's colour is the last */
} command;

static command parse_simple(uint8_t code) {
    return code < 0x80 ? (command){COPY, code, 1U + code} : (command){SKIP, 256U - code, 1};
}

static command parse_run(const uint8_t *at, size_t left) {
    enum { SHORT_FILL = 0x40, GAP = 0x80, LONGER_FILL = 0xC0, COUNTED_FILL = 0xFF };
    enum { LEAST_SHORT_FILL = 4, LEAST_LONGER_FILL = 68, COUNT_MASK = 0x3F };
    size_t count = *at & COUNT_MASK;
    if (*at == COUNTED_FILL) {
        return (command){FILL, left > 1 ? at[1] : 0, 3};
    }
    switch (*at & ~COUNT_MASK) {
    case SHORT_FILL:
        return (command){FILL, LEAST_SHORT_FILL + count, 2};
    case LONGER_FILL:
        return (command){FILL, LEAST_LONGER_FILL + count, 2};
    case GAP:
        return (command){SKIP, count, 1};
    default:
        return (command){COPY, count, 1 + count};
    }
}

/* A zero ends the row, and leaves its rest clear. */
static size_t draw_command_row(coding kind, rd_span bytes, uint8_t *row, size_t width) {
    for (size_t used = 0; used < bytes.size;) {
        const uint8_t *at = bytes.data + used;
        if (*at == 0) {
            memset(row, CLEAR, width);
            return used + 1;
        }
        command next = kind == SIMPLE ? parse_simple(*at) : parse_run(at, bytes.size - used);
        if (next.count > width || next.size > bytes.size - used) {
            break;
        }
        if (next.kind == COPY) {
            memcpy(row, at + 1, next.count);
        } else {
            memset(row, next.kind == FILL ? at[next.size - 1] : CLEAR, next.count);
        }
        used += next.size;
        row += next.count;
        width -= next.count;
    }
    return 0;
}

/* Leaves in `bytes` what is left over. A planar row may draw on into the start of the next. */
static bool draw_sprite(coding kind, rd_span *bytes, sprite entry, uint8_t *pixels) {
    for (size_t y = 0; y < entry.height; y++) {
        uint8_t *row = pixels + y * entry.width;
        size_t used = kind == PLANAR ? draw_planar_row(*bytes, row, entry.width)
                                     : draw_command_row(kind, *bytes, row, entry.width);
        if (used == 0) {
            return false;
        }
        *bytes = (rd_span){bytes->data + used, bytes->size - used};
    }
    return true;
}

/* ---- The files ------------------------------------------------------------------------------ */

static bool is_used_up(rd_span rest, bool is_last) {
    size_t mark = rest.size > 0 && rest.data[0] == SPRITE_END;
    return rest.size == mark || (is_last && is_all_padding(rest.data + mark, rest.size - mark));
}

/* The one under which most sprites end just where the next begins; CODING_COUNT if none does. */
static coding choose_coding(walk sprites, uint8_t *pixels) {
    uint32_t fits[CODING_COUNT + 1] = {0};
    for (rd_span bytes; walk_on(&sprites, &bytes);) {
        for (coding kind = PLANAR; kind < CODING_COUNT; kind++) {
            rd_span rest = bytes;
            fits[kind] += draw_sprite(kind, &rest, sprites.current, pixels) &&
                          is_used_up(rest, !is_present(sprites.next));
        }
    }
    coding best = CODING_COUNT;
    for (coding kind = PLANAR; kind < CODING_COUNT; kind++) {
        best = fits[kind] > fits[best] ? kind : best;
    }
    return best;
}

static bool has_any_beside(rd_job *job, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rd_reader found;
        if (rd_find(job, &found,
                    (rd_search){.name = names[i], .flags = RD_BESIDE | RD_AS_STORED})) {
            return true;
        }
    }
    return false;
}

/* Theme Hospital numbers the files of a screen: BID02V's sprites have the colours of BID01V. */
static rd_palette find_palette(rd_job *job) {
    enum { NUMBER_LENGTH = sizeof "01V" - 1 };
    const char *name = rd_name(job);
    int stem = rd_stem_length(name);
    rd_text namesake = name_with_extension(job, "PAL");
    rd_text screens =
        rd_print("%.*s01V.PAL", stem > NUMBER_LENGTH ? stem - NUMBER_LENGTH : 0, name);
    const char *const names[] = {namesake.chars, screens.chars, "MPALETTE.DAT", "HPAL01.DAT"};
    rd_palette palette;
    if (!palette_from_option(job, &palette) &&
        palette_from_companions(job, &palette, names, RD_COUNT(names)) &&
        !has_any_beside(job, names, RD_COUNT(names))) {
        rd_missing(job, namesake.chars, "its own colours: those of another folder stand in");
    }
    return palette_keyed(&palette, CLEAR);
}

/* Theme Hospital's demo keeps the rows of the sprites that it lacks, and one zero for each. The
 * empty rows that follow may have a byte each too. */
static bool is_stub(const walk *self, rd_span stored) {
    size_t rows = is_present(self->next) ? self->next.number - self->current.number : 1;
    return stored.size > 0 && stored.size <= rows && stored.data[0] == 0;
}

static void save_sprites(walk sprites, coding kind, uint8_t *pixels) {
    rd_job *job = sprites.table.job;
    rd_palette palette = find_palette(job);
    uint32_t written = 0;
    for (rd_span stored; walk_on(&sprites, &stored);) {
        sprite entry = sprites.current;
        rd_span rest = stored;
        if (draw_sprite(kind, &rest, entry, pixels)) {
            rd_picture picture = {
                .width = entry.width, .height = entry.height, .palette = &palette};
            rd_save_picture(job, picture, pixels, "sprites/%04u.png", entry.number);
            written++;
        } else if (!is_stub(&sprites, stored)) {
            rd_reader row = rd_at(&sprites.table, (uint64_t)entry.number * ROW_SIZE);
            rd_damage(&row, RD_CORRUPT, "sprite %u is damaged or cut short at offset %u of %s",
                      entry.number, entry.offset, sprites.data.source->name);
        }
    }
    if (!only_padding_left(&sprites.table)) {
        rd_damage(&sprites.table, RD_TRUNCATED, "the table ends inside a row");
    }
    rd_node info = rd_facts(job);
    rd_put_number(info, "sprite_count", written);
    rd_put_string(info, "coding", coding_names[kind]);
    rd_save_facts(info, "info.json");
}

static void decode(rd_job *job) {
    walk sprites = {.table = rd_input(job)};
    rd_text partner = name_with_extension(job, "DAT");
    if (!rd_find(job, &sprites.data, (rd_search){.name = partner.chars, .flags = RD_BESIDE})) {
        rd_fail(&sprites.table, RD_MISSING_COMPANION,
                "its pixels are in %s, which is not beside it", partner.chars);
        return;
    }
    uint8_t *pixels = rd_allocate(job, CANVAS_SIZE);
    if (pixels == NULL || !rd_report(&sprites.data)) {
        return;
    }
    sprites.next = read_present_row(&sprites.table);
    coding kind = choose_coding(sprites, pixels);
    if (kind == CODING_COUNT) {
        rd_fail(&sprites.table, RD_CORRUPT, "no sprite in %s fits this table", partner.chars);
        return;
    }
    save_sprites(sprites, kind, pixels);
}

RD_FORMAT(packs_bullfrog_sprites_format, .id = "bullfrog-sprites",
          .description = "Bullfrog sprites (Theme Hospital, Syndicate)",
          .recognition = "the name *.TAB, an empty first row, and offsets that rise from the start",
          .artifacts = "sprites/NNNN.png, from the DAT file of the same name; info.json",
          RD_OPTIONS(palette_options), .memory = CANVAS_SIZE, .probe = probe, .decode = decode);
