/* The sink and its encoders, driven by a puppet plugin. Whatever it does, each artifact that is
 * kept must be a well-formed file that holds just what the plugin wrote. */
#include <jansson.h>

#include "harness/oracles.h"
#include "harness/seeds.h"
#include "harness/verdict.h"
#include "targets/png_reader.h"
#include "targets/puppet.h"
#include "targets/targets.h"

static void check_png(const buffer *png, const artifact *raw) {
    size_t row_size = (size_t)raw->shape.width * raw->shape.pixels;
    buffer rows = png_unpack_rows(png);
    VERIFY(rows.size == (1 + row_size) * raw->shape.height);
    for (size_t y = 0; y < raw->shape.height; y++) {
        const uint8_t *row = rows.data + y * (1 + row_size);
        VERIFY(row[0] == 0 && memcmp(row + 1, raw->bytes.data + y * row_size, row_size) == 0);
    }
    buffer_free(&rows);
}

static void check_wav(const buffer *wav, const artifact *raw) {
    enum { RIFF_SIZE_AT = 4, RIFF_BODY_AT = 8, RATE_AT = 24, DATA_SIZE_AT = 40, DATA_AT = 44 };
    size_t size = raw->bytes.size;
    VERIFY(wav->size >= DATA_AT + size && wav->size % 2 == 0);
    VERIFY(rd_le32(wav->data + RIFF_SIZE_AT) == wav->size - RIFF_BODY_AT);
    VERIFY(rd_le32(wav->data + RATE_AT) == raw->shape.rate);
    VERIFY(rd_le32(wav->data + DATA_SIZE_AT) == size);
    VERIFY(size == 0 || memcmp(wav->data + DATA_AT, raw->bytes.data, size) == 0);
}

static void check_json(const buffer *text) {
    json_t *document = json_loadb((const char *)text->data, text->size,
                                  JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    VERIFY(json_is_object(document));
    json_decref(document);
}

static void check_artifact(const artifact *encoded, const artifact *raw) {
    VERIFY(strcmp(encoded->name, raw->name) == 0);
    if (raw->shape.kind == RD_PICTURE) {
        check_png(&encoded->bytes, raw);
    } else if (raw->shape.kind == RD_SOUND) {
        check_wav(&encoded->bytes, raw);
    } else if (raw->shape.kind == RD_MAP || raw->shape.kind == RD_FACTS) {
        check_json(&encoded->bytes);
    }
}

static void check_request(rd_span input, job_request request) {
    static const harness_file companion = {"GAME.PAL", (const uint8_t *)"wxyz", 4};
    harness_job job = {.input = {"script", input.data, input.size},
                       .companions = &companion,
                       .companion_count = 1,
                       .request = request};
    job.request.limits = oracle_limits(false);
    job.request.limits.chosen[LIMIT_OUTPUT] = RD_MIB / 2;
    harness_result encoded = harness_run(puppet_runtime(), &job);
    job.request.flags |= REQUEST_RAW;
    harness_result raw = harness_run(puppet_runtime(), &job);
    VERIFY(encoded.artifact_count == raw.artifact_count || encoded.fault.kind == RD_LIMIT ||
           raw.fault.kind == RD_LIMIT);
    for (size_t i = 0; i < rd_min(encoded.artifact_count, raw.artifact_count); i++) {
        check_artifact(&encoded.artifacts[i], &raw.artifacts[i]);
    }
    harness_free(&encoded);
    harness_free(&raw);
}

static void check_encoders(rd_span input) {
    check_request(input, (job_request){.format = "puppet"});
    check_request(input, (job_request){.format = "puppet-archive", .flags = REQUEST_ARCHIVES});
}

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    for (rd_kind kind = RD_PICTURE; kind <= RD_DATA; kind++) {
        seed_add(folder, puppet_script(kind));
    }
    seed_add(folder, puppet_container_script());
}

const fuzz_target encoders_target = {
    .name = "encoders", .family = "host", .check = check_encoders, .write_seeds = write_seeds};
