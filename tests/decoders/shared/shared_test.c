/* The pieces that decoders share, driven by a format made for the purpose. */
#include "shared/bits.h"
#include "shared/grid.h"
#include "shared/palette.h"
#include "shared/planes.h"
#include "support/decode.h"

static uint32_t diagonal_cell(const void *context, uint32_t x, uint32_t y) {
    (void)context;
    return x + 1000 * y;
}

/* The file is tiles of 2x1 pixels. */
static void decode_tiles(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_palette palette;
    palette_grey(&palette);
    tile_sheet sheet = {.count = (uint32_t)rd_size(&in) / 2,
                        .pixels = rd_load(&in, rd_size(&in)),
                        .tile_width = 2,
                        .tile_height = 1,
                        .columns = 2,
                        .palette = &palette,
                        .blank = 9};
    sheet_save(job, &sheet, "tiles.png");
    rd_tileset tileset = sheet_tileset(&sheet, "tiles.png");
    rd_map map = {.width = 300,
                  .height = 2,
                  .tile_width = 2,
                  .tile_height = 1,
                  .tileset_count = 1,
                  .tilesets = &tileset};
    rd_begin_map(job, map, "map.tmj");
    map_write_layers(job, &map, &(map_layer){"numbers", true, diagonal_cell}, 1, NULL);
    rd_end(job);
}

static void decode_fields(rd_job *job) {
    rd_reader in = rd_input(job);
    bit_reader bits = {.in = &in};
    rd_node facts = rd_facts(job);
    rd_put_number(facts, "three", bits_read(&bits, 3));
    rd_put_number(facts, "byte", rd_u8(&in));
    rd_put_number(facts, "nine", bits_read(&bits, 9));
    rd_save_facts(facts, "info.json");
}

static RD_FORMAT(tiles_format, .id = "tiles", .memory = RD_KIB, .decode = decode_tiles);
static RD_FORMAT(fields_format, .id = "fields", .decode = decode_fields);
RD_PLUGIN(.name = "test", RD_FORMATS(&tiles_format, &fields_format));

TEST(a_sheet_fills_its_spare_cells_and_serves_as_a_tile_set) {
    uint8_t tiles[] = {1, 2, 3, 4, 5, 6};
    const harness_result *result =
        decode_with(&RD_ENTRY, (decode_case){.bytes = {.data = tiles, .size = sizeof tiles},
                                             .format = "tiles"});
    expect_ok(result, "tiles");
    expect_picture(result, "tiles.png", 4, 2, (const uint8_t[]){1, 2, 3, 4, 5, 6, 9, 9});
    expect_facts(result, "map.tmj",
                 "{'tilesets': [{'firstgid': 1, 'tilecount': 4, 'imagewidth': 4},"
                 " {'firstgid': 5, 'name': 'numbers'}],"
                 " 'layers': [{'name': 'numbers', 'visible': false}]}");
    assert_int_equal(map_cell(expect_json(result, "map.tmj"), "numbers", 299, 1), 1299);
}

TEST(bits_and_bytes_share_one_cursor) {
    buffer file = {0};
    bit_writer bits = {.out = &file};
    put_bits(&bits, 5, 3);
    put_u8(&file, 200);
    put_bits(&bits, 300, 9);
    expect_facts(decode_with(&RD_ENTRY, (decode_case){.bytes = file, .format = "fields"}),
                 "info.json", "{'three': 5, 'byte': 200, 'nine': 300}");
    buffer_free(&file);
}

TEST(vga_levels_widen_to_full_white_and_brown_is_not_dark_yellow) {
    rd_color widened = color_from_vga((const uint8_t[]){0, 32, 63});
    assert_memory_equal(&widened, "\x00\x82\xFF\xFF", 4);
    rd_color brown = color_from_rgbi(6);
    assert_memory_equal(&brown, "\xAA\x55\x00\xFF", 4);
    assert_false(vga_levels_valid((const uint8_t[]){0, 64}, 2));
}

TEST(planes_merge_leftmost_pixel_first) {
    uint8_t pixels[8];
    merge_bit_planes(pixels, (const uint8_t[]){0xC1, 0x41}, 1, 2, 1);
    assert_memory_equal(pixels, "\1\3\0\0\0\0\0\3", 8);
    merge_byte_planes(pixels, (const uint8_t *)"aebfcgdh", 2, 2);
    assert_memory_equal(pixels, "abcdefgh", 8);
}
