/* RNC's two methods with both CRCs checked, the CRC alone, and the stages of PCX. */
#include <stdlib.h>

#include "bare_job.h"
#include "dos/pcx_planes.h"
#include "dos/rnc_codings.h"
#include "encoders/dos/pcx_reference.h"
#include "encoders/dos/rnc.h"
#include "kernel.h"
#include "shared/codecs/crc.h"
#include "shared/pcx_runs.h"
#include "support/art.h"
#include "support/rng.h"

enum { PLAIN_SIZE = 1024 * 1024, REACH = 8192 };
enum { MEASURED_SIZE_MIN = 100000 /* the processor learns the branches of a shorter stream */ };
enum { WIDTH = 2048, HEIGHT = 256, TILE = 32 };

/* ---- RNC ------------------------------------------------------------------------------------ */

static bool unpack_stream(const buffer *stream, uint8_t *output) {
    bare_job bare;
    rd_reader file = bare_job_open(&bare, stream, output);
    rd_reader packed = rd_from(&file, RNC_HEADER_SIZE);
    rnc_buffers buffers;
    dos_rnc_open(&buffers, packed, rd_be32(stream->data + RNC_SIZE_AT));
    (stream->data[3] == 1 ? dos_rnc_unpack_method1 : dos_rnc_unpack_method2)(&buffers);
    return rd_ok(&packed) && buffers.crc == rd_be16(stream->data + RNC_CRC_AT) &&
           crc16_add(0, stream->data + RNC_HEADER_SIZE, stream->size - RNC_HEADER_SIZE) ==
               rd_be16(stream->data + RNC_PACKED_CRC_AT);
}

static void check(bool is_valid) {
    if (!is_valid) {
        abort();
    }
}

static void unpack_rnc(const void *input, uint8_t *output) {
    check(unpack_stream(input, output));
}

static void unpack_rnc_plainly(const void *input, uint8_t *output) {
    check(rnc_reference_unpack(((const buffer *)input)->data, output));
}

static void measure_rnc(buffer stream) {
    kernel_measure((kernel){.name = stream.data[3] == 1 ? "rnc-method-1" : "rnc-method-2",
                            .input = &stream,
                            .output_size = rd_be32(stream.data + RNC_SIZE_AT),
                            .ours = unpack_rnc,
                            .baseline = unpack_rnc_plainly});
    buffer_free(&stream);
}

/* Shaped like packed sprites: short runs between short matches, at every scale of distance. */
static buffer sprite_like_bytes(void) {
    rng random = {1};
    buffer plain = {0};
    put_fill(&plain, 0, REACH);
    rng_fill(&random, plain.data, REACH);
    while (plain.size < PLAIN_SIZE) {
        for (unsigned run = rng_chance(&random, 50) ? rng_between(&random, 1, 4) : 0; run > 0;
             run--) {
            put_u8(&plain, rng_byte(&random));
        }
        size_t scale = (size_t)REACH >> rng_between(&random, 1, 9);
        size_t distance = scale + rng_below(&random, scale);
        for (unsigned left = 2 + rng_below(&random, 2U << rng_below(&random, 4)); left > 0;
             left--) {
            put_u8(&plain, plain.data[plain.size - distance]);
        }
    }
    return plain;
}

/* The reference trusts its input, so it gets only what the decoder has found undamaged. */
static bool is_lone_stream(const buffer *file) {
    if (file->size <= RNC_HEADER_SIZE ||
        (memcmp(file->data, "RNC\1", 4) != 0 && memcmp(file->data, "RNC\2", 4) != 0) ||
        rd_be32(file->data + RNC_PACKED_SIZE_AT) != file->size - RNC_HEADER_SIZE) {
        return false;
    }
    size_t size = rd_be32(file->data + RNC_SIZE_AT);
    uint8_t *output = size >= MEASURED_SIZE_MIN ? malloc(size) : NULL;
    bool is_valid = output != NULL && unpack_stream(file, output);
    free(output);
    return is_valid;
}

static void add_crc(const void *input, uint8_t *output) {
    const buffer *bytes = input;
    uint16_t crc = crc16_add(0, bytes->data, bytes->size);
    memcpy(output, &crc, sizeof crc);
}

static void add_crc_plainly(const void *input, uint8_t *output) {
    const buffer *bytes = input;
    uint16_t crc = rnc_reference_crc(bytes->data, bytes->size);
    memcpy(output, &crc, sizeof crc);
}

static void measure_own_streams(void) {
    buffer plain = sprite_like_bytes();
    for (unsigned method = 1; method <= 2; method++) {
        measure_rnc(rnc_pack((rd_span){plain.data, plain.size}, (rnc_style){.method = method}));
    }
    kernel_measure((kernel){.name = "rnc-crc",
                            .input = &plain,
                            .output_size = plain.size,
                            .ours = add_crc,
                            .baseline = add_crc_plainly});
    buffer_free(&plain);
}

/* ---- PCX ------------------------------------------------------------------------------------ */

typedef struct pcx_work {
    pcx_picture picture;
    buffer file, lines;
} pcx_work;

static void unpack_runs(const void *input, uint8_t *output) {
    const pcx_work *work = input;
    bare_job bare;
    rd_reader in = bare_job_open(&bare, &work->file, NULL);
    rd_skip(&in, PCX_HEADER_SIZE);
    pcx_unpack(&(pcx_runs){.in = &in}, output, work->lines.size);
}

static void unpack_runs_plainly(const void *input, uint8_t *output) {
    const pcx_work *work = input;
    pcx_reference_unpack(work->file.data + PCX_HEADER_SIZE, output, work->lines.size);
}

static void merge_planes(const void *input, uint8_t *output) {
    const pcx_work *work = input;
    const uint32_t cpu = kernel_cpu();
    pcx_header header;
    pcx_parse_header(&header, work->file.data);
    for (size_t y = 0; y < header.height; y++) {
        dos_pcx_merge_row(output + y * header.width * pcx_pixels(&header),
                          work->lines.data + y * pcx_row_size(&header), &header, cpu);
    }
}

static void merge_planes_plainly(const void *input, uint8_t *output) {
    const pcx_work *work = input;
    pcx_reference_merge(&work->picture, work->lines.data, output);
}

/* A level, with the grain that painted tiles have. It is three pictures high, to serve as RGB. */
static buffer level_pixels(void) {
    rng random = {1};
    buffer pixels = {0};
    put_fill(&pixels, 0, 3 * WIDTH * HEIGHT);
    for (unsigned y = 0; y < 3 * HEIGHT; y += TILE) {
        for (unsigned x = 0; x < WIDTH; x += TILE) {
            uint8_t tile[TILE * TILE];
            unsigned kind = art_level(x / TILE, y % HEIGHT / TILE, HEIGHT / TILE);
            art_tile(tile, TILE, TILE, kind);
            for (size_t i = 0; i < sizeof tile; i++) {
                uint8_t grain = kind != ART_SKY && rng_chance(&random, 30);
                pixels.data[(y + i / TILE) * WIDTH + x + i % TILE] = tile[i] ^ grain;
            }
        }
    }
    return pixels;
}

static void measure_pcx(const char *name, const buffer *pixels, unsigned bits, unsigned planes) {
    pcx_work work = {.picture = {.version = 5,
                                 .bits = bits,
                                 .planes = planes,
                                 .width = WIDTH,
                                 .height = HEIGHT,
                                 .pixels = pixels->data}};
    work.file = pcx_encode(work.picture);
    work.lines = pcx_lines(&work.picture);
    bool has_planes = planes > 1;
    kernel_measure((kernel){.name = name,
                            .input = &work,
                            .output_size = (size_t)WIDTH * HEIGHT * (bits == 8 ? planes : 1),
                            .ours = has_planes ? merge_planes : unpack_runs,
                            .baseline = has_planes ? merge_planes_plainly : unpack_runs_plainly});
    buffer_free(&work.file);
    buffer_free(&work.lines);
}

void measure_kernels(char *const *files) {
    bool has_streams = false;
    for (; *files != NULL; files++) {
        buffer file = kernel_read_file(*files);
        if (is_lone_stream(&file)) {
            measure_rnc(file);
            has_streams = true;
        } else {
            buffer_free(&file);
        }
    }
    if (!has_streams) {
        measure_own_streams();
    }
    buffer pixels = level_pixels();
    measure_pcx("pcx-runs", &pixels, 8, 1);
    measure_pcx("pcx-bit-planes", &pixels, 1, 4);
    measure_pcx("pcx-rgb-planes", &pixels, 8, 3);
    buffer_free(&pixels);
}
