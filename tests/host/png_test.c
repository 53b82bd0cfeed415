#include "encode/png.h"

#include "support/cmocka_all.h"
#include "support/put.h"
#include "support/rng.h"

enum { ENCODERS = 256, PICTURES = 64, SIDE = 16 };

static void encode(png_encoder *png, const job_port *port, uint64_t seed, buffer *file) {
    uint8_t pixels[SIDE * SIDE];
    rng_fill_compressible(&(rng){seed}, pixels, sizeof pixels, 4);
    const rd_palette palette = {.count = 4};
    record_writer out = writer_start(port);
    png_begin(
        png, &out,
        &(rd_picture){.width = SIDE, .height = SIDE, .pixels = RD_INDEXED, .palette = &palette});
    png_write(png, pixels, sizeof pixels);
    png_end(png);
    put_bytes(file, port->batch, out.used);
}

static void the_bytes_do_not_depend_on_where_the_encoder_lies(void **state) {
    (void)state;
    static uint8_t batch[RECORD_BATCH_MAX];
    const job_port port = {.batch = batch};
    png_encoder *encoders[ENCODERS];
    buffer files[ENCODERS] = {0};
    for (size_t i = 0; i < ENCODERS; i++) {
        encoders[i] = png_create();
        for (uint64_t seed = 1; seed <= PICTURES; seed++) {
            encode(encoders[i], &port, seed, &files[i]);
        }
        assert_int_equal(files[i].size, files[0].size);
        assert_true(memcmp(files[i].data, files[0].data, files[0].size) == 0);
    }
    for (size_t i = 0; i < ENCODERS; i++) {
        png_destroy(encoders[i]);
        buffer_free(&files[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_do_not_depend_on_where_the_encoder_lies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
