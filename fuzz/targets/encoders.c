/* The sink and its encoders, driven by a puppet plugin. Whatever it does, each artifact that is
 * kept must be a well-formed file that holds just what the plugin wrote. */
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <jansson.h>

#include "harness/oracles.h"
#include "harness/seeds.h"
#include "harness/verdict.h"
#include "support/put.h"
#include "targets/puppet.h"
#include "targets/targets.h"

/* Walks the chunks, and joins those that hold the pixels. */
static buffer gather_deflated(const buffer *png) {
    enum { SIGNATURE_SIZE = 8, TAG_AT = 4, BODY_AT = 8, OVERHEAD = 12 };
    buffer deflated = {0};
    for (size_t at = SIGNATURE_SIZE; at < png->size;) {
        const uint8_t *chunk = png->data + at;
        VERIFY(png->size - at >= OVERHEAD && rd_be32(chunk) <= png->size - at - OVERHEAD);
        size_t size = rd_be32(chunk);
        VERIFY(rd_be32(chunk + BODY_AT + size) ==
               crc32_gzip_refl(0, chunk + TAG_AT, BODY_AT - TAG_AT + size));
        if (memcmp(chunk + TAG_AT, RD_LITERAL("IDAT")) == 0) {
            put_bytes(&deflated, chunk + BODY_AT, size);
        }
        at += OVERHEAD + size;
        VERIFY((at == png->size) == (memcmp(chunk + TAG_AT, RD_LITERAL("IEND")) == 0));
    }
    return deflated;
}

static buffer inflate_exactly(const buffer *deflated, size_t size) {
    static struct inflate_state state;
    buffer inflated = {0};
    put_fill(&inflated, 0, size);
    isal_inflate_init(&state);
    state.crc_flag = ISAL_ZLIB;
    state.next_in = deflated->data;
    state.avail_in = (uint32_t)deflated->size;
    state.next_out = inflated.data;
    state.avail_out = (uint32_t)size;
    VERIFY(isal_inflate_stateless(&state) == ISAL_DECOMP_OK && state.avail_out == 0);
    return inflated;
}

static void check_png(const buffer *png, const artifact *raw) {
    size_t row_size = (size_t)raw->shape.width * raw->shape.pixels;
    buffer deflated = gather_deflated(png);
    buffer rows = inflate_exactly(&deflated, (1 + row_size) * raw->shape.height);
    for (size_t y = 0; y < raw->shape.height; y++) {
        const uint8_t *row = rows.data + y * (1 + row_size);
        VERIFY(row[0] == 0 && memcmp(row + 1, raw->bytes.data + y * row_size, row_size) == 0);
    }
    buffer_free(&rows);
    buffer_free(&deflated);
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

static runtime *puppet_runtime(void) {
    static registry formats;
    static runtime *engine;
    if (engine == NULL) {
        VERIFY(registry_add(&formats, &puppet_plugin, &(rd_fault){0}));
        engine = runtime_create(&formats);
    }
    return engine;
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

static void write_seeds(const char *folder) {
    for (rd_kind kind = RD_PICTURE; kind <= RD_DATA; kind++) {
        seed_add(folder, puppet_script(kind));
    }
    seed_add(folder, puppet_container_script());
}

const fuzz_target encoders_target = {
    .name = "encoders", .family = "host", .check = check_encoders, .write_seeds = write_seeds};
