#include "shared/frames.h"
#include "support/kit.h"

/* Each frame is a delay and then its one RGB pixel. */
static void decode_film(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t pixel[RD_RGB];
    frame_writer frames = {.picture = {.width = 1, .height = 1, .pixels = RD_RGB},
                           .canvas = pixel,
                           .has_four_digits = true};
    while (rd_more(&in)) {
        uint8_t delay_ms = rd_u8(&in);
        rd_bytes(&in, pixel, sizeof pixel);
        frames_add(&frames, &in, delay_ms);
    }
    frames_save_info(&frames, rd_facts(job));
}

static RD_FORMAT(film_format, .id = "film", .description = "film", .recognition = "never",
                 .artifacts = "frames", .decode = decode_film);
RD_PLUGIN(.name = "film", RD_FORMATS(&film_format));

static const harness_result *decode_bytes(buffer file) {
    const harness_result *result =
        decode_with(&RD_ENTRY, (decode_case){.name = "A", .bytes = file, .format = "film"});
    buffer_free(&file);
    return result;
}

TEST(each_whole_frame_is_kept_with_its_own_delay) {
    const harness_result *result = decode_bytes(BYTES("\7rgb\0RGB\7r"));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "ends");
    assert_int_equal(expect_bytes(result, "frames/0000.png", "rgb", 3)->shape.frame_ms, 7);
    assert_int_equal(expect_bytes(result, "frames/0001.png", "RGB", 3)->shape.frame_ms, 100);
    expect_no_artifact(result, "frames/0002.png");
    expect_facts(result, "info.json", "{'frame_count':2}");
}

TEST(without_a_frame_there_are_no_facts) {
    expect_error(decode_bytes(BYTES("\7r")), STATUS_FAILED, RD_TRUNCATED, "ends");
}
