#include "shared/vga_font.h"
#include "support/kit.h"

enum { COLUMNS = 60, ROWS = 25, HEADER_SIZE = 512, FIRST_RUN = HEADER_SIZE + 2 + 51 };
enum { SOLID = 21, TRANSPORTER = 30, LINE = 31, OBJECT = 36, PUSHER = 40, RED_TEXT = 50 };

static void put_pascal(buffer *out, const char *text, size_t room) {
    put_u8(out, strlen(text));
    put_text_field(out, text, room, '?');
}

static void put_run(buffer *out, unsigned count, unsigned element, unsigned color) {
    put_le24(out, count % 256 | element << 8 | color << 16);
}

static void put_actor(buffer *out, unsigned x, int step_x, int step_y, const char *program) {
    size_t start = out->size;
    put_le16(out, x | 1 << 8);
    put_le16(out, (uint16_t)step_x);
    put_le16(out, (uint16_t)step_y);
    put_le16(out, 3);
    put_u8(out, '&');
    put_until(out, 0, start + 23);
    put_le16(out, *program != '\0' ? strlen(program) : UINT16_MAX);
    put_until(out, 0, start + 33);
    put_text(out, program);
}

/* Its top row shows each kind of tile. */
static buffer board(const char *title) {
    buffer out = {0};
    put_pascal(&out, title, 50);
    put_run(&out, 2, OBJECT, 0x1E);
    put_run(&out, 2, PUSHER, 0x0C);
    put_run(&out, 1, TRANSPORTER, 0x0B);
    put_run(&out, 1, RED_TEXT, 'A');
    put_run(&out, 1, RED_TEXT + 3, 'B');
    put_run(&out, COLUMNS - 7, LINE, 0x09);
    for (unsigned i = 0; i < 5; i++) {
        put_run(&out, 256, 0, 0x70);
    }
    put_run(&out, 100, SOLID, 0x02);
    put_run(&out, COLUMNS, LINE, 0x06);
    put_text_field(&out, "\xFF\x01\x01", 86, 0);
    put_le16(&out, 4);
    put_actor(&out, 1, 0, 0, "@owl\r#end\r");
    put_actor(&out, 1, 0, 0, "");
    put_actor(&out, 0, 0, 0, "");
    put_actor(&out, 3, 1, 0, "");
    put_actor(&out, 5, 0, -1, "");
    return joined(with_le16(filled(0, 2), 0, (uint16_t)out.size), out);
}

static buffer world(void) {
    buffer out = BYTES("\xFF\xFF\x01");
    put_until(&out, 0, 29);
    put_pascal(&out, "HILLS", 20);
    put_until(&out, 0, HEADER_SIZE);
    return joined(joined(out, board("Title")), board("Meadow"));
}

static void expect_cell(const artifact *picture, unsigned x, uint8_t character, unsigned color) {
    uint8_t pixels[VGA_GLYPH_WIDTH * VGA_GLYPH_HEIGHT];
    vga_paint_glyph(pixels, VGA_GLYPH_WIDTH, vga_glyph(character), VGA_GLYPH_HEIGHT, color % 16,
                    (uint8_t)(color / 16));
    expect_region(picture, x * VGA_GLYPH_WIDTH, 0, VGA_GLYPH_WIDTH, VGA_GLYPH_HEIGHT, pixels);
}

TEST(boards_are_drawn_as_the_game_does) {
    const harness_result *result = decode_named("HILLS.SAV", world());
    expect_ok(result, "zzt-world");
    const artifact *picture = expect_picture(result, "boards/001.png", 480, 400, NULL);
    expect_cell(picture, 0, '&', 0x1E);
    expect_cell(picture, 2, 0x10, 0x0C);
    expect_cell(picture, 4, '^', 0x0B);
    expect_cell(picture, 5, 'A', 0x4F);
    expect_cell(picture, 6, 'B', 0x0F);
    expect_cell(picture, 7, 200, 0x09);
    expect_cell(picture, 59, 202, 0x09);
    expect_facts(result, "info.json", "{'name': 'HILLS', 'board_count': 2}");
    expect_facts(result, "boards/001.json",
                 "{'title': 'Meadow', 'dark': true, 'north': 1, "
                 "'programs': [{'x': 1, 'y': 1, 'text': '@owl\\n#end\\n'}]}");
}

TEST(a_damaged_board_costs_only_itself) {
    const harness_result *result = decode_named("A.ZZT", with_byte(world(), FIRST_RUN, 3));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "run of tiles");
    expect_no_artifact(result, "boards/000.png");
    expect_artifact(result, "boards/001.png");
}

TEST(without_the_name_the_first_board_must_be_whole) {
    expect_unknown(decode_named("A.BIN", with_byte(world(), FIRST_RUN, 3)));
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.ZZT", .bytes = world(), .no_render = true});
}

CORPUS(world) {
    add_file(out, "zzt-world", "HILLS.ZZT", world());
    add_seed(out, "zzt-world", "seeds/HILLS.SAV", NULL, world());
    add_seed(out, "zzt-world", "seeds/RUN.ZZT", NULL, with_byte(world(), FIRST_RUN, 3));
    add_seed(out, "zzt-world", "seeds/CUT.ZZT", NULL, cut_by(world(), 9));
    add_seed(out, "zzt-world", "seeds/SHORT.ZZT", NULL, with_le16(world(), HEADER_SIZE, 220));
    add_seed(out, "zzt-world", "seeds/SUPER.SZT", NULL, with_byte(world(), 0, 0xFE));
}
