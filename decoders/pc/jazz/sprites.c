/* jazz-sprites: SPRITES.nnn, MAINCHAR.000 and BONUS.000. Nothing in a file names its layout, so
 * each is tried in a dry run. */
#include "jazz/album.h"
#include "jazz/colors.h"
#include "shared/palette_option.h"

enum { EMPTY_SLOT = 0xFFFF, UNMASKED = 0xFFFF, BONUS_KEY = 0 };

typedef struct sprite_set {
    jazz_album album;
    uint32_t slot_count;
    uint8_t x_offsets[JAZZ_SLOTS_MAX]; /* in groups */
    uint8_t y_offsets[JAZZ_SLOTS_MAX];
} sprite_set;

/* A masked sprite has a blank row below it, and an index of its rows that only the game needs. */
static void read_sprite(rd_reader *in, jazz_album *album, uint32_t slot) {
    rd_reader record = *in;
    jazz_shape shape = {.columns = rd_u16le(in)};
    if (shape.columns == EMPTY_SLOT) {
        return;
    }
    shape.rows = rd_u16le(in);
    uint32_t area = rd_u16le(in);
    uint32_t index_size = rd_u16le(in);
    shape.shown_groups = rd_u16le(in);
    bool is_masked = index_size != 0;
    shape.coding = is_masked ? JAZZ_MASKED : JAZZ_PLANAR;
    shape.spare_rows = is_masked;
    if (is_masked ? index_size != 2 * (shape.rows + 1) : shape.shown_groups != UNMASKED) {
        rd_fail(&record, RD_CORRUPT, "the header of sprite %u is neither plain nor masked", slot);
    }
    jazz_check_area(&record, shape, area);
    rd_skip(in, index_size);
    jazz_add_picture(in, album, shape, "sprites", slot);
}

static void read_sprites(rd_reader *in, sprite_set *set) {
    for (uint32_t slot = 0; slot < set->slot_count && rd_ok(in); slot++) {
        read_sprite(in, &set->album, slot);
    }
}

static void read_world(rd_reader *in, sprite_set *set) {
    set->slot_count = jazz_read_slot_count(in);
    rd_bytes(in, set->x_offsets, set->slot_count);
    rd_bytes(in, set->y_offsets, set->slot_count);
    read_sprites(in, set);
}

static void read_main(rd_reader *in, sprite_set *set) {
    set->slot_count = jazz_read_slot_count(in);
    read_sprites(in, set);
}

static void read_bonus_sprite(rd_reader *in, jazz_album *album, uint32_t slot) {
    rd_reader record = *in;
    jazz_shape shape = {.columns = rd_u16le(in)};
    shape.rows = rd_u16le(in);
    shape.shown_groups = rd_u16le(in);
    shape.coding = shape.shown_groups == UNMASKED ? JAZZ_PLAIN : JAZZ_MASKED;
    jazz_check_area(&record, shape, rd_u16le(in));
    jazz_add_picture(in, album, shape, "sprites", slot);
}

static void read_bonus(rd_reader *in, sprite_set *set) {
    uint32_t total = jazz_read_slot_count(in);
    set->slot_count = jazz_read_slot_count(in);
    if (set->slot_count > total) {
        rd_fail(in, RD_CORRUPT, "it claims %u sprites among %u pictures", set->slot_count, total);
    }
    for (uint32_t slot = 0; slot < total && rd_ok(in); slot++) {
        if (slot < set->slot_count) {
            read_bonus_sprite(in, &set->album, slot);
        } else {
            jazz_add_glyph(in, &set->album, JAZZ_GROUP, slot - set->slot_count);
        }
    }
}

typedef struct layout {
    const char *id;
    const char *usual_name;
    void (*read)(rd_reader *in, sprite_set *set);
    void (*find_palette)(rd_job *job, rd_palette *palette);
    uint8_t key;
    bool has_offsets;
} layout;

static const layout layouts[] = {
    {"world", "SPRITES.###", read_world, jazz_find_level_palette, JAZZ_SPRITE_KEY, true},
    {"main", "MAINCHAR.###", read_main, jazz_find_level_palette, JAZZ_SPRITE_KEY, false},
    {"bonus", "BONUS.###", read_bonus, jazz_find_bonus_palette, BONUS_KEY, false},
};

typedef struct trial {
    const layout *layout;
    uint32_t score;
    bool convinces;
} trial;

/* Holding to the end of the file counts most, then the pictures before the damage, then the name.
 */
static trial try_layout(rd_job *job, const layout *candidate) {
    rd_fault fault;
    rd_reader input = rd_input(job);
    rd_reader in = rd_attempt(&input, &fault);
    sprite_set set = {0};
    candidate->read(&in, &set);
    jazz_check_last_slot(&in);
    bool has_usual_name = rd_name_matches(rd_name(job), candidate->usual_name);
    return (trial){.layout = candidate,
                   .score = rd_ok(&in) ? UINT32_MAX : 2 * set.album.picture_count + has_usual_name,
                   .convinces = jazz_album_convinces(&set.album, &in, has_usual_name)};
}

static trial choose_layout(rd_job *job) {
    trial best = try_layout(job, &layouts[0]);
    for (size_t i = 1; i < RD_COUNT(layouts); i++) {
        trial next = try_layout(job, &layouts[i]);
        best = next.score > best.score ? next : best;
    }
    return best;
}

static rd_grade probe(const rd_glimpse *file) {
    return jazz_head_has_slot_count(file) ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    return choose_layout(job).convinces;
}

static void put_offsets(rd_node info, const sprite_set *set) {
    rd_node table = rd_put_record(info, "offsets");
    for (uint32_t slot = 0; slot < set->slot_count; slot++) {
        if (set->x_offsets[slot] != 0 || set->y_offsets[slot] != 0) {
            rd_node offset = rd_put_list(table, rd_print("%u", slot).chars);
            rd_put_number(offset, NULL, set->x_offsets[slot] * JAZZ_GROUP);
            rd_put_number(offset, NULL, set->y_offsets[slot]);
        }
    }
}

static void decode(rd_job *job) {
    const layout *chosen = choose_layout(job).layout;
    rd_palette palette;
    chosen->find_palette(job, &palette);
    palette = palette_keyed(&palette, chosen->key);

    rd_reader in = rd_input(job);
    sprite_set set = {.album = {.palette = &palette, .key = chosen->key}};
    chosen->read(&in, &set);
    jazz_check_last_slot(&in);
    if (!rd_ok(&in) && set.album.picture_count == 0) {
        return;
    }
    rd_node info = rd_facts(job);
    rd_put_string(info, "layout", chosen->id);
    rd_put_number(info, "slot_count", set.slot_count);
    if (chosen->has_offsets) {
        put_offsets(info, &set);
    }
    rd_save_facts(info, "info.json");
}

RD_FORMAT(jazz_sprites_format, .id = "jazz-sprites",
          .description = "Jazz Jackrabbit sprites (SPRITES.nnn, MAINCHAR.000, BONUS.000)",
          .recognition = "records in one of three layouts, whose sizes agree and end the file",
          .artifacts = "sprites/NNN.png, info.json; glyphs/NNN.png from BONUS.000",
          RD_OPTIONS(palette_options), .memory = JAZZ_ALBUM_MEMORY, .probe = probe,
          .confirm = confirm, .decode = decode);
