#include "encoders/dos/pcx_reference.h"
#include "shared/palette.h"
#include "support/decode.h"

enum { HEADER_SIZE = 128, BOTTOM_AT = 10 };

static const uint8_t layouts[][2] = {{1, 1}, {1, 2}, {1, 3}, {1, 4}, {2, 1},
                                     {4, 1}, {8, 1}, {8, 3}, {8, 4}};
static const uint8_t blank[320 * 200];

static const harness_result *decode_picture(buffer file) {
    return decode_and_free((decode_case){.name = "PICTURE.ART", .bytes = file});
}

static pcx_picture small(unsigned bits, unsigned planes) {
    return (pcx_picture){
        .version = 5, .bits = bits, .planes = planes, .width = 8, .height = 4, .pixels = blank};
}

static uint32_t color_at(const harness_result *result, size_t index) {
    rd_color color = expect_artifact(result, "image.png")->palette.colors[index];
    assert_int_equal(color.alpha, 255);
    return (uint32_t)(color.red << 16 | color.green << 8 | color.blue);
}

static void expect_palette(const harness_result *result, const char *rule, size_t index,
                           uint32_t color) {
    expect_ok(result, "pcx");
    expect_facts(result, "info.json", "{'palette': '%s'}", rule);
    assert_int_equal(color_at(result, index), color);
}

/* Colour 1 is 0x040506, and the last ones are black, as padding is. */
static void put_trailer(buffer *file) {
    uint8_t colors[PALETTE_BYTES] = {0};
    for (size_t i = 0; i < 600; i++) {
        colors[i] = (uint8_t)(i + 1);
    }
    pcx_put_trailer(file, colors);
}

/* ---- Pixels --------------------------------------------------------------------------------- */

static void expect_round_trip(rng *random, pcx_picture picture) {
    size_t size = (size_t)picture.width * picture.height * (picture.bits == 8 ? picture.planes : 1);
    buffer pixels = {0};
    put_fill(&pixels, 0, size);
    rng_fill_compressible(random, pixels.data, size,
                          picture.bits == 8 ? 256 : 1U << picture.bits * picture.planes);
    picture.pixels = pixels.data;
    const harness_result *result = decode_picture(pcx_encode(picture));
    expect_ok(result, "pcx");
    expect_picture(result, "image.png", picture.width, picture.height, pixels.data);
    expect_facts(result, "info.json",
                 "{'width': %u, 'height': %u, 'x': %u, 'y': %u, 'version': 5, 'bits': %u, "
                 "'planes': %u, 'bytes_per_line': %zu}",
                 picture.width, picture.height, picture.left, picture.top, picture.bits,
                 picture.planes, pcx_line_size(&picture));
    buffer_free(&pixels);
}

TEST(every_layout_round_trips_at_every_narrow_width) {
    rng random = {1};
    for (size_t i = 0; i < RD_COUNT(layouts); i++) {
        for (unsigned width = 1; width <= 70; width++) {
            pcx_picture picture = small(layouts[i][0], layouts[i][1]);
            picture.width = width;
            picture.height = rng_between(&random, 1, 30);
            picture.left = rng_below(&random, 500);
            picture.top = rng_below(&random, 500);
            picture.line_spare = rng_below(&random, 6);
            picture.is_raw = rng_chance(&random, 20);
            picture.runs_cross_lines = rng_chance(&random, 50);
            expect_round_trip(&random, picture);
        }
    }
}

TEST(runs_cross_from_band_to_band) {
    pcx_picture picture = small(8, 1);
    picture.width = 1001;
    picture.height = 300;
    picture.runs_cross_lines = true;
    expect_round_trip(&(rng){1}, picture);
}

TEST(marks_of_any_density_are_told_from_values) {
    for (unsigned percent = 0; percent <= 100; percent += 10) {
        rng random = {percent};
        pcx_picture picture = small(8, 1);
        picture.width = 320;
        picture.height = 200;
        buffer file = pcx_encode(picture);
        file.size = HEADER_SIZE;
        for (size_t done = 0; done < sizeof blank;) {
            unsigned count = rng_chance(&random, percent) ? rng_below(&random, 64) : 1;
            unsigned value = rng_chance(&random, percent) ? 0xFF : rng_below(&random, 0xC0);
            put_fill(&file, 0xC0 | count, count != 1 || value == 0xFF);
            put_u8(&file, value);
            done += count;
        }
        uint8_t pixels[sizeof blank];
        pcx_reference_unpack(file.data + HEADER_SIZE, pixels, sizeof pixels);
        put_trailer(&file);
        put_u8(&file, 0x55); /* so that only the pixels' exact end leads to the trailer */
        const harness_result *result = decode_picture(file);
        expect_palette(result, "trailer", 1, 0x040506);
        expect_picture(result, "image.png", 320, 200, pixels);
    }
}

TEST(the_widest_rows_fit_the_declared_memory) {
    pcx_picture picture = small(8, 4);
    picture.width = 65535;
    picture.height = 2;
    picture.is_raw = true;
    expect_round_trip(&(rng){1}, picture);
}

TEST(runs_may_be_empty_or_overshoot) {
    pcx_picture picture = small(8, 1);
    picture.width = 2;
    picture.height = 2;
    buffer file = pcx_encode(picture);
    file.size = HEADER_SIZE;
    put_text(&file, "\xC0\xFF\x05\xC1\xC1\xFF\x07");
    put_trailer(&file);
    const harness_result *result = decode_picture(file);
    expect_palette(result, "trailer", 1, 0x040506);
    expect_picture(result, "image.png", 2, 2, (const uint8_t[]){5, 0xC1, 7, 7});
}

TEST(screen_sizes_give_the_shape_of_pixels) {
    static const unsigned cases[][6] = {{320, 200, 72, 72, 5, 6},
                                        {8, 4, 640, 350, 35, 48},
                                        {8, 4, 640, 480, 0, 0},
                                        {400, 4, 320, 200, 0, 0}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        pcx_picture picture = small(1, 1);
        picture.width = cases[i][0];
        picture.height = cases[i][1];
        picture.x_resolution = cases[i][2];
        picture.y_resolution = cases[i][3];
        const artifact *image = expect_artifact(decode_picture(pcx_encode(picture)), "image.png");
        assert_int_equal(image->shape.aspect.width, cases[i][4]);
        assert_int_equal(image->shape.aspect.height, cases[i][5]);
    }
}

/* ---- Palettes ------------------------------------------------------------------------------- */

TEST(the_trailer_is_found_among_other_bytes) {
    static const struct {
        size_t before, after;
        uint8_t fill;
    } cases[] = {{0, 0, 0}, {0, 2000, 0x0C}, {7, 0, 0x55}, {7, 100, 0x1A}, {7, 100, 0}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        pcx_picture picture = small(8, 1);
        picture.palette_info = 2; /* which does not mean grey */
        picture.is_raw = i % 2;
        buffer file = pcx_encode(picture);
        put_fill(&file, cases[i].fill, cases[i].before);
        put_trailer(&file);
        put_fill(&file, cases[i].fill, cases[i].after);
        expect_palette(decode_picture(file), "trailer", 1, 0x040506);
    }
}

TEST(padding_that_brings_a_level_of_12_to_the_marks_place_is_seen_through) {
    static const uint8_t fills[][2] = {{0, 0}, {0, 0x1A}, {0x55, 0x1A}};
    for (size_t i = 0; i < RD_COUNT(fills); i++) {
        buffer file = pcx_encode(small(8, 1));
        put_fill(&file, fills[i][0], 7);
        put_trailer(&file);
        put_fill(&file, fills[i][1], 12);
        expect_palette(decode_picture(file), "trailer", 1, 0x040506);
    }
}

TEST(a_mark_behind_zeros_yields_to_the_one_at_the_end) {
    buffer file = pcx_encode(small(8, 1));
    put_bytes(&file, RD_LITERAL("\0\0\x0C"));
    put_fill(&file, 0x55, 800);
    put_trailer(&file);
    expect_palette(decode_picture(file), "trailer", 1, 0x040506);
}

TEST(a_mark_inside_the_pixels_is_no_trailer) {
    uint8_t pixels[8 * 200];
    memset(pixels, 0x0C, sizeof pixels);
    pcx_picture picture = small(8, 1);
    picture.height = 200;
    picture.is_raw = true;
    picture.pixels = pixels;
    expect_palette(decode_picture(pcx_encode(picture)), "grey", 200, 0xC8C8C8);
    buffer padded = pcx_encode(picture);
    put_fill(&padded, 0, 1000);
    expect_palette(decode_picture(padded), "grey", 1, 0x010101);
}

TEST(header_colours_count_only_where_they_can_be_trusted) {
    static const struct {
        unsigned version, bits, planes;
        uint8_t stored;
        const char *rule;
        uint32_t color;
    } cases[] = {{5, 1, 1, 9, "mono", 0xFFFFFF},    {5, 1, 4, 9, "header", 0x090000},
                 {2, 4, 1, 9, "header", 0x090000},  {5, 2, 1, 9, "header", 0x090000},
                 {4, 1, 4, 9, "header", 0x090000},  {4, 1, 3, 9, "default", 0x0000AA},
                 {0, 1, 4, 9, "default", 0x0000AA}, {3, 1, 2, 9, "default", 0x0000AA},
                 {5, 1, 3, 0, "default", 0x0000AA}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        pcx_picture picture = small(cases[i].bits, cases[i].planes);
        picture.version = cases[i].version;
        picture.colors[3] = cases[i].stored;
        picture.colors[47] = 1;
        expect_palette(decode_picture(pcx_encode(picture)), cases[i].rule, 1, cases[i].color);
    }
    expect_facts(decode_picture(pcx_encode(small(8, 3))), "info.json", "{'palette': 'none'}");
}

TEST(cga_sets_follow_flags_or_looks) {
    static const struct {
        uint8_t palette_info, flags, green, blue;
        uint32_t colors[3];
    } cases[] = {{0, 0x00, 9, 0, {0x00AAAA, 0xAA0000, 0xAAAAAA}},
                 {0, 0x80, 0, 255, {0x00AA00, 0xAA0000, 0xAA5500}},
                 {0, 0xE0, 9, 0, {0x55FFFF, 0xFF55FF, 0xFFFFFF}},
                 {1, 0xE0, 200, 0, {0x00AA00, 0xAA0000, 0xAA5500}},
                 {1, 0x00, 201, 201, {0x55FFFF, 0xFF55FF, 0xFFFFFF}}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        pcx_picture picture = small(2, 1);
        *(i % 2 ? &picture.width : &picture.x_resolution) = 320;
        *(i % 2 ? &picture.height : &picture.y_resolution) = 200;
        picture.palette_info = cases[i].palette_info;
        const uint8_t colors[] = {0x9F, 0, 0, cases[i].flags, cases[i].green, cases[i].blue};
        memcpy(picture.colors, colors, sizeof colors);
        const harness_result *result = decode_picture(pcx_encode(picture));
        expect_palette(result, "cga", 0, 0x5555FF);
        for (size_t color = 0; color < 3; color++) {
            assert_int_equal(color_at(result, 1 + color), cases[i].colors[color]);
        }
    }
}

/* ---- Damage --------------------------------------------------------------------------------- */

TEST(invalid_headers_are_unknown_and_refused_by_cause) {
    static const struct {
        uint8_t offset, value;
        const char *words;
    } flaws[] = {{0, 11, "does not start"}, {1, 1, "does not start"}, {1, 6, "does not start"},
                 {2, 2, "does not start"},  {3, 3, "no known kind"},  {65, 2, "no known kind"},
                 {6, 4, "wrong way round"}, {66, 7, "too short"}};
    for (size_t i = 0; i < RD_COUNT(flaws); i++) {
        decode_case input = {.name = "BAD.PCX", .bytes = pcx_encode(small(8, 1))};
        input.bytes.data[flaws[i].offset] = flaws[i].value;
        expect_unknown(decode(input));
        input.format = "pcx";
        expect_error(decode(input), STATUS_FAILED, RD_CORRUPT, flaws[i].words);
        buffer_free(&input.bytes);
    }
}

TEST(edges_the_wrong_way_round_leave_the_width_to_the_lines) {
    enum { WIDTH = 32, HEIGHT = 4, LEFT_AT = 4, LINE_SIZE_AT = 66 };
    uint8_t pixels[WIDTH * HEIGHT * 4];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = i % 3 == 0;
    }
    for (size_t i = 0; i < RD_COUNT(layouts); i++) {
        pcx_picture picture = small(layouts[i][0], layouts[i][1]);
        picture.width = WIDTH;
        picture.pixels = pixels;
        decode_case input = {.name = "PICTURE.ART", .bytes = pcx_encode(picture)};
        input.bytes.data[LEFT_AT] = (uint8_t)(WIDTH + i);
        const harness_result *result = decode(input);
        expect_ok(result, "pcx");
        expect_picture(result, "image.png", WIDTH, HEIGHT, pixels);

        input.bytes.data[LINE_SIZE_AT] = 0;
        expect_unknown(decode(input));
        input.format = "pcx";
        expect_error(decode_and_free(input), STATUS_FAILED, RD_CORRUPT, "wrong way round");
    }
}

TEST(an_inferred_width_is_no_greater_than_a_stated_one_can_be) {
    enum { LEFT_AT = 4, LINE_SIZE_HIGH_AT = 67 };
    buffer file = pcx_encode(small(1, 1));
    file.data[LEFT_AT] = 8;
    file.data[LINE_SIZE_HIGH_AT] = 0x20;
    expect_unknown(decode_picture(file));
}

TEST(every_cut_keeps_the_pixels_before_it) {
    uint8_t pixels[8 * 4];
    for (unsigned is_raw = 0; is_raw <= 1; is_raw++) {
        for (size_t i = 0; i < sizeof pixels; i++) {
            pixels[i] = (uint8_t)(i + 1);
        }
        pcx_picture picture = small(8, 1);
        picture.pixels = pixels;
        picture.is_raw = is_raw;
        decode_case input = {.name = "CUT.PCX", .bytes = pcx_encode(picture), .format = "pcx"};
        while (--input.bytes.size > HEADER_SIZE) {
            pixels[input.bytes.size - HEADER_SIZE] = 0;
            const harness_result *result = decode(input);
            expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "the file ends");
            expect_picture(result, "image.png", 8, 4, pixels);
        }
        for (; input.bytes.size > 0; input.bytes.size--) {
            expect_error(decode(input), STATUS_FAILED, RD_TRUNCATED, "the file ends");
        }
        buffer_free(&input.bytes);
    }
}

TEST(a_cut_inside_the_trailer_is_damage) {
    for (size_t gap = 0; gap <= 1; gap++) {
        buffer file = pcx_encode(small(8, 1));
        put_fill(&file, 0, gap);
        put_trailer(&file);
        file.size--;
        const harness_result *result = decode_picture(file);
        expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "inside its palette");
        expect_picture(result, "image.png", 8, 4, blank);
    }
}

TEST(a_tiny_file_cannot_claim_a_huge_picture) {
    pcx_picture picture = small(1, 1);
    picture.width = 2048;
    decode_case input = {.name = "HUGE.PCX", .bytes = pcx_encode(picture), .once = true};
    set_le16(&input.bytes, BOTTOM_AT, 60000);
    const harness_result *result = decode(input);
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "the file ends");
    assert_in_range(expect_artifact(result, "image.png")->shape.height, 2048, 2060);
    buffer_free(&input.bytes);
}

/* ---- Carving -------------------------------------------------------------------------------- */

static bool is_carved(buffer picture) {
    buffer file = {0};
    put_text(&file, "abc");
    put_bytes(&file, picture.data, picture.size);
    put_fill(&file, 0x55, 1000);
    const harness_result *result =
        decode((decode_case){.name = "GAME.DAT", .bytes = file, .task = TASK_CARVE});
    if (result->artifact_count > 0) {
        expect_bytes(result, "carved/00000003.pcx", picture.data, picture.size);
    }
    buffer_free(&file);
    buffer_free(&picture);
    return result->artifact_count > 0;
}

TEST(carving_wants_a_trailer_within_four_bytes) {
    for (size_t gap = 0; gap <= 4; gap++) {
        buffer file = pcx_encode(small(8, 1));
        put_fill(&file, 0, gap);
        put_trailer(&file);
        assert_int_equal(is_carved(file), gap < 4);
    }
}

TEST(carving_wants_a_modest_picture_whose_runs_end_with_it) {
    pcx_picture picture = small(1, 4);
    picture.line_spare = 3;
    assert_true(is_carved(pcx_encode(picture)));
    picture.line_spare = 4;
    assert_false(is_carved(pcx_encode(picture)));
    picture = small(1, 1);
    picture.height = 4096;
    assert_true(is_carved(pcx_encode(picture)));
    picture.height = 4097;
    assert_false(is_carved(pcx_encode(picture)));
    picture = small(4, 1);
    picture.is_raw = true;
    assert_false(is_carved(pcx_encode(picture)));
    buffer overshot = pcx_encode(small(4, 1));
    overshot.data[overshot.size - 2]++;
    assert_false(is_carved(overshot));
}

TEST(a_picture_is_scanned_from_its_own_end) {
    buffer file = pcx_encode(small(8, 1));
    put_trailer(&file);
    size_t second = file.size;
    put_and_free(&file, pcx_encode(small(1, 4)));
    const harness_result *result = decode(
        (decode_case){.name = "TWO.PCX", .bytes = file, .format = "pcx", .task = TASK_CARVE});
    expect_bytes(result, rd_print("carved/%08x.pcx", (unsigned)second).chars, file.data + second,
                 file.size - second);
    assert_int_equal(result->artifact_count, 1);
    buffer_free(&file);
}

/* ---- The end of the file -------------------------------------------------------------------- */

TEST(a_second_picture_is_unread) {
    buffer file = pcx_encode(small(1, 4));
    const size_t size = file.size;
    put_and_free(&file, pcx_encode(small(1, 4)));
    expect_unread(decode_picture(file), size, size);
}

TEST(an_unused_palette_or_a_run_too_many_belongs_to_the_picture) {
    buffer file = pcx_encode(small(8, 3));
    put_trailer(&file);
    expect_unread(decode_picture(file), 0, 0);
    file = pcx_encode(small(1, 1));
    put_text(&file, "\xC5\x55");
    expect_unread(decode_picture(file), 0, 0);
}

TEST(a_distant_palette_does_not_hide_what_lies_before_it) {
    for (size_t gap = 4096; gap <= 4097; gap++) {
        buffer file = pcx_encode(small(8, 1));
        const size_t size = file.size;
        put_fill(&file, 0x55, gap);
        put_trailer(&file);
        const size_t rest = file.size - size;
        expect_unread(decode_picture(file), gap > 4096 ? size : 0, gap > 4096 ? rest : 0);
    }
}
