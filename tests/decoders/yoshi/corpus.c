#include "support/corpus.h"

#include "encoders/yoshi/encode.h"
#include "support/variants.h"

enum { EUROPE = 2, TABLE = 0x400, USA_1_1_TABLE = 0x7E822, SEED_COLUMNS = 8 };

static buffer small_level(void) {
    return yoshi_landscape_objects(SEED_COLUMNS, true);
}

static void add_level_seeds(corpus *out) {
    enum { EXITS_SIZE = 2 * YOSHI_EXIT_SIZE + 1, TILESET_2 = 0x01 };
    const char *format = "yoshi-level";
    buffer whole = small_level();
    size_t size = whole.size;
    add_seed(out, format, "seeds/nameless.bin", NULL, whole);
    add_seed(out, format, "seeds/level-38-obj.bin", NULL, yoshi_landscape_objects(8, false));
    add_seed(out, format, "seeds/bare-obj.bin", "header=0", yoshi_landscape_objects(8, false));
    add_seed(out, format, "seeds/train-obj.bin", "header=1",
             with_byte(with_byte(small_level(), 0, TILESET_2), 1, 0));
    add_seed(out, format, "seeds/no-exits-obj.bin", NULL, cut_to(small_level(), size - EXITS_SIZE));
    add_seed(out, format, "seeds/odd-end-obj.bin", NULL, with_byte(small_level(), size - 1, 0xF4));
    add_seed(out, format, "seeds/padded-obj.bin", NULL, followed_by(small_level(), 0x1A, 9));
    add_seed(out, format, "seeds/overlong-obj.bin", NULL, followed_by(small_level(), 7, 3));
    add_seed(out, format, "seeds/cut-header-obj.bin", NULL, cut_to(small_level(), 6));
    add_seed(out, format, "seeds/cut-objects-obj.bin", NULL, cut_to(small_level(), 17));
    add_seed(out, format, "seeds/cut-exits-obj.bin", NULL, cut_to(small_level(), size - 3));
    add_seed(out, format, "seeds/bad-id-obj.bin", NULL,
             with_byte(small_level(), YOSHI_HEADER_SIZE, 0xF9));
    add_seed(out, format, "companion/cut-obj.bin", NULL, small_level());
    add_seed(out, "yoshi-sprites", "companion/cut-spr.bin", NULL,
             cut_to(yoshi_landscape_sprites(20), 4));
    add_seed(out, "yoshi-sprites", "seeds/padded-spr.bin", NULL,
             followed_by(yoshi_landscape_sprites(20), 0, 6));
    add_seed(out, "yoshi-sprites", "seeds/cut-spr.bin", NULL,
             cut_to(yoshi_landscape_sprites(0), 1));
}

/* Few slots are filled, which keeps a seed quick to decode. */
static buffer small_image(const char *title) {
    return yoshi_encode_image(
        (yoshi_image_plan){.title = title, .region = EUROPE, .pointer_table = TABLE, .slots = 2});
}

static buffer image_with_damaged_rooms(void) {
    buffer image = small_image(NULL);
    yoshi_place_stream(&image, TABLE, 2, 0, 0x3000, with_byte(small_level(), 10, 0xF9));
    yoshi_place_stream(&image, TABLE, 2, 1, image.size - 4, cut_to(yoshi_landscape_sprites(20), 4));
    yoshi_place_stream(&image, TABLE, 3, 0, image.size - 4, cut_to(small_level(), 4));
    yoshi_place_stream(&image, TABLE, 3, 1, 0x3100, yoshi_landscape_sprites(0));
    yoshi_place_stream(&image, TABLE, 4, 0, 0x3200, small_level());
    yoshi_set_pointer(&image, TABLE, 4, 1, 0x7E0000);
    yoshi_set_pointer(&image, TABLE, 5, 0, 0x5F0000);
    return image;
}

static void add_image_seeds(corpus *out) {
    const char *format = "yoshi-rom";
    add_seed(out, format, "seeds/copier.smc", NULL, yoshi_with_copier_header(small_image(NULL)));
    add_seed(out, format, "seeds/japan.sfc", NULL, small_image("YOSSY'S ISLAND"));
    add_seed(out, format, "seeds/edited.smc", "table=0x400",
             yoshi_with_copier_header(small_image("")));
    add_seed(out, format, "seeds/other-game.sfc", NULL, small_image("ANOTHER GAME"));
    add_seed(out, format, "seeds/far-table.sfc", "table=0x9000", small_image(NULL));
    add_seed(out, format, "seeds/no-rooms.sfc", "table=0x6000", small_image(NULL));
    add_seed(out, format, "seeds/no-table.sfc", NULL, with_byte(small_image(NULL), 0x26, 0));
    add_seed(out, format, "seeds/cut.sfc", NULL, cut_to(small_image(NULL), 100));
    add_seed(out, format, "seeds/damaged.sfc", NULL, image_with_damaged_rooms());

    yoshi_image_plan usa = {.region = 1, .revision = 1, .pointer_table = USA_1_1_TABLE, .slots = 2};
    add_seed(out, format, "seeds/cut-usa.sfc", NULL,
             cut_to(yoshi_encode_image(usa), YOSHI_SMALLEST_IMAGE));
    buffer image = yoshi_encode_image(usa);
    yoshi_set_shapes(&image, 0xF7, YOSHI_WIDE);
    add_seed(out, format, "seeds/own-shapes.sfc", NULL, image);
}

CORPUS(yoshi) {
    add_file(out, "yoshi-level", "level-00-obj.bin",
             yoshi_landscape_objects(YOSHI_ROOM_WIDTH, true));
    add_file(out, "yoshi-sprites", "level-00-spr.bin", yoshi_landscape_sprites(YOSHI_ROOM_WIDTH));
    /* In an unlisted version the pointers are searched for, so one bank is enough. */
    add_file(out, "yoshi-rom", "island.sfc",
             yoshi_encode_image((yoshi_image_plan){
                 .region = EUROPE, .pointer_table = TABLE, .slots = YOSHI_SLOTS}));
    add_level_seeds(out);
    add_image_seeds(out);
}
