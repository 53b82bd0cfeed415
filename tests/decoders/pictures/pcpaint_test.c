#include "support/kit.h"

enum { WIDTH = 32, HEIGHT = 8, SIZE = WIDTH * HEIGHT, MARKER = 0, MODE_AT = 12 };
enum { NO_PALETTE, CGA_PALETTE, RGBI_PALETTE, EGA_PALETTE, VGA_PALETTE };

typedef struct variant {
    unsigned planes, bits, palette_kind;
    bool is_plain;
    rd_color second_color;
} variant;

static const variant variants[] = {
    {1, 8, VGA_PALETTE, false, {12, 16, 20, 255}},   {4, 1, EGA_PALETTE, false, {0, 0, 170, 255}},
    {1, 4, RGBI_PALETTE, true, {0, 0, 170, 255}},    {1, 2, CGA_PALETTE, false, {0, 170, 170, 255}},
    {1, 1, NO_PALETTE, false, {255, 255, 255, 255}}, {4, 1, NO_PALETTE, false, {0, 0, 170, 255}},
    {2, 1, NO_PALETTE, false, {85, 85, 85, 255}}};

static void draw(uint8_t pixels[SIZE], variant kind) {
    art_scene(pixels, WIDTH, HEIGHT, 0);
    for (size_t i = 0; i < SIZE; i++) {
        pixels[i] &= (uint8_t)((1U << kind.planes * kind.bits) - 1);
    }
}

static buffer plane_of(variant kind, unsigned plane) {
    uint8_t pixels[SIZE];
    draw(pixels, kind);
    buffer out = {0};
    bit_writer bits = {.out = &out};
    for (size_t i = 0; i < SIZE; i++) {
        unsigned pixel = pixels[(HEIGHT - 1 - i / WIDTH) * WIDTH + i % WIDTH];
        put_bits(&bits, pixel >> plane & ((1U << kind.bits) - 1), kind.bits);
    }
    return out;
}

/* Runs of odd length take the long form. */
static buffer block_of(buffer plain) {
    buffer out = filled(MARKER, 5);
    for (size_t start = 0, end = 1; start < plain.size; end++) {
        if (end < plain.size && plain.data[end] == plain.data[start]) {
            continue;
        }
        size_t count = end - start;
        if (count % 2 == 0) {
            put_be16(&out, count);
        } else if (count > 1 || plain.data[start] == MARKER) {
            put_le32(&out, count << 16);
        }
        put_u8(&out, plain.data[start]);
        start = end;
    }
    set_le16(&out, 0, out.size);
    set_le16(&out, 2, plain.size);
    buffer_free(&plain);
    return out;
}

static buffer pic(variant kind) {
    static const size_t palette_sizes[] = {0, 2, 16, 16, 768};
    buffer out = BYTES("\x34\x12");
    put_le16(&out, WIDTH);
    put_le16(&out, HEIGHT);
    put_le32(&out, 0);
    put_u8(&out, (kind.planes - 1) << 4 | kind.bits);
    put_text(&out, "\xFFL");
    put_le16(&out, kind.palette_kind);
    put_le16(&out, palette_sizes[kind.palette_kind]);
    for (size_t i = 0; i < palette_sizes[kind.palette_kind]; i++) {
        put_u8(&out, i % 64);
    }
    put_le16(&out, kind.is_plain ? 0 : kind.planes);
    for (unsigned plane = 0; plane < kind.planes; plane++) {
        buffer bytes = plane_of(kind, plane);
        put_and_free(&out, kind.is_plain ? bytes : block_of(bytes));
    }
    return out;
}

TEST(pcpaint_layouts_give_their_pixels_and_colors) {
    for (size_t i = 0; i < RD_COUNT(variants); i++) {
        uint8_t pixels[SIZE];
        draw(pixels, variants[i]);
        const harness_result *result = decode_named("A.PIC", pic(variants[i]));
        expect_ok(result, "pcpaint");
        const artifact *image = expect_picture(result, "image.png", WIDTH, HEIGHT, pixels);
        assert_memory_equal(&image->palette.colors[1], &variants[i].second_color, sizeof(rd_color));
    }
    expect_missing(decode_named("A.PIC", pic(variants[6])), "a palette");
}

static const struct {
    size_t at;
    uint8_t byte;
    rd_error kind;
    const char *words;
} faults[] = {{MODE_AT, '1', RD_UNSUPPORTED, "graphics modes"},
              {13, 9, RD_UNSUPPORTED, "kind 9"},
              {17, 200, RD_UNSUPPORTED, "6 bits"},
              {4, HEIGHT + 1, RD_CORRUPT, "end before"}};

TEST(pcpaint_faults_are_named) {
    for (size_t i = 0; i < RD_COUNT(faults); i++) {
        expect_error(decode_named("A", with_byte(pic(variants[0]), faults[i].at, faults[i].byte)),
                     STATUS_FAILED, faults[i].kind, faults[i].words);
    }
}

TEST(pcpaint_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.PIC", .bytes = pic(variants[1])});
}

CORPUS(pcpaint) {
    add_file(out, "pcpaint", "PCPAINT.PIC", pic(variants[1]));
    for (unsigned i = 0; i < RD_COUNT(variants); i++) {
        add_seed(out, "pcpaint", rd_print("seeds/LAYOUT%u.PIC", i).chars, NULL, pic(variants[i]));
    }
    for (unsigned i = 0; i < RD_COUNT(faults); i++) {
        add_seed(out, "pcpaint", rd_print("seeds/FAULT%u.PIC", i).chars, NULL,
                 with_byte(pic(variants[0]), faults[i].at, faults[i].byte));
    }
}
