/* The shared codecs, each without a format's header in the way and in every style that it has.
 *
 * An input is a header and the packed bytes. The header has a byte that chooses the window, the
 * unpacked size, and bytes that choose the style. Any header stands for a valid call. */
#include <stdio.h>

#define RD_ENTRY codec_plugin
#include <retrodec/plugin.h>

#include "harness/seeds.h"
#include "shared/codecs/bytekiller.h"
#include "shared/codecs/crc.h"
#include "shared/codecs/dcl.h"
#include "shared/codecs/g711.h"
#include "shared/codecs/huffman.h"
#include "shared/codecs/ima.h"
#include "shared/codecs/implode.h"
#include "shared/codecs/lzhuf.h"
#include "shared/codecs/reduce.h"
#include "shared/codecs/sha1.h"
#include "shared/codecs/shrink.h"
#include "shared/pcx_runs.h"
#include "shared/run_delta.h"
#include "support/art_files.h"
#include "support/codecs/dcl_pack.h"
#include "support/codecs/deflate_pack.h"
#include "support/codecs/implode_pack.h"
#include "support/codecs/lzhuf_pack.h"
#include "support/codecs/lzss_pack.h"
#include "support/codecs/lzw_pack.h"
#include "support/codecs/packbits_pack.h"
#include "support/codecs/reduce_pack.h"
#include "support/codecs/shrink_pack.h"
#include "support/put.h"
#include "support/rng.h"
#include "targets/targets.h"

enum { STYLE_SIZE = 6, SIZE_MAX_BITS = 19, SEED_STYLES = 12, SEED_SIZE = 600 };

/* The window's byte. Its lowest bits are the destination. */
enum { DESTINATION = 3, MAY_BE_LESS = 4, MAY_BE_CUT = 8, CHECKSUM_SHIFT = 4 };

typedef struct style {
    uint8_t at[STYLE_SIZE];
} style;

/* A codec either writes to a window or fills so many bytes. */
typedef struct codec {
    const char *name;
    buffer (*pack)(rd_span plain, style chosen); /* NULL if any bytes make a fair seed */
    void (*unpack)(rd_reader *in, lz_window *window, style chosen);
    void (*fill)(rd_reader *in, uint8_t *out, size_t size, style chosen);
} codec;

static uint8_t between(uint8_t byte, unsigned least, unsigned most) {
    return (uint8_t)(least + byte % (most - least + 1));
}

static bool has_bit(uint8_t byte, unsigned bit) {
    return (byte >> bit & 1) != 0;
}

static bit_order order_of(style chosen) {
    return has_bit(chosen.at[0], 0) ? MSB_FIRST : LSB_FIRST;
}

/* ---- LZ ------------------------------------------------------------------------------------- */

static lzw_style lzw_style_of(style chosen) {
    uint8_t literal_width = between(chosen.at[1], 2, 11);
    return (lzw_style){.order = order_of(chosen),
                       .literal_width = literal_width,
                       .most_width = between(chosen.at[2], literal_width + 1U, LZW_WIDEST),
                       .early = has_bit(chosen.at[0], 1),
                       .controls = between(chosen.at[3], LZW_NO_CONTROLS, LZW_AT_TOP),
                       .keeps_width = has_bit(chosen.at[0], 2),
                       .has_groups = has_bit(chosen.at[0], 3)};
}

/* The text has no letter that narrower literals could hold. */
static buffer pack_lzw(rd_span plain, style chosen) {
    lzw_style packing = lzw_style_of(chosen);
    buffer narrowed = {0};
    for (size_t i = 0; i < plain.size; i++) {
        put_u8(&narrowed, plain.data[i] % (1U << packing.literal_width));
    }
    buffer packed = lzw_pack((rd_span){narrowed.data, narrowed.size}, &packing, chosen.at[4]);
    buffer_free(&narrowed);
    return packed;
}

static void unpack_lzw(rd_reader *in, lz_window *window, style chosen) {
    lzw_style packing = lzw_style_of(chosen);
    lzw_unpack(in, window, &packing);
}

static lzss_style lzss_style_of(style chosen) {
    uint8_t place_bits = between(chosen.at[1], 8, 15);
    return (lzss_style){.flag_order = order_of(chosen),
                        .flags_copies = has_bit(chosen.at[0], 1),
                        .word = between(chosen.at[2], LZSS_LITTLE_ENDIAN, LZSS_PLACE_ABOVE),
                        .place_bits = place_bits,
                        .least_length = between(chosen.at[3], 2, 4),
                        .start = (uint16_t)(rd_le16(chosen.at + 4) % (1U << place_bits)),
                        .counts_back = has_bit(chosen.at[0], 2),
                        .history = {.exists = has_bit(chosen.at[0], 3), .fill = ' '}};
}

static buffer pack_lzss(rd_span plain, style chosen) {
    lzss_style packing = lzss_style_of(chosen);
    return lzss_pack(plain, &packing);
}

static void unpack_lzss(rd_reader *in, lz_window *window, style chosen) {
    lzss_style packing = lzss_style_of(chosen);
    lzss_unpack(in, window, &packing);
}

static lzhuf_style lzhuf_style_of(style chosen) {
    enum { FEWEST_SYMBOLS = 257 };
    return (lzhuf_style){
        .symbols =
            (uint16_t)(LZHUF_SYMBOLS - between(chosen.at[0], 0, LZHUF_SYMBOLS - FEWEST_SYMBOLS)),
        .zero_bytes = between(chosen.at[1], 0, 4)};
}

static buffer pack_lzhuf(rd_span plain, style chosen) {
    return lzhuf_pack(plain, lzhuf_style_of(chosen).symbols);
}

static void unpack_lzhuf(rd_reader *in, lz_window *window, style chosen) {
    lzhuf_unpack(in, window, lzhuf_style_of(chosen));
}

static inflate_variant variant_of(style chosen) {
    return between(chosen.at[0], INFLATE_DEFLATE, INFLATE_DEFLATE64);
}

static buffer pack_deflate(rd_span plain, style chosen) {
    deflate_blocks blocks = between(chosen.at[1], DEFLATE_DYNAMIC, DEFLATE_IN_TURN);
    return deflate_pack(plain, (deflate_style){variant_of(chosen), blocks, chosen.at[2]});
}

static void unpack_deflate(rd_reader *in, lz_window *window, style chosen) {
    inflate_unpack(in, window, variant_of(chosen));
}

static buffer pack_implode(rd_span plain, style chosen) {
    return implode_pack(plain, chosen.at[0]);
}

static void unpack_implode(rd_reader *in, lz_window *window, style chosen) {
    implode_unpack(in, window, chosen.at[0]);
}

static buffer pack_reduce(rd_span plain, style chosen) {
    return reduce_pack(plain, between(chosen.at[0], 1, 4));
}

static void unpack_reduce(rd_reader *in, lz_window *window, style chosen) {
    reduce_unpack(in, window, between(chosen.at[0], 1, 4));
}

static buffer pack_shrink(rd_span plain, style chosen) {
    (void)chosen;
    return shrink_pack(plain);
}

static void unpack_shrink(rd_reader *in, lz_window *window, style chosen) {
    (void)chosen;
    shrink_unpack(in, window);
}

static buffer pack_dcl(rd_span plain, style chosen) {
    return dcl_pack(plain, between(chosen.at[0], DCL_BINARY, DCL_CODED),
                    between(chosen.at[1], DCL_LOW_BITS_MIN, DCL_LOW_BITS_MAX));
}

static void unpack_dcl(rd_reader *in, lz_window *window, style chosen) {
    rd_reader first = rd_take(in, rd_min(chosen.at[2], rd_left(in)));
    rd_reader parts[] = {first, rd_take(in, rd_left(in))};
    dcl_unpack_parts(parts, RD_COUNT(parts), window);
}

static void fill_bytekiller(rd_reader *in, uint8_t *out, size_t size, style chosen) {
    size_t packed_size = (size_t)rd_min(rd_left(in), UINT16_MAX);
    bytekiller_stream stream = {.bytes = {rd_borrow(in, packed_size), packed_size},
                                .bits = rd_le32(chosen.at + 1),
                                .distance_bias = has_bit(chosen.at[0], 0),
                                .may_be_cut = has_bit(chosen.at[0], 1)};
    if (stream.bytes.data != NULL && !bytekiller_unpack(stream, out, size)) {
        rd_fail(in, RD_CORRUPT, "it does not unpack to its size");
    }
}

/* ---- Runs ----------------------------------------------------------------------------------- */

static packbits packbits_of(style chosen) {
    bool is_targa = has_bit(chosen.at[0], 0);
    return (packbits){.unit = between(chosen.at[1], 1, PACKBITS_UNIT_MAX), .is_targa = is_targa};
}

static buffer pack_packbits(rd_span plain, style chosen) {
    buffer copy = {0};
    put_bytes(&copy, plain.data, plain.size);
    return packbits_pack(packbits_of(chosen), copy);
}

/* Runs are unpacked in three calls, the first of which only skips, so that packets cross them. */
static void fill_packbits(rd_reader *in, uint8_t *out, size_t size, style chosen) {
    packbits stream = packbits_of(chosen);
    size_t half = size / stream.unit / 2 * stream.unit;
    packbits_unpack(&stream, in, NULL, (size_t)chosen.at[2] * stream.unit);
    packbits_unpack(&stream, in, out, half);
    packbits_unpack(&stream, in, out + size - half, half);
}

static void fill_pcx_runs(rd_reader *in, uint8_t *out, size_t size, style chosen) {
    pcx_runs runs = {.in = in};
    pcx_skip(&runs, chosen.at[0]);
    pcx_unpack(&runs, out, size / 2);
    pcx_unpack(&runs, out + size / 2, size - size / 2);
}

static void fill_run_delta(rd_reader *in, uint8_t *out, size_t size, style chosen) {
    run_delta_apply(in, between(chosen.at[0], RUN_DELTA_REPLACE, RUN_DELTA_XOR), out, size);
}

/* ---- Codes, sound and hashes ---------------------------------------------------------------- */

static size_t count_symbols(style chosen) {
    return 1 + rd_le16(chosen.at + 1) % (size_t)HUFFMAN_SYMBOLS_MAX;
}

/* The lengths come first, a byte each. */
static void fill_huffman(rd_reader *in, uint8_t *out, size_t size, style chosen) {
    uint8_t lengths[HUFFMAN_SYMBOLS_MAX];
    huffman_spec spec = {.lengths = lengths,
                         .count = count_symbols(chosen),
                         .order = order_of(chosen),
                         .is_complemented = has_bit(chosen.at[0], 1)};
    huffman_table table;
    if (!rd_bytes(in, lengths, spec.count) || huffman_build(&table, spec) == HUFFMAN_IMPOSSIBLE) {
        return;
    }
    bit_stream bits = bits_open(in);
    for (size_t i = 0; i < size; i++) {
        unsigned value = huffman_get(&table, &bits, spec.order);
        if (value == HUFFMAN_INVALID || !bits_ok(&bits)) {
            break;
        }
        out[i] = (uint8_t)value;
    }
    bits_close(&bits);
}

/* A code with a word of every length, and the text as its stream. */
static buffer pack_huffman(rd_span plain, style chosen) {
    buffer packed = {0};
    for (size_t symbol = 0; symbol < count_symbols(chosen); symbol++) {
        put_u8(&packed, symbol <= HUFFMAN_LENGTH_MAX ? rd_min(symbol + 1, HUFFMAN_LENGTH_MAX) : 0);
    }
    put_bytes(&packed, plain.data, plain.size);
    return packed;
}

static void fill_ima(rd_reader *in, uint8_t *out, size_t size, style chosen) {
    ima_state state = {(int16_t)rd_le16(chosen.at), chosen.at[2]};
    size_t stride = between(chosen.at[3], 1, 2);
    size_t samples_a_byte = 2 * stride;
    int16_t *samples = (int16_t *)(void *)out;
    for (size_t left = size / sizeof *samples / samples_a_byte; left > 0 && rd_more(in);) {
        rd_span codes = rd_chunk(in, left);
        ima_decode(&state, codes, samples, stride);
        samples += codes.size * samples_a_byte;
        left -= codes.size;
    }
}

static void fill_g711(rd_reader *in, uint8_t *out, size_t size, style chosen) {
    g711_table table;
    g711_build(&table, has_bit(chosen.at[0], 0) ? &g711_alaw : &g711_mulaw);
    for (size_t done = 0; done < size / 2 && rd_more(in);) {
        rd_span codes = rd_chunk(in, size / 2 - done);
        g711_expand(&table, in->job->cpu, codes, out + 2 * done);
        done += codes.size;
    }
}

static void fill_hashes(rd_reader *in, uint8_t *out, size_t size, style chosen) {
    (void)chosen;
    uint32_t crcs[2] = {0};
    sha1_state hash = sha1_begin(in->job->cpu);
    while (rd_more(in)) {
        rd_span chunk = rd_chunk(in, rd_left(in));
        crcs[0] = crc16_add((uint16_t)crcs[0], chunk.data, chunk.size);
        crcs[1] = crc32_add(crcs[1], chunk.data, chunk.size);
        sha1_add(&hash, chunk.data, chunk.size);
    }
    if (size >= SHA1_SIZE + sizeof crcs) {
        sha1_end(&hash, out);
        memcpy(out + SHA1_SIZE, crcs, sizeof crcs);
    }
}

/* ---- The table ------------------------------------------------------------------------------ */

static const codec codecs[] = {
    {"codec-bytekiller", .fill = fill_bytekiller},
    {"codec-dcl", pack_dcl, .unpack = unpack_dcl},
    {"codec-deflate", pack_deflate, .unpack = unpack_deflate},
    {"codec-g711", .fill = fill_g711},
    {"codec-hashes", .fill = fill_hashes},
    {"codec-huffman", pack_huffman, .fill = fill_huffman},
    {"codec-ima", .fill = fill_ima},
    {"codec-implode", pack_implode, .unpack = unpack_implode},
    {"codec-lzhuf", pack_lzhuf, .unpack = unpack_lzhuf},
    {"codec-lzss", pack_lzss, .unpack = unpack_lzss},
    {"codec-lzw", pack_lzw, .unpack = unpack_lzw},
    {"codec-packbits", pack_packbits, .fill = fill_packbits},
    {"codec-pcx-runs", .fill = fill_pcx_runs},
    {"codec-reduce", pack_reduce, .unpack = unpack_reduce},
    {"codec-run-delta", .fill = fill_run_delta},
    {"codec-shrink", pack_shrink, .unpack = unpack_shrink},
};

static const codec *codec_named(const char *name) {
    const codec *found = codecs;
    while (strcmp(found->name, name) != 0) {
        found++;
    }
    return found;
}

/* ---- The plugin ----------------------------------------------------------------------------- */

static bool write_stage(void *job, rd_span bytes) {
    rd_write(job, bytes.data, bytes.size);
    return true;
}

static lz_target target_of(rd_job *job, uint8_t flags, size_t size) {
    return (lz_target){.to = flags & DESTINATION,
                       .size = size,
                       .may_be_less = (flags & MAY_BE_LESS) != 0,
                       .may_be_cut = (flags & MAY_BE_CUT) != 0,
                       .checksum = between(flags >> CHECKSUM_SHIFT, LZ_NO_CRC, LZ_CRC32),
                       .stage = write_stage,
                       .context = job};
}

static void run_through_window(const codec *self, rd_reader *in, lz_target target, style chosen) {
    target.memory = target.to == LZ_TO_MEMORY ? rd_allocate(in->job, target.size) : NULL;
    lz_window window = lz_open(in->job, target);
    self->unpack(in, &window, chosen);
    size_t size = (size_t)lz_size(&window);
    if (lz_close(&window, in)) {
        rd_write(in->job, &window.crc, sizeof window.crc);
    }
    if (target.memory != NULL) {
        rd_write(in->job, target.memory, size);
    }
}

/* The input has the name of its codec. What came before a fault is kept, for the oracles. */
static void decode(rd_job *job) {
    const codec *self = codec_named(rd_name(job));
    rd_reader in = rd_input(job);
    uint8_t flags = rd_u8(&in);
    size_t size = 1 + rd_u32le(&in) % (UINT32_C(1) << SIZE_MAX_BITS);
    style chosen;
    if (!rd_bytes(&in, chosen.at, sizeof chosen.at)) {
        return;
    }
    rd_begin_data(job, "unpacked");
    if (self->unpack != NULL) {
        run_through_window(self, &in, target_of(job, flags, size), chosen);
    } else {
        uint8_t *out = rd_allocate(job, size);
        self->fill(&in, out, size, chosen);
        rd_write(job, out, size);
    }
    rd_end(job);
    rd_extent(job, rd_tell(&in));
}

static RD_FORMAT(codec_format, .id = "codec", .decode = decode,
                 .memory = (1 << SIZE_MAX_BITS) + LZ_MEMORY + LZW_MEMORY(LZW_WIDEST));
RD_PLUGIN(.name = "codecs", RD_FORMATS(&codec_format));

/* ---- The targets ---------------------------------------------------------------------------- */

static bool make_job(const fuzz_target *target, rd_span input, bundle_job *made) {
    rd_span name = {(const uint8_t *)target->name, strlen(target->name)};
    bundle_make_job(&(bundle){.names = {name}, .contents = {input}, .file_count = 1}, &codec_format,
                    made);
    return true;
}

static buffer make_seed(const codec *self, rd_span plain, unsigned number) {
    rng random = {number};
    style chosen;
    for (size_t i = 0; i < STYLE_SIZE; i++) {
        chosen.at[i] = (uint8_t)rng_below(&random, UINT8_MAX + 1);
    }
    buffer seed = {0};
    put_u8(&seed, number);
    put_le32(&seed, plain.size - 1);
    put_bytes(&seed, chosen.at, sizeof chosen.at);
    if (self->pack != NULL) {
        put_and_free(&seed, self->pack(plain, chosen));
    } else {
        put_bytes(&seed, plain.data, plain.size);
    }
    return seed;
}

static void write_seeds(const fuzz_target *target, const char *folder) {
    buffer story = art_story();
    put_until(&story, '-', SEED_SIZE);
    for (unsigned number = 0; number < SEED_STYLES; number++) {
        seed_add(folder,
                 make_seed(codec_named(target->name), (rd_span){story.data, SEED_SIZE}, number));
    }
    buffer_free(&story);
}

bool codec_target(size_t index, fuzz_target *target) {
    if (index >= RD_COUNT(codecs)) {
        return false;
    }
    *target = (fuzz_target){.family = "codecs",
                            .plugin = &codec_plugin,
                            .make_job = make_job,
                            .write_seeds = write_seeds};
    snprintf(target->name, sizeof target->name, "%s", codecs[index].name);
    return true;
}
