#include "shared/vga_font.h"
#include "support/cmocka_all.h"

TEST(the_table_is_in_the_order_of_code_page_437) {
    enum { FULL_BLOCK = 0xDB, RIGHT_HALF = 0xDE, HARD_SPACE = 0xFF };
    for (size_t y = 0; y < VGA_GLYPH_HEIGHT; y++) {
        assert_int_equal(vga_glyph(' ')[y], 0x00);
        assert_int_equal(vga_glyph(FULL_BLOCK)[y], 0xFF);
        assert_int_equal(vga_glyph(RIGHT_HALF)[y], 0x0F);
        assert_int_equal(vga_glyph(HARD_SPACE)[y], 0x00);
    }
}

TEST(a_glyph_is_painted_from_its_highest_bit_and_within_its_rows) {
    char pixels[] = "????????|????????|";
    vga_paint_glyph((uint8_t *)pixels, 9, (const uint8_t[]){0xC0, 0x05}, 2, '#', '.');
    assert_string_equal(pixels, "##......|.....#.#|");
}
