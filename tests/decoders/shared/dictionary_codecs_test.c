/* LZSS, LZW and LZHUF. */
#include "support/codecs/lzhuf_pack.h"
#include "support/codecs/lzss_pack.h"
#include "support/codecs/lzw_pack.h"
#include "trial.h"

/* One of the first three is set. */
typedef struct codec {
    const lzss_style *lzss;
    const lzw_style *lzw;
    lzhuf_style lzhuf;
    size_t clear_after;
} codec;

static const lzw_style gif = {LSB_FIRST, 8, 12, .controls = LZW_CLEAR_AND_END};
static const lzw_style compress = {LSB_FIRST, 8, 16, .controls = LZW_CLEAR, .has_groups = true};
static const lzw_style keen = {MSB_FIRST, 8, 12, .early = 1, .controls = LZW_TWO_RESERVED};
static const lzss_style gba = {MSB_FIRST, true, LZSS_BIG_ENDIAN, 12, 3, .counts_back = true};
static const lzss_style szdd = {.word = LZSS_SPLIT,
                                .place_bits = 12,
                                .least_length = 3,
                                .start = 4080,
                                .history = {.exists = true, .fill = ' '}};

static void unpack_any(rd_reader *in, lz_window *window, const void *style) {
    const codec *how = style;
    if (how->lzss != NULL) {
        lzss_unpack(in, window, how->lzss);
    } else if (how->lzw != NULL) {
        lzw_unpack(in, window, how->lzw);
    } else {
        lzhuf_unpack(in, window, how->lzhuf);
    }
}

/* Frees the stream. */
static const harness_result *unpack(codec how, buffer packed, lz_target target) {
    return run_trial((trial_codec){unpack_any, &how}, packed, target);
}

static buffer pack(codec how, buffer plain) {
    rd_span bytes = {plain.data, plain.size};
    if (how.lzss != NULL) {
        return lzss_pack(bytes, how.lzss);
    }
    return how.lzw != NULL ? lzw_pack(bytes, how.lzw, how.clear_after)
                           : lzhuf_pack(bytes, how.lzhuf.symbols);
}

/* Frees the bytes. */
static void expect_round_trip(codec how, buffer plain) {
    expect_stream((trial_codec){unpack_any, &how}, pack(how, plain), plain);
}

/* ---- LZSS ----------------------------------------------------------------------------------- */

TEST(lzss_round_trips_in_any_style) {
    rng random = {1};
    for (unsigned round = 0; round < 150; round++) {
        lzss_style style = {.word = round % 3, .history.preset = {(const uint8_t *)"\1\2\3\1", 4}};
        style.flag_order = rng_below(&random, 2);
        style.flags_copies = rng_chance(&random, 50);
        style.place_bits = (uint8_t)rng_between(&random, 8, 15);
        style.least_length = (uint8_t)rng_between(&random, 2, 4);
        style.start = (uint16_t)rng_below(&random, 1U << style.place_bits);
        style.counts_back = rng_chance(&random, 30);
        style.history.exists = rng_chance(&random, 70);
        size_t size = round == 0 ? LZ_MEMORY + 999 : rng_between(&random, 1, 40 * round);
        expect_round_trip((codec){.lzss = &style},
                          compressible_bytes(&random, size, round % 2 ? 256 : 4));
    }
}

TEST(lzss_words_are_laid_out_as_in_known_streams) {
    expect_plain(unpack((codec){.lzss = &szdd}, BYTES("\3ab\xF0\xF1\x00\x80"), streamed(9)),
                 BYTES("ababab   "));
    expect_plain(unpack((codec){.lzss = &gba}, BYTES("\x20xy\x20\x01"), streamed(7)),
                 BYTES("xyxyxyx"));
    expect_error(unpack((codec){.lzss = &gba}, BYTES("\x20xy\x20\x02"), streamed(7)), STATUS_FAILED,
                 RD_CORRUPT, "outside");
}

/* ---- LZW ------------------------------------------------------------------------------------ */

TEST(lzw_round_trips_in_any_style) {
    rng random = {2};
    for (unsigned round = 0; round < 200; round++) {
        lzw_style style = {.order = round % 2, .controls = round % 5};
        style.literal_width = (uint8_t)(round % 3 == 0 ? rng_between(&random, 2, 7) : 8);
        style.most_width = (uint8_t)rng_between(&random, 9, 11);
        style.early = (uint8_t)(style.controls == LZW_AT_TOP ? 2 : rng_below(&random, 2));
        style.keeps_width = rng_chance(&random, 30);
        style.has_groups = style.literal_width == 8 && rng_chance(&random, 30);
        codec how = {.lzw = &style, .clear_after = rng_below(&random, 1500)};
        size_t size = rng_between(&random, 1, 1 + 50 * round);
        expect_round_trip(how, compressible_bytes(&random, size, 1U << style.literal_width));
    }
}

TEST(lzw_reads_the_pixels_of_a_small_gif) {
    buffer packed = BYTES("\x00\x51\xFC\x1B\x28\x70\xA0\xC1\x83\x01\x01");
    expect_plain(unpack((codec){.lzw = &gif}, packed, streamed(15)),
                 BYTES("\x28\xFF\xFF\xFF\x28\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"));
}

TEST(lzw_strings_outlive_the_window) {
    const lzw_style *styles[] = {&gif, &compress};
    for (size_t i = 0; i < RD_COUNT(styles); i++) {
        buffer plain =
            joined(compressible_bytes(&(rng){3}, 3000, 256), filled(7, LZ_MEMORY + LZ_REACH));
        expect_round_trip((codec){.lzw = styles[i]},
                          joined(plain, compressible_bytes(&(rng){3}, 3000, 256)));
    }
}

TEST(lzw_without_an_end_code_or_a_size_ends_with_its_input) {
    codec how = {.lzw = &compress, .clear_after = 99};
    buffer story = art_story();
    expect_plain(unpack(how, pack(how, story), streamed(LZ_ANY_SIZE)), story);
}

TEST(lzw_may_stop_at_a_full_window_only_if_asked) {
    codec how = {.lzw = &gif};
    for (size_t size = 1; size < 30; size++) {
        buffer plain = filled(9, 30);
        expect_error(unpack(how, pack(how, plain), streamed(size)), STATUS_FAILED, RD_CORRUPT,
                     "more than");
        lz_target target = {.to = LZ_TO_ARTIFACT, .size = size, .may_be_cut = true};
        expect_plain(unpack(how, pack(how, plain), target), cut_to(plain, size));
    }
}

TEST(lzw_codes_must_be_in_the_dictionary) {
    static const unsigned codes[][2] = {{258, 258}, {'a', 259}, {'a', 256}, {'a', 257}};
    for (size_t i = 0; i < RD_COUNT(codes); i++) {
        buffer packed = {0};
        put_bits(&(bit_writer){.out = &packed}, codes[i][0] << 9 | codes[i][1], 18);
        expect_error(unpack((codec){.lzw = &keen}, packed, streamed(3)), STATUS_FAILED, RD_CORRUPT,
                     rd_print("code %u is not", codes[i][1]).chars);
    }
}

/* ---- LZHUF ---------------------------------------------------------------------------------- */

TEST(lzhuf_round_trips_with_any_number_of_symbols) {
    rng random = {4};
    for (unsigned symbols = 257; symbols <= LZHUF_SYMBOLS; symbols++) {
        buffer plain =
            compressible_bytes(&random, rng_between(&random, 1, 6000), symbols % 2 ? 256 : 33);
        expect_round_trip((codec){.lzhuf = {.symbols = (uint16_t)symbols}},
                          joined(filled(' ', symbols % 7), plain));
    }
}

TEST(lzhuf_halves_its_weights_again_and_again) {
    buffer plain = filled(0, 70000);
    rng_fill(&(rng){5}, plain.data, plain.size);
    expect_round_trip((codec){.lzhuf = {.symbols = LZHUF_SYMBOLS}},
                      joined(art_scene_bytes(320, 200, 0), plain));
}

TEST(lzhuf_takes_only_the_zero_bytes_that_it_is_allowed) {
    codec how = {.lzhuf = {LZHUF_SYMBOLS, .zero_bytes = 2}};
    buffer packed = pack(how, (buffer){.data = (uint8_t[]){0}, .size = 1});
    assert_int_equal(packed.data[packed.size - 1], 0);
    expect_plain(unpack(how, cut_by(packed, 1), streamed(1)), filled(0, 1));
    expect_error(unpack(how, filled(0, 1), streamed(100)), STATUS_FAILED, RD_TRUNCATED, "ends");
}
