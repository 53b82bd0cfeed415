/* A worker that lies about an artifact must not lead the library's caller out of bounds. No plugin
 * can do so through the runtime, so this drives the trusted side directly. */
#include "library/handover.h"
#include "library/rig.h"

/* Says whether the artifact reached the caller. */
static bool is_handed_over(artifact_shape shape, const rd_palette *palette, size_t size) {
    static const uint8_t bytes[64];
    harvest crop = {0};
    retrodec_request request = harvest_request(&crop);
    request.flags = RETRODEC_RAW;
    handover out = {.request = &request};
    artifact_sink sink = handover_sink(&out);
    rd_fault fault = {0};
    bool is_taken =
        sink.begin(sink.context, &(artifact_head){shape, "a", .palette = palette}, &fault) &&
        sink.write(sink.context, 0, bytes, size, &fault) && sink.end(sink.context, &fault);
    assert_int_equal(fault.kind, is_taken ? RD_OK : RD_CRASH);
    assert_int_equal(crop.count, is_taken);
    handover_free(&out);
    harvest_free(&crop);
    return is_taken;
}

static artifact_shape picture(uint32_t width, uint32_t height, uint32_t pixels) {
    return (artifact_shape){.kind = RD_PICTURE, .width = width, .height = height, .pixels = pixels};
}

static artifact_shape sound(uint32_t channels, uint32_t bits) {
    return (artifact_shape){.kind = RD_SOUND, .rate = 8000, .channels = channels, .bits = bits};
}

TEST(a_picture_must_fit_its_shape) {
    const rd_palette palette = {.count = 2};
    assert_true(is_handed_over(picture(2, 2, RD_RGB), NULL, 12));
    assert_false(is_handed_over(picture(2, 2, RD_RGB), NULL, 11));
    assert_false(is_handed_over(picture(2, 2, RD_RGB), NULL, 13));
    assert_false(is_handed_over(picture(2, 2, 2), NULL, 8));
    assert_false(is_handed_over(picture(0, 2, RD_RGB), NULL, 0));
    assert_false(is_handed_over(picture(1U << 31, 1U << 31, RD_RGBA), NULL, 0));
    assert_true(is_handed_over(picture(2, 2, RD_INDEXED), &palette, 4));
    assert_false(is_handed_over(picture(2, 2, RD_INDEXED), NULL, 4));
}

TEST(a_sound_must_be_whole_frames) {
    assert_true(is_handed_over(sound(2, 16), NULL, 8));
    assert_false(is_handed_over(sound(2, 16), NULL, 6));
    assert_false(is_handed_over(sound(0, 16), NULL, 8));
    assert_false(is_handed_over(sound(1, 4), NULL, 8));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_must_fit_its_shape),
        cmocka_unit_test(a_sound_must_be_whole_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
