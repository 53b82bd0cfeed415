#include "trial.h"

#include "shared/codecs/lzw.h"

static struct {
    trial_codec codec;
    lz_target target;
} trial;

static void decode_stream(rd_job *job) {
    rd_reader in = rd_input(job);
    lz_target target = trial.target;
    target.memory = target.to == LZ_TO_MEMORY ? rd_allocate(job, target.size) : NULL;
    rd_begin_data(job, "plain");
    lz_window window = lz_open(job, target);
    trial.codec.unpack(&in, &window, trial.codec.style);
    if (lz_close(&window, &in) && target.memory != NULL) {
        rd_write(job, target.memory, (size_t)target.size);
    }
    rd_end_if_ok(&in);
    rd_extent(job, rd_tell(&in));
}

static RD_FORMAT(stream_format, .id = "stream", .memory = LZ_MEMORY + LZW_MEMORY(LZW_WIDEST),
                 .decode = decode_stream);
RD_PLUGIN(.name = "test", RD_FORMATS(&stream_format));

buffer compressible_bytes(rng *random, size_t size, unsigned bound) {
    buffer plain = filled(0, size);
    rng_fill_compressible(random, plain.data, size, bound);
    return plain;
}

const harness_result *run_trial(trial_codec codec, buffer packed, lz_target target) {
    trial.codec = codec;
    trial.target = target;
    const harness_result *result =
        decode_with(&RD_ENTRY, (decode_case){.bytes = packed, .format = "stream"});
    buffer_free(&packed);
    return result;
}

void expect_plain(const harness_result *result, buffer plain) {
    expect_ok(result, "stream");
    expect_bytes(result, "plain", plain.data, plain.size);
    buffer_free(&plain);
}

void expect_stream(trial_codec codec, buffer packed, buffer plain) {
    enum { TRAILER_SIZE = 40 };
    size_t end = packed.size;
    lz_target target = streamed(plain.size);
    expect_error(run_trial(codec, copy_of(packed.data, end - 1), target), STATUS_FAILED,
                 RD_TRUNCATED, "ends");
    target.to = plain.size < LZ_MEMORY && plain.size % 2 ? LZ_TO_MEMORY : LZ_TO_ARTIFACT;
    const harness_result *result =
        run_trial(codec, followed_by(packed, 0xA5, TRAILER_SIZE), target);
    expect_unread(result, end, TRAILER_SIZE);
    expect_plain(result, plain);
}
