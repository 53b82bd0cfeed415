/* jazz-font: the packed fonts of menus and cutscenes (.0FN), and the planar one of the levels
 * (FONTS.000). */
#include "jazz/album.h"
#include "jazz/colors.h"
#include "jazz/scene.h"
#include "shared/padding.h"
#include "shared/palette_option.h"

enum { PACKED_KEY = 0, TEXT_CODES = 128 };

typedef struct font {
    jazz_album album;
    uint32_t slot_count;
    uint8_t space_width, line_height;
} font;

/* The slots run to the end of the file, where an empty one looks like padding. The rest counts as
 * slots only if it is whole ones, and no more than text has codes for. */
static bool is_past_last_slot(const rd_reader *in, uint64_t content_end, uint32_t slot) {
    if (rd_tell(in) < content_end) {
        return false;
    }
    rd_reader ahead = *in;
    uint64_t left = rd_left(in);
    return left % 2 != 0 || slot + left / 2 > TEXT_CODES || !rd_accept(&ahead, RD_LITERAL("\0\0"));
}

static void read_packed(rd_reader *in, font *self) {
    self->space_width = rd_u8(in);
    self->line_height = rd_u8(in);
    uint64_t content_end = unpadded_size(in);
    for (; rd_ok(in) && !is_past_last_slot(in, content_end, self->slot_count); self->slot_count++) {
        if (self->slot_count == JAZZ_SLOTS_MAX) {
            jazz_check_last_slot(in);
            return;
        }
        size_t length = rd_u16le(in);
        if (length > 0) {
            self->album.picture_count +=
                jazz_read_still(in, length, self->album.palette, "glyphs", self->slot_count);
        }
    }
    if (self->album.picture_count == 0) {
        rd_fail(in, RD_TRUNCATED, "the file ends before its first glyph");
    }
}

static void read_planar(rd_reader *in, font *self) {
    self->slot_count = jazz_read_slot_count(in);
    for (uint32_t slot = 0; slot < self->slot_count && rd_ok(in); slot++) {
        jazz_add_glyph(in, &self->album, 1, slot);
    }
    jazz_check_last_slot(in);
}

/* A packed font takes its colours from whichever screen shows it. The game's palettes are ramps of
 * 16 shades from light to dark, so grey ramps keep the glyphs' shading. */
static void make_ramps(rd_palette *palette) {
    enum { SHADES = 16, LIGHTEST = 225 };
    palette->count = PALETTE_COLORS;
    for (size_t i = 0; i < PALETTE_COLORS; i++) {
        uint8_t level = (uint8_t)(LIGHTEST - i % SHADES * LIGHTEST / (SHADES - 1));
        palette->colors[i] = (rd_color){level, level, level, i == PACKED_KEY ? 0 : UINT8_MAX};
    }
}

static rd_grade probe(const rd_glimpse *file) {
    if (jazz_head_has_scene_signature(file)) {
        return jazz_head_has_page_table(file) ? RD_NO : RD_BY_MAGIC;
    }
    return jazz_head_has_slot_count(file) ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_fault fault;
    rd_reader input = rd_input(job);
    rd_reader in = rd_attempt(&input, &fault);
    font self = {0};
    if (rd_accept(&in, RD_LITERAL(JAZZ_SCENE_SIGNATURE))) {
        read_packed(&in, &self);
        return self.album.picture_count > 0 || rd_name_matches(rd_name(job), "*.0FN");
    }
    read_planar(&in, &self);
    return jazz_album_convinces(&self.album, &in, rd_name_matches(rd_name(job), "FONTS.###"));
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_palette palette;
    font self = {.album.palette = &palette};
    bool is_packed = rd_accept(&in, RD_LITERAL(JAZZ_SCENE_SIGNATURE));
    if (is_packed) {
        make_ramps(&palette);
        read_packed(&in, &self);
    } else {
        jazz_find_level_palette(job, &palette);
        palette = palette_keyed(&palette, JAZZ_SPRITE_KEY);
        read_planar(&in, &self);
    }
    if (!rd_ok(&in) && self.album.picture_count == 0) {
        return;
    }
    rd_node info = rd_facts(job);
    rd_put_number(info, "slot_count", self.slot_count);
    if (is_packed) {
        rd_put_number(info, "space_width", self.space_width);
        rd_put_number(info, "line_height", self.line_height);
    }
    rd_save_facts(info, "info.json");
}

RD_FORMAT(
    jazz_font_format, .id = "jazz-font", .description = "Jazz Jackrabbit font (.0FN, FONTS.000)",
    .recognition = "\"Digital Dimensions\" 1A and a glyph; or planar glyphs that end the file",
    .artifacts = "glyphs/NNN.png, info.json", RD_OPTIONS(palette_options),
    .memory = JAZZ_ALBUM_MEMORY, .probe = probe, .confirm = confirm, .decode = decode);
