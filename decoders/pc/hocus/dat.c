/* HOCUS.DAT: every file of the game, end to end, without a header or names. */
#include "hocus/levels.h"
#include "hocus/sprites.h"
#include "shared/padding.h"
#include "shared/palette.h"
#include "shared/planes.h"

#define FIRST_GLYPHS "\x07\x07\x07\x07\x07\x00\x07\x00\x33\x33\x33\x00\x00\x00\x00\x00"

enum {
    BETA_SCREEN_AT = 1676, /* the beta has one more member before its first screen */
    IMAGE_HEADER_SIZE = 4,
    IMAGE_PLANES = 4,
    IMAGE_PIXELS_MAX = RD_BORROW_MAX /* two screens */
};

static rd_grade probe(const rd_glimpse *file) {
    bool has_screen = rd_head_has(file, HOCUS_FONT_SIZE, RD_LITERAL(HOCUS_PCX_SIGNATURE)) ||
                      rd_head_has(file, BETA_SCREEN_AT, RD_LITERAL(HOCUS_PCX_SIGNATURE));
    return has_screen && rd_head_has(file, 0, RD_LITERAL(FIRST_GLYPHS)) ? RD_BY_MAGIC : RD_NO;
}

/* A table of another version cuts the file in the wrong places, and only its sum shows that. */
static bool table_fits_file(const hocus_table *table) {
    uint64_t listed = table->starts[table->count];
    uint64_t size = rd_size(&table->file);
    if (listed <= size && listed >= unpadded_size(&table->file)) {
        return true;
    }
    rd_reader end = rd_at(&table->file, rd_min(listed, size));
    rd_damage(&end, listed > size ? RD_TRUNCATED : RD_CORRUPT,
              "it has %llu bytes and HOCUS.EXE lists %llu: one of them is damaged, or they are of "
              "different versions",
              (unsigned long long)size, (unsigned long long)listed);
    return false;
}

static const char *extension_of(rd_reader member) {
    if (rd_accept(&member, RD_LITERAL(HOCUS_PCX_SIGNATURE))) {
        return "pcx";
    }
    if (rd_accept(&member, RD_LITERAL("MThd"))) {
        return "mid";
    }
    return rd_accept(&member, RD_LITERAL("Creative Voice File\x1A")) ? "voc" : "bin";
}

static void save_members(rd_job *job, const hocus_table *table) {
    uint64_t size = rd_size(&table->file);
    for (unsigned number = 0; number < table->count && table->starts[number + 1] <= size;
         number++) {
        rd_reader in = hocus_member(table, number);
        rd_begin_member(job, "members/%03u.%s", number, extension_of(in));
        rd_copy(&in, rd_size(&in));
        rd_end_if_ok(&in);
    }
}

/* Nothing marks a planar image but a header that accounts for the member's size. */
static void save_if_image(rd_job *job, const hocus_game *game, unsigned number) {
    rd_reader in = hocus_member(game->table, number);
    if (rd_size(&in) <= IMAGE_HEADER_SIZE) {
        return;
    }
    rd_picture shape = {.palette = &game->palette, .aspect = ASPECT_320X200};
    shape.width = IMAGE_PLANES * (uint32_t)rd_u16le(&in);
    shape.height = rd_u16le(&in);
    uint64_t size = (uint64_t)shape.width * shape.height;
    if (size != rd_left(&in)) {
        return;
    }
    if (size > IMAGE_PIXELS_MAX) {
        rd_damage(&in, RD_LIMIT, "image %u has more than %d pixels", number, IMAGE_PIXELS_MAX);
        return;
    }
    uint8_t *pixels = rd_allocate(job, size);
    const uint8_t *planes = rd_borrow(&in, (size_t)size);
    if (planes != NULL) {
        size_t plane_size = (size_t)size / IMAGE_PLANES;
        merge_byte_planes(pixels, planes, plane_size, plane_size);
        rd_save_picture(job, shape, pixels, "images/%03u.png", number);
    }
    rd_release(job, pixels);
}

static void save_game(rd_job *job, const hocus_game *game, rd_node info) {
    palette_save_swatch(job, &game->palette, 1, "palette.png");
    for (unsigned number = 0; number < game->sprites; number++) {
        save_if_image(job, game, number);
    }
    hocus_save_sprites(job, game, rd_put_list(info, "sprites"));
    hocus_save_levels(job, game, rd_put_list(info, "levels"));
}

static void decode(rd_job *job) {
    hocus_table table;
    if (!hocus_load_table(job, &table)) {
        return;
    }
    rd_node info = rd_facts(job);
    rd_put_number(info, "table_offset", (int64_t)table.offset);
    rd_put_number(info, "member_count", table.count);
    save_members(job, &table);
    hocus_game game;
    if (table_fits_file(&table) && hocus_find_game(&table, &game)) {
        save_game(job, &game, info);
    }
    rd_save_facts(info, "info.json");
}

/* The largest sheet of sprites outweighs all else, and nothing is held beside it. */
RD_FORMAT(hocus_dat_format, .id = "hocus-dat", .flags = RD_HAS_MEMBERS,
          .description = "Hocus Pocus game data (HOCUS.DAT, with HOCUS.EXE beside it)",
          .recognition = "the game's font, followed by a PCX header",
          .artifacts =
              "members/NNN.ext, palette.png, palette.gpl, images/NNN.png, sprites/NNN.png, "
              "levels/eNlN.tmj and .png, levels/tilesNN.png, info.json",
          .memory = HOCUS_SPRITE_SHEET_MAX, .probe = probe, .decode = decode);
