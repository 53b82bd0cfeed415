#include "encoders/dos/rnc.h"
#include "shared/lz.h"
#include "support/decode.h"
#include "support/variants.h"

static const rnc_style method1 = {.method = 1};
static const rnc_style method2 = {.method = 2};
static const rnc_style old1 = {.method = 1, .is_old = true};
static const rnc_style old2 = {.method = 2, .is_old = true};

static const uint8_t verse[] = "over the hills and over the hills and far, far, far awaaaaaaaaaaay";
static const rd_span verse_span = {verse, sizeof verse};

static const harness_result *decode_packed(decode_case input) {
    input.name = "PACKED.DAT";
    return decode_and_free(input);
}

static const harness_result *unpack(buffer file) {
    return decode_packed((decode_case){.bytes = file});
}

static void expect_member(const harness_result *result, rd_span plain) {
    expect_ok(result, "rnc");
    assert_int_equal(expect_bytes(result, "000.bin", plain.data, plain.size)->shape.kind,
                     RD_MEMBER);
}

static void expect_failure(buffer file, rd_error kind, const char *words) {
    const harness_result *result = unpack(file);
    expect_error(result, STATUS_FAILED, kind, words);
    assert_int_equal(result->artifact_count, 0);
}

/* Bytes that these steps describe, with noise for their literals. */
static buffer play(const rnc_step *steps, size_t count) {
    rng random = {count};
    buffer plain = {0};
    for (const rnc_step *step = steps; step < steps + count; step++) {
        for (size_t i = 0; i < step->run; i++) {
            put_u8(&plain, rng_byte(&random));
        }
        put_fill(&plain, 0, step->length);
        lz_copy(plain.data + plain.size - step->length, step->distance, step->length);
    }
    return plain;
}

static void expect_steps(const rnc_step *steps, size_t count, rnc_style style) {
    buffer plain = play(steps, count);
    rd_span span = {plain.data, plain.size};
    expect_member(unpack(rnc_pack_steps(span, steps, count, style)), span);
    buffer_free(&plain);
}

/* ---- Valid streams -------------------------------------------------------------------------- */

static rnc_style draw_style(rng *random) {
    rnc_style style = {.method = rng_between(random, 1, 2)};
    style.is_old = rng_chance(random, 30);
    style.is_locked = !style.is_old && rng_chance(random, 20);
    style.key = !style.is_old && rng_chance(random, 20) ? (uint16_t)rng_below(random, 65536) : 0;
    style.chunk_steps = rng_below(random, 200);
    style.code_surplus = rng_chance(random, 30) ? rng_below(random, 15) : 0;
    style.first_bits = rng_below(random, 8);
    return style;
}

TEST(every_coding_round_trips) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        rng random = {seed};
        rnc_style style = draw_style(&random);
        uint8_t plain[6000];
        rd_span span = {plain, rng_between(&random, 1, seed % 2 ? 60 : sizeof plain)};
        rng_fill_compressible(&random, plain, span.size, style.is_old ? 16 : 256);
        buffer file = rnc_pack(span, style);
        size_t packed_size = file.size - (style.is_old ? RNC_OLD_HEADER_SIZE : RNC_HEADER_SIZE);
        rd_text key = rd_print("key=%u", style.key != 0 ? style.key : 0x1234U);
        const harness_result *result =
            decode_packed((decode_case){.bytes = file, .options = key.chars});
        expect_member(result, span);
        expect_facts(result, "info.json",
                     "{'streams': [{'offset': 0, 'method': %u, 'size': %zu, 'packed_size': %zu, "
                     "'old_format': %s, 'locked': %s, 'encrypted': %s}]}",
                     style.method, span.size, packed_size, style.is_old ? "true" : "false",
                     style.is_locked ? "true" : "false", style.key != 0 ? "true" : "false");
    }
}

TEST(streams_outgrow_both_buffers) {
    buffer plain = filled(0, 600000);
    rng_fill_compressible(&(rng){1}, plain.data, plain.size, 256);
    rng_fill(&(rng){2}, plain.data + 200000, 150000);
    rd_span span = {plain.data, plain.size};
    for (unsigned method = 1; method <= 2; method++) {
        buffer file = rnc_pack(span, (rnc_style){.method = method});
        expect_member(decode_packed((decode_case){.bytes = file, .once = true}), span);
    }
    buffer_free(&plain);
}

TEST(the_reference_agrees) {
    uint8_t plain[20000];
    uint8_t out[sizeof plain];
    rng_fill_compressible(&(rng){1}, plain, sizeof plain, 256);
    for (unsigned method = 1; method <= 2; method++) {
        buffer file = rnc_pack((rd_span){plain, sizeof plain}, (rnc_style){.method = method});
        assert_true(rnc_reference_unpack(file.data, out));
        assert_memory_equal(out, plain, sizeof plain);
        buffer_free(&file);
    }
}

TEST(method_1_takes_its_largest_values_across_slides) {
    static const rnc_step steps[] = {{65535, 1, 2}, {65535, 65536, 65537}, {65535, 65536, 65537},
                                     {0, 3, 65537}, {0, 65536, 2},         {65535, 0, 0}};
    expect_steps(steps, RD_COUNT(steps), method1);
}

TEST(every_short_match_may_overlap) {
    enum { MOST = 40 };
    rnc_step steps[MOST * MOST + 1] = {0};
    for (size_t i = 0; i < MOST * MOST; i++) {
        steps[i] = (rnc_step){i == 0 ? MOST : i % 19, 1 + i / MOST, 2 + i % MOST};
    }
    expect_steps(steps, RD_COUNT(steps), method1);
    expect_steps(steps, RD_COUNT(steps), method2);
}

TEST(method_2_has_sixteen_distance_codes) {
    rnc_step steps[2 * 16 + 2] = {{4096, 256, 2}};
    for (size_t high = 0; high < 16; high++) {
        steps[1 + 2 * high] = (rnc_step){1, 256 * (high + 1), 3 + high % 6};
        steps[2 + 2 * high] = (rnc_step){0, 256 * high + 1, 263 - high};
    }
    expect_steps(steps, RD_COUNT(steps), method2);
}

TEST(an_empty_stream_gives_an_empty_member) {
    const rd_span nothing = {verse, 0};
    expect_member(unpack(rnc_pack(nothing, method1)), nothing);
    expect_member(unpack(rnc_pack(nothing, method2)), nothing);
}

TEST(the_last_word_may_lack_its_second_byte) {
    unsigned found = 0;
    for (size_t size = 50; size < sizeof verse; size++) {
        buffer file = rnc_pack((rd_span){verse, size}, method1);
        if (file.data[file.size - 1] == 0) {
            file.size--;
            rnc_seal(&file);
            found++;
        }
        expect_member(unpack(file), (rd_span){verse, size});
    }
    assert_true(found > 0);
}

TEST(the_magic_may_be_three_full_stops_at_the_start_only) {
    buffer file = rnc_pack(verse_span, method1);
    memset(file.data, '.', 3);
    put_and_free(&file, rnc_pack(verse_span, method1));
    memset(file.data + file.size / 2, '.', 3);
    const harness_result *result = unpack(file);
    expect_member(result, verse_span);
    expect_no_artifact(result, "001.bin");
}

TEST(padding_changes_nothing) {
    const rnc_style styles[] = {method1, method2, old1, old2};
    for (size_t i = 0; i < RD_COUNT(styles); i++) {
        buffer file = rnc_pack(verse_span, styles[i]);
        put_fill(&file, 0x1A, 100);
        expect_member(unpack(file), verse_span);
    }
}

/* ---- Several streams ------------------------------------------------------------------------ */

TEST(streams_lie_at_any_offset_among_false_signatures) {
    buffer file = rnc_pack(verse_span, old2);
    put_text(&file, "RNC\1 is no header, nor RNC\3");
    size_t second = file.size;
    put_and_free(&file, rnc_pack((rd_span){verse, 9}, method2));
    put_and_free(&file, rnc_pack((rd_span){verse, 30}, method1));
    put_text(&file, "RNC\2");
    const harness_result *result = unpack(file);
    expect_member(result, verse_span);
    expect_bytes(result, "001.bin", verse, 9);
    expect_bytes(result, "002.bin", verse, 30);
    expect_facts(result, "info.json", "{'streams': [{}, {'offset': %zu}, {'method': 1}]}", second);
}

TEST(a_forced_file_need_not_start_with_a_stream) {
    buffer file = filled(0, 28);
    put_and_free(&file, rnc_pack(verse_span, method1));
    expect_unknown(decode((decode_case){.name = "GAME.EXE", .bytes = file}));
    expect_member(decode_packed((decode_case){.bytes = file, .format = "rnc"}), verse_span);
}

TEST(a_damaged_stream_costs_only_itself) {
    for (size_t damaged = 0; damaged < 3; damaged++) {
        buffer file = {0};
        for (size_t i = 0; i < 3; i++) {
            put_and_free(&file, rnc_pack(verse_span, method1));
        }
        size_t offset = damaged * file.size / 3;
        file.data[offset + RNC_HEADER_SIZE + 5] ^= 1;
        const harness_result *result = unpack(file);
        expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "packed bytes do not match");
        assert_int_equal(result->fault.offset, offset);
        expect_bytes(result, "001.bin", verse, sizeof verse);
        expect_no_artifact(result, "002.bin");
    }
}

TEST(a_cut_stream_behind_padding_is_damage) {
    buffer file = rnc_pack(verse_span, method1);
    put_fill(&file, 0, 3);
    put_and_free(&file, rnc_pack(verse_span, method2));
    file.size--;
    expect_error(unpack(file), STATUS_PARTIAL, RD_TRUNCATED, "packed bytes");
}

TEST(a_cut_stream_behind_other_bytes_is_damage) {
    static const uint8_t blank[200];
    buffer file = rnc_pack(verse_span, method1);
    put_text(&file, "a game's own header");
    put_and_free(&file, rnc_pack((rd_span){blank, sizeof blank}, method2));
    file.size--;
    expect_error(unpack(file), STATUS_PARTIAL, RD_TRUNCATED, "packed bytes");
}

TEST(a_stream_that_is_taken_back_leaves_its_number_to_the_next) {
    buffer file = rnc_pack((rd_span){verse, 30}, method1);
    file.data[RNC_CRC_AT] ^= 1;
    put_and_free(&file, rnc_pack(verse_span, method2));
    const harness_result *result = unpack(file);
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "unpacked bytes do not match");
    expect_bytes(result, "000.bin", verse, sizeof verse);
    expect_facts(result, "info.json", "{'streams': [{'method': 2}]}");
}

TEST(carving_takes_new_streams_whose_crc_matches) {
    buffer file = filled(0, 5);
    put_and_free(&file, rnc_pack(verse_span, method2));
    size_t size = file.size - 5;
    put_and_free(&file, rnc_pack(verse_span, old1));
    put_and_free(&file, rnc_pack(verse_span, method1));
    file.data[file.size - 1] ^= 1;
    put_text(&file, "RNC\1");
    put_fill(&file, 0, 20);
    put_text(&file, "RNC\3");
    const harness_result *result =
        decode((decode_case){.name = "GAME.DAT", .bytes = file, .task = TASK_CARVE});
    expect_bytes(result, "carved/00000005.rnc", file.data + 5, size);
    assert_int_equal(result->artifact_count, 1);
    buffer_free(&file);
}

/* ---- Refusals ------------------------------------------------------------------------------- */

TEST(an_encrypted_stream_needs_the_right_key) {
    for (unsigned method = 1; method <= 2; method++) {
        const rnc_style style = {.method = method, .key = 0xA5C3};
        expect_failure(rnc_pack(verse_span, style), RD_UNSUPPORTED, "its key is needed");
        decode_case wrong = {.bytes = rnc_pack(verse_span, style), .options = "key=0xA5C2"};
        expect_error(decode_packed(wrong), STATUS_FAILED, RD_CORRUPT, "key is probably wrong");
    }
}

TEST(other_files_are_refused_by_cause) {
    buffer file = rnc_pack(verse_span, method1);
    file.data[3] = 3;
    expect_unknown(decode((decode_case){.name = "A.RNC", .bytes = file}));
    expect_error(decode_packed((decode_case){.bytes = file, .format = "rnc"}), STATUS_FAILED,
                 RD_UNSUPPORTED, "not 3");
    expect_error(decode_packed((decode_case){.bytes = filled(0, 50), .format = "rnc"}),
                 STATUS_FAILED, RD_CORRUPT, "no RNC stream");
    file = filled(0, RNC_HEADER_SIZE);
    memcpy(file.data, RD_LITERAL("RNC\1"));
    expect_failure(file, RD_CORRUPT, "no packed bytes");
}

TEST(every_cut_fails) {
    const rnc_style styles[] = {method1, method2, old1, old2};
    for (size_t i = 0; i < RD_COUNT(styles); i++) {
        buffer file = rnc_pack(verse_span, styles[i]);
        const size_t size_if_old = RNC_OLD_HEADER_SIZE + rd_be32(file.data + RNC_PACKED_SIZE_AT);
        for (file.size--; file.size >= 4; file.size--) {
            bool looks_old = file.size == size_if_old;
            expect_error(decode((decode_case){.name = "CUT.RNC", .bytes = file}), STATUS_FAILED,
                         looks_old ? RD_CORRUPT : RD_TRUNCATED,
                         looks_old ? "or lacks its last 6 bytes" : "the file ends");
        }
        buffer_free(&file);
    }
}

TEST(the_unpacked_crc_is_checked) {
    buffer file = rnc_pack(verse_span, method2);
    file.data[RNC_CRC_AT] ^= 1;
    expect_failure(file, RD_CORRUPT, "unpacked bytes do not match");
}

TEST(a_wrong_size_fails) {
    const rnc_style styles[] = {method1, method2, old1, old2};
    for (size_t i = 0; i < RD_COUNT(styles); i++) {
        for (size_t size = 1; size < 2 * sizeof verse; size++) {
            if (size == sizeof verse) {
                continue;
            }
            buffer file = rnc_pack(verse_span, styles[i]);
            set_be32(&file, RNC_SIZE_AT, size);
            expect_failure(file, RD_CORRUPT, "stream");
        }
    }
    buffer file = rnc_pack(verse_span, method1);
    set_be32(&file, RNC_SIZE_AT, 20);
    expect_failure(file, RD_CORRUPT, "more bytes than its header says");
    file = rnc_pack(verse_span, method2);
    set_be32(&file, RNC_SIZE_AT, UINT32_MAX);
    expect_failure(file, RD_CORRUPT, "fewer bytes than its header says");
}

TEST(a_match_cannot_reach_before_the_start) {
    static const rnc_step steps[] = {{4, 5, 3}, {0, 0, 0}};
    const rd_span plain = {verse, 7};
    expect_failure(rnc_pack_steps(plain, steps, 2, method1), RD_CORRUPT, "before the start");
    expect_failure(rnc_pack_steps(plain, steps, 2, method2), RD_CORRUPT, "before the start");
    expect_failure(rnc_pack_steps(plain, steps, 2, old1), RD_CORRUPT, "old format");
}

/* One chunk of one run, whose table has these code lengths and whose code is all zeros. */
static buffer chunk_with_lengths(const char *lengths) {
    buffer file = rnc_pack(verse_span, method1);
    file.size = RNC_HEADER_SIZE;
    word_writer bits = {.out = &file};
    put_word_bits(&bits, 0, 2);
    put_word_bits(&bits, strlen(lengths), 5);
    for (; *lengths != '\0'; lengths++) {
        put_word_bits(&bits, (size_t)(*lengths - '0'), 4);
    }
    put_word_bits(&bits, 0, 2 * 5);
    put_word_bits(&bits, 1, 16);
    put_fill(&file, 0, 8);
    rnc_seal(&file);
    return file;
}

TEST(huffman_tables_are_checked) {
    expect_failure(chunk_with_lengths("111"), RD_CORRUPT, "more codes than can exist");
    expect_failure(chunk_with_lengths(""), RD_CORRUPT, "no valid value");
    expect_failure(chunk_with_lengths("000000000000000001"), RD_CORRUPT, "no valid value");
}

TEST(the_old_format_may_leave_one_byte_unread) {
    for (size_t unread = 1; unread <= 2; unread++) {
        buffer file = rnc_pack(verse_span, old1);
        size_t packed_size = file.size - RNC_OLD_HEADER_SIZE;
        put_fill(&file, 0, unread);
        memmove(file.data + RNC_OLD_HEADER_SIZE + unread, file.data + RNC_OLD_HEADER_SIZE,
                packed_size);
        set_be32(&file, RNC_PACKED_SIZE_AT, packed_size + unread);
        if (unread == 1) {
            expect_member(unpack(file), verse_span);
        } else {
            expect_failure(file, RD_CORRUPT, "old format");
        }
    }
}

TEST(damage_behind_a_right_packed_crc_never_gives_other_bytes) {
    uint8_t plain[1500];
    rng random = {7};
    rng_fill_compressible(&random, plain, sizeof plain, 256);
    for (unsigned round = 0; round < 400; round++) {
        rd_span span = {plain, sizeof plain};
        buffer file = rnc_pack(span, (rnc_style){.method = 1 + round % 2, .chunk_steps = 20});
        size_t place = rng_between(&random, RNC_HEADER_SIZE, (uint32_t)file.size - 1);
        file.data[place] = rng_byte(&random);
        rnc_seal(&file);
        const harness_result *result = unpack(file);
        if (result->status != STATUS_FAILED) {
            expect_member(result, span);
        }
    }
}
