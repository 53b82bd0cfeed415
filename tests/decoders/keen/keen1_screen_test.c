#include "keen1_fixture.h"

static buffer scene(void) {
    return in_ega(art_scene_bytes(320, 200, 0));
}

/* A last run that passes the end stands for the padding of the last plane. */
static buffer screen(void) {
    buffer planes = planes_of(followed_by(scene(), 0, 8 * (8192 - 8000)), 4);
    put_fill(&planes, 0, 130);
    buffer out = BYTES("\0\x80\0\0");
    for (size_t at = 0, count = 0; at < 32768; at += count) {
        count = run_length(planes.data + at, 130);
        put_u8(&out, count >= 3 ? count - 3 : count + 127);
        put_bytes(&out, planes.data + at, count >= 3 ? 1 : count);
    }
    buffer_free(&planes);
    return out;
}

TEST(a_screen_comes_back_under_any_name) {
    buffer pixels = scene();
    const harness_result *result = decode_named("A", screen());
    expect_ok(result, "keen1-screen");
    expect_picture(result, "screen.png", 320, 200, pixels.data);
    buffer_free(&pixels);
}

TEST(without_its_name_a_screen_must_end_with_its_runs) {
    expect_ok(decode_named("A", followed_by(screen(), 1, 64)), "keen1-screen");
    expect_unknown(decode_named("A", followed_by(screen(), 1, 65)));
    expect_unknown(decode_named("A", cut_by(screen(), 1)));
    expect_error(decode_named("FINALE.CK1", cut_by(screen(), 1)), STATUS_FAILED, RD_TRUNCATED,
                 "ends");
}

TEST(a_screens_end_is_known) {
    expect_ends_checked((decode_case){.name = "FINALE.CK1", .bytes = screen()});
}

CORPUS(keen1_screen) {
    add_file(out, "keen1-screen", "early/FINALE.CK1", screen());
    add_seed(out, "keen1-screen", "early-seeds/FINALE.CK2", NULL, cut_to(screen(), 99));
    add_seed(out, "keen1-screen", "early-seeds/FINALE.CK3", NULL, BYTES("\1\x80\0\0"));
}
