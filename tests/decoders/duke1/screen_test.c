#include "encoders/duke1/encode.h"
#include "support/decode.h"
#include "support/variants.h"

static uint8_t pixels[DUKE_SCREEN_PIXELS];

static buffer random_screen(uint64_t seed) {
    rng_fill_compressible(&(rng){seed}, pixels, sizeof pixels, 16);
    return duke_encode_screen(pixels);
}

TEST(screens_come_back_whatever_pads_them) {
    for (unsigned round = 0; round < 4; round++) {
        const harness_result *result = decode_named(round == 0 ? "mine.dn3" : "END.DN1",
                                                    followed_by(random_screen(round), 0x1A, round));
        expect_ok(result, "duke1-screen");
        expect_picture(result, "screen.png", 320, 200, pixels);
    }
}

TEST(the_size_alone_is_not_enough) {
    expect_unknown(decode_named("END.PIC", random_screen(1)));
    expect_unknown(decode_named("MY_DEMO.DN1", cut_by(random_screen(1), 1)));
}

TEST(a_cut_screen_keeps_the_rows_that_have_all_planes) {
    const harness_result *result = decode_named("DN.DN1", cut_by(random_screen(1), 41));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "41 bytes");
    expect_picture(result, "screen.png", 320, 198, pixels);
    expect_error(decode_named("DN.DN1", cut_to(random_screen(1), 24039)), STATUS_FAILED,
                 RD_TRUNCATED, "ends");
}

TEST(a_longer_file_is_refused) {
    expect_error(decode_named("DN.DN1", followed_by(random_screen(1), 'x', 1)), STATUS_FAILED,
                 RD_UNSUPPORTED, "longer than a screen");
}
