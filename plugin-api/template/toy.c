/* A plugin to start from. Its format: "TOY1", a 16-bit width and height, then runs of grey pixels,
 * each a count and a shade, until the picture is full. */
#include <retrodec/plugin.h>

enum { SIGNATURE_SIZE = 4, SHADES = 256, WHITE = 255, OPAQUE = 255 };

enum { OPTION_SHADES };
enum { SHADES_NORMAL, SHADES_INVERTED };

static const rd_option options[] = {
    [OPTION_SHADES] = {.name = "shades",
                       .description = "whether shade 0 is black or white",
                       .type = RD_CHOICE,
                       .choices = "normal|inverted",
                       .fallback = "normal"},
};

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL("TOY1")) ? RD_BY_MAGIC : RD_NO;
}

static rd_palette make_greys(bool is_inverted) {
    rd_palette greys = {.count = SHADES};
    for (int shade = 0; shade < SHADES; shade++) {
        uint8_t level = (uint8_t)(is_inverted ? WHITE - shade : shade);
        greys.colors[shade] = (rd_color){level, level, level, OPAQUE};
    }
    return greys;
}

/* Gives the number of runs. After a fault every read gives 0, so the loop must ask rd_ok. */
static int64_t copy_runs(rd_reader *in, uint64_t pixels) {
    int64_t runs = 0;
    for (; pixels > 0 && rd_ok(in); runs++) {
        uint8_t count = rd_u8(in);
        uint8_t shade = rd_u8(in);
        if (count == 0 || count > pixels) {
            rd_fail(in, RD_CORRUPT, "a run of %u pixels does not fit the picture", count);
        } else {
            rd_fill(in->job, shade, count);
            pixels -= count;
        }
    }
    return runs;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_skip(&in, SIGNATURE_SIZE);
    uint16_t width = rd_u16le(&in);
    uint16_t height = rd_u16le(&in);
    if (width == 0 || height == 0) {
        rd_fail(&in, RD_CORRUPT, "the picture is empty"); /* an earlier fault is kept instead */
        return;
    }
    rd_palette greys = make_greys(job->options[OPTION_SHADES].number == SHADES_INVERTED);
    rd_begin_picture(job, (rd_picture){.width = width, .height = height, .palette = &greys},
                     "image.png");
    int64_t runs = copy_runs(&in, (uint64_t)width * height);
    if (rd_end_if_ok(&in)) {
        rd_node facts = rd_facts(job);
        rd_put_number(facts, "runs", runs);
        rd_save_facts(facts, "info.json");
    }
}

static RD_FORMAT(toy_format, .id = "toy", .description = "A toy picture of grey runs",
                 .recognition = "starts with \"TOY1\"", .artifacts = "image.png, info.json",
                 RD_OPTIONS(options), .probe = probe, .decode = decode);

RD_PLUGIN(.name = "toy", RD_FORMATS(&toy_format));
