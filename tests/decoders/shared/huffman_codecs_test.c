/* Inflate, implode and DCL, and the window that they write through. */
#include <isa-l/igzip_lib.h>
#include <stdlib.h>

#include "shared/codecs/crc.h"
#include "support/codecs/dcl_pack.h"
#include "support/codecs/deflate_pack.h"
#include "support/codecs/implode_pack.h"
#include "support/decode.h"

typedef enum method { DEFLATE, IMPLODE, DCL, ONE_COPY } method;

typedef struct codec {
    method method;
    unsigned setting; /* the variant, the flags, or the mode */
    unsigned detail;  /* the kind of blocks, or the low bits */
} codec;

static const codec codecs[] = {
    {DEFLATE, INFLATE_DEFLATE, DEFLATE_DYNAMIC},
    {DEFLATE, INFLATE_DEFLATE, DEFLATE_IN_TURN},
    {DEFLATE, INFLATE_DEFLATE64, DEFLATE_DYNAMIC},
    {DEFLATE, INFLATE_DEFLATE64, DEFLATE_FIXED},
    {IMPLODE, 0, 0},
    {IMPLODE, IMPLODE_8K_WINDOW, 0},
    {IMPLODE, IMPLODE_LITERAL_TREE, 0},
    {IMPLODE, IMPLODE_8K_WINDOW | IMPLODE_LITERAL_TREE, 0},
    {DCL, DCL_BINARY, 4},
    {DCL, DCL_CODED, 5},
    {DCL, DCL_BINARY, 6},
};

static buffer pack(const codec *how, buffer plain) {
    rd_span bytes = {plain.data, plain.size};
    if (how->method == DEFLATE) {
        size_t tokens = how->detail == DEFLATE_IN_TURN ? plain.size / 40 + 1 : 0;
        return deflate_pack(bytes, (deflate_style){how->setting, how->detail, tokens});
    }
    return how->method == IMPLODE ? implode_pack(bytes, how->setting)
                                  : dcl_pack(bytes, how->setting, how->detail);
}

static struct {
    codec how;
    lz_target target;
    lz_history history;
} trial;

/* A distance, a length, and the bytes that come before that copy. */
static void unpack_one_copy(rd_reader *in, lz_window *window) {
    size_t distance = rd_u8(in);
    size_t length = rd_u8(in);
    window->history = trial.history;
    lz_write_from(window, in, rd_left(in));
    lz_cursor out = lz_begin(window);
    lz_match(&out, distance, length);
    lz_end(&out);
}

static void decode_stream(rd_job *job) {
    rd_reader in = rd_input(job);
    lz_target target = trial.target;
    target.memory = target.to == LZ_TO_MEMORY ? rd_allocate(job, target.size) : NULL;
    rd_begin_data(job, "plain");
    lz_window window = lz_open(job, target);
    if (trial.how.method == DEFLATE) {
        inflate_unpack(&in, &window, trial.how.setting);
    } else if (trial.how.method == IMPLODE) {
        implode_unpack(&in, &window, trial.how.setting);
    } else {
        (trial.how.method == DCL ? dcl_unpack : unpack_one_copy)(&in, &window);
    }
    size_t size = (size_t)lz_size(&window);
    lz_close(&window, &in);
    if (target.memory != NULL) {
        rd_write(job, target.memory, size);
    }
    rd_end(job);
    rd_node info = rd_facts(job);
    rd_put_number(info, "crc", window.crc);
    rd_put_number(info, "end", (int64_t)rd_tell(&in));
    rd_save_facts(info, "info.json");
}

static RD_FORMAT(stream_format, .id = "stream", .memory = RD_MIB, .decode = decode_stream);
RD_PLUGIN(.name = "test", RD_FORMATS(&stream_format));

static const harness_result *unpack(const codec *how, buffer packed, lz_target target) {
    trial.how = *how;
    trial.target = target;
    return decode_with(&RD_ENTRY, (decode_case){.bytes = packed, .format = "stream"});
}

static lz_target streamed(uint64_t size) {
    return (lz_target){.to = LZ_TO_ARTIFACT, .size = size};
}

static buffer borrowed(const void *bytes, size_t size) {
    return (buffer){.data = (uint8_t *)bytes, .size = size};
}

static buffer some_bytes(uint64_t seed, size_t size) {
    rng random = {seed};
    buffer plain = {0};
    put_fill(&plain, 0, size + 1);
    plain.size = size;
    rng_fill_compressible(&random, plain.data, size, seed % 2 ? 256 : 5);
    return plain;
}

/* Packs and frees the bytes, and unpacks them to each destination from a stream with a trailer. */
static void expect_round_trip(const codec *how, buffer plain) {
    buffer packed = pack(how, plain);
    unsigned end = (unsigned)packed.size;
    put_fill(&packed, 0xA5, plain.size % 11);
    for (lz_destination to = LZ_TO_MEMORY; to <= LZ_TO_NOWHERE; to++) {
        bool needs_size = to != LZ_TO_NOWHERE || how->method == IMPLODE;
        lz_target target = {.to = to,
                            .size = needs_size ? plain.size : LZ_ANY_SIZE,
                            .checksum = to == LZ_TO_MEMORY ? LZ_CRC16 : LZ_CRC32};
        uint32_t crc = to == LZ_TO_MEMORY ? crc16_add(0, plain.data, plain.size)
                                          : crc32_add(0, plain.data, plain.size);
        const harness_result *result = unpack(how, packed, target);
        expect_ok(result, "stream");
        expect_bytes(result, "plain", plain.data, to == LZ_TO_NOWHERE ? 0 : plain.size);
        expect_facts(result, "info.json", "{'crc': %u, 'end': %u}", crc, end);
    }
    buffer_free(&packed);
    buffer_free(&plain);
}

TEST(streams_round_trip_and_leave_the_reader_behind_them) {
    for (const codec *how = codecs; how < codecs + RD_COUNT(codecs); how++) {
        for (unsigned seed = 0; seed < 12; seed++) {
            expect_round_trip(how, some_bytes(seed, (size_t)seed * seed * seed * 7));
        }
    }
}

TEST(the_farthest_and_longest_copies_survive_the_sliding_of_the_window) {
    for (const codec *how = codecs; how < codecs + RD_COUNT(codecs); how++) {
        size_t reach = how->method == DEFLATE ? (how->setting == INFLATE_DEFLATE64 ? 65536 : 32768)
                       : how->method == DCL   ? 64U << how->detail
                                              : (how->setting & IMPLODE_8K_WINDOW ? 8192 : 4096);
        buffer plain = {0};
        put_fill(&plain, 0, reach);
        rng_fill(&(rng){reach}, plain.data, reach);
        while (plain.size < LZ_MEMORY + LZ_REACH) {
            put_u8(&plain, plain.data[plain.size - reach]);
        }
        expect_round_trip(how, plain);
    }
}

TEST(streams_of_another_deflate_encoder_are_read) {
    for (unsigned seed = 0; seed < 8; seed++) {
        buffer plain = some_bytes(seed, (size_t)9000 * seed + 50);
        buffer packed = {0};
        put_fill(&packed, 0, 2 * plain.size + 1024);
        struct isal_zstream *stream = malloc(sizeof *stream);
        isal_deflate_stateless_init(stream);
        stream->level = seed / 4;
        stream->next_in = plain.data;
        stream->avail_in = (uint32_t)plain.size;
        stream->next_out = packed.data;
        stream->avail_out = (uint32_t)packed.size;
        assert_int_equal(isal_deflate_stateless(stream), COMP_OK);
        packed.size = stream->total_out;
        const harness_result *result = unpack(codecs, packed, streamed(LZ_ANY_SIZE));
        expect_ok(result, "stream");
        expect_bytes(result, "plain", plain.data, plain.size);
        free(stream);
        buffer_free(&packed);
        buffer_free(&plain);
    }
}

TEST(the_example_in_the_description_of_dcl_is_read) {
    buffer packed = borrowed(RD_LITERAL("\x00\x04\x82\x24\x25\x8F\x80\x7F"));
    const harness_result *result = unpack(&(codec){.method = DCL}, packed, streamed(LZ_ANY_SIZE));
    expect_ok(result, "stream");
    expect_bytes(result, "plain", RD_LITERAL("AIAIAIAIAIAIA"));
}

TEST(a_cut_stream_is_called_cut_and_gives_nothing_but_its_true_start) {
    buffer plain = some_bytes(1, 300);
    for (const codec *how = codecs; how < codecs + RD_COUNT(codecs); how++) {
        buffer packed = pack(how, plain);
        while (packed.size-- > 1) {
            const harness_result *result = unpack(how, packed, streamed(plain.size));
            expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "early");
            expect_bytes(result, "plain", plain.data, expect_artifact(result, "plain")->bytes.size);
        }
        buffer_free(&packed);
    }
    buffer_free(&plain);
}

TEST(a_damaged_stream_gives_its_size_or_an_error_whatever_the_windows) {
    rng random = {2};
    buffer plain = some_bytes(3, 900);
    for (const codec *how = codecs; how < codecs + RD_COUNT(codecs); how++) {
        buffer packed = pack(how, plain);
        for (unsigned turn = 0; turn < 100; turn++) {
            uint8_t *victim = packed.data + rng_below(&random, packed.size);
            uint8_t flip = (uint8_t)rng_between(&random, 1, 255);
            *victim ^= flip;
            lz_target target = {.to = turn % 2 ? LZ_TO_MEMORY : LZ_TO_ARTIFACT, .size = plain.size};
            const harness_result *result = unpack(how, packed, target);
            assert_false(result->halted);
            assert_in_range(expect_artifact(result, "plain")->bytes.size,
                            result->status == STATUS_OK ? plain.size : 0, plain.size);
            *victim ^= flip;
        }
        buffer_free(&packed);
    }
    buffer_free(&plain);
}

static void expect_corrupt(codec how, const void *bytes, size_t size, const char *words) {
    expect_error(unpack(&how, borrowed(bytes, size), streamed(100)), STATUS_PARTIAL, RD_CORRUPT,
                 words);
}

TEST(each_kind_of_damage_is_named) {
    const codec deflate = {.method = DEFLATE};
    const codec implode = {.method = IMPLODE};
    const codec dcl = {.method = DCL};
    expect_corrupt(deflate, RD_LITERAL("\x07"), "reserved type");
    expect_corrupt(deflate, RD_LITERAL("\x01\1\0\0\0x"), "complement");
    expect_corrupt(deflate, RD_LITERAL("\x05\0\0\0"), "no complete code for its code lengths");
    expect_corrupt(deflate, RD_LITERAL("\x05\0\x12\0\0"), "run of code lengths");
    expect_corrupt(deflate, RD_LITERAL("\x1B\x03\0"), "means nothing"); /* symbol 286 */
    expect_corrupt(deflate, RD_LITERAL("\x03\x3E\0"), "means nothing"); /* distance 30 */
    expect_corrupt(deflate, RD_LITERAL("\x03\x02\0"), "reaches outside");
    expect_corrupt(deflate, RD_LITERAL("\x03\0"), "to 0 bytes, not 100");
    expect_corrupt(implode, RD_LITERAL("\0\xF5"), "does not have 64 codes");
    expect_corrupt(implode, RD_LITERAL("\3\xF6\xF6\xF6\xF6"), "no complete code");
    expect_corrupt(dcl, RD_LITERAL("\0\7"), "cannot start with 00 07");
    expect_corrupt(dcl, RD_LITERAL("\2\4"), "cannot start with 02 04");
}

static const codec one_copy = {.method = ONE_COPY};

TEST(copies_overlap_at_every_distance) {
    enum { START = 2, BEFORE = 40 };
    for (unsigned distance = 1; distance <= BEFORE; distance++) {
        for (unsigned length = 1; length < 80; length += 1 + length / 8) {
            uint8_t bytes[START + BEFORE + 80] = {(uint8_t)distance, (uint8_t)length};
            for (unsigned i = 0; i < BEFORE + length; i++) {
                unsigned source = i < BEFORE ? i : BEFORE - distance + (i - BEFORE) % distance;
                bytes[START + i] = (uint8_t)(source + 1);
            }
            expect_bytes(unpack(&one_copy, borrowed(bytes, START + BEFORE), streamed(LZ_ANY_SIZE)),
                         "plain", bytes + START, BEFORE + length);
        }
    }
}

TEST(a_copy_from_before_the_start_finds_the_history_or_fails) {
    buffer copy = borrowed(RD_LITERAL("\6\10ab"));
    trial.history = LZ_ZEROS;
    expect_bytes(unpack(&one_copy, copy, streamed(10)), "plain", RD_LITERAL("ab\0\0\0\0ab\0\0"));
    trial.history = LZ_SPACES;
    trial.history.preset = (rd_span){(const uint8_t *)RD_LITERAL("xy")};
    expect_bytes(unpack(&one_copy, copy, streamed(10)), "plain", RD_LITERAL("ab  xyab  "));
    expect_corrupt(one_copy, RD_LITERAL("\0\1ab"), "reaches outside");
    trial.history = (lz_history){0};
    expect_corrupt(one_copy, RD_LITERAL("\3\1ab"), "reaches outside");
}

TEST(the_size_is_exact_unless_the_target_says_otherwise) {
    buffer copy = borrowed(RD_LITERAL("\2\4ab"));
    expect_error(unpack(&one_copy, copy, streamed(5)), STATUS_PARTIAL, RD_CORRUPT, "more than 5");
    expect_error(unpack(&one_copy, copy, streamed(7)), STATUS_PARTIAL, RD_CORRUPT,
                 "6 bytes, not 7");
    expect_ok(unpack(&one_copy, copy, (lz_target){.size = 7, .may_be_less = true}), "stream");
    const harness_result *cut = unpack(&one_copy, copy, (lz_target){.size = 5, .may_be_cut = true});
    expect_ok(cut, "stream");
    expect_bytes(cut, "plain", RD_LITERAL("ababa"));
}
