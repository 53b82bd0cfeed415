/* Both layouts of Epic MegaGames' modules. */
#include "decoders/music/run.h"
#include "encoders/music/psm.h"
#include "support/corpus.h"
#include "support/variants.h"

typedef buffer module_maker(const psm_song *song);

static const struct {
    const char *variant;
    module_maker *make;
} layouts[] = {{"masi", music_make_masi}, {"psm16", music_make_psm16}};

#define LEVELS(text) \
    { (const uint8_t *)(text), sizeof(text) - 1 }

static const psm_song song = {
    .title = "  Caf\x82 Noir ",
    .speed = 3,
    .tempo = 140,
    .orders = "101",
    .patterns = {"a.!b@v>c", "."},
    .samples = {{2, 0, 64, 11025, "Drum", LEVELS("drum"), 1, 3},
                {3, 0, 64, 8000, "Empty", LEVELS(""), 0, 0},
                {7, PSM_LOOPS, 9, 0, "Bass", LEVELS("a bass"), 2, UINT32_MAX}}};

enum { LAST_CHUNK_SIZE = 8 + MASI_SAMPLE_HEADER_SIZE + 6 };

TEST(a_song_is_described_alike_in_both_layouts) {
    for (size_t i = 0; i < RD_COUNT(layouts); i++) {
        const harness_result *result = run(layouts[i].make(&song));
        expect_ok(result, "psm");
        expect_facts(result, "info.json",
                     "{'variant': '%s', 'title': 'Caf\\u00e9 Noir', 'channels': 4, 'speed': 3,"
                     " 'tempo': 140, 'orders': [1, 0, 1], 'patterns': [{'id': 0, 'rows': 8,"
                     " 'notes': 4}, {'id': 1, 'rows': 1, 'notes': 0}], 'samples': ["
                     " {'number': 2, 'name': 'Drum', 'volume': 64, 'loop': null},"
                     " {'number': 7, 'name': 'Bass', 'volume': 9, 'loop': [2, 6]}]}",
                     layouts[i].variant);
        assert_int_equal(expect_bytes(result, "samples/002.wav", "drum", 4)->shape.rate, 11025);
        assert_int_equal(expect_bytes(result, "samples/007.wav", "a bass", 6)->shape.rate, 8448);
        expect_no_artifact(result, "samples/003.wav");
    }
}

TEST(random_samples_come_back) {
    static uint8_t levels[20000];
    rng random = {1};
    for (unsigned round = 0; round < 40; round++) {
        psm_song noisy = song;
        size_t size = rng_between(&random, 1, round < 30 ? 200 : sizeof levels);
        rng_fill(&random, levels, size);
        noisy.samples[0].levels = (rd_span){levels, size};
        expect_bytes(run(layouts[round % 2].make(&noisy)), "samples/002.wav", levels, size);
    }
}

TEST(psm16_samples_may_be_unsigned_or_plain) {
    const unsigned flags[] = {PSM_UNSIGNED, PSM_PLAIN, PSM_UNSIGNED | PSM_PLAIN};
    for (size_t i = 0; i < RD_COUNT(flags); i++) {
        psm_song odd = song;
        odd.samples[0].flags = flags[i];
        expect_bytes(run(music_make_psm16(&odd)), "samples/002.wav", "drum", 4);
    }
}

TEST(a_loop_is_marked_in_the_wav_unless_it_is_empty) {
    psm_song looped = song;
    looped.samples[0].flags = PSM_LOOPS;
    looped.samples[0].loop_start = 3;
    buffer file = music_make_masi(&looped);
    const harness_result *result =
        decode((decode_case){.name = "A.PSM", .bytes = file, .encoded = true});
    expect_facts(result, "info.json", "{'samples': [{'loop': null}, {}]}");
    const buffer *wav = &expect_artifact(result, "samples/007.wav")->bytes;
    assert_memory_equal(wav->data + wav->size - 16, "\2\0\0\0\5\0\0\0\0\0\0\0\0\0\0", 16);
    buffer_free(&file);
}

TEST(a_sample_that_cannot_be_written_costs_only_itself) {
    psm_song odd = song;
    odd.samples[0].flags = PSM_16_BIT;
    const harness_result *result = run(music_make_psm16(&odd));
    expect_error(result, STATUS_PARTIAL, RD_UNSUPPORTED, "sample 2 has 16 bits");
    expect_facts(result, "info.json", "{'samples': [{'number': 7}]}");
    odd = song;
    odd.samples[0].number = 7;
    result = run(music_make_masi(&odd));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "second sample has the number 7");
    expect_bytes(result, "samples/007.wav", "drum", 4);
}

static buffer scripted(buffer script) {
    buffer file = music_begin_masi();
    music_put_chunk(&file, "SONG", music_masi_song(script));
    return file;
}

static const harness_result *run_two_songs(buffer second_script, const char *options) {
    buffer file = scripted(BYTES("\0\0\1P1  "));
    music_put_chunk(&file, "SONG", music_masi_song(second_script));
    return decode_and_free((decode_case){.name = "SONG.DAT", .bytes = file, .options = options});
}

TEST(all_songs_are_listed_and_track_chooses_one) {
    expect_facts(run_two_songs(BYTES("\0\0\7\3\1P2  "), NULL), "info.json",
                 "{'orders': [1], 'speed': 6, 'tracks': 2, 'songs': ["
                 " {'name': 'MAINSONG', 'orders': [1]}, {'orders': [2], 'speed': 3}]}");
    expect_facts(run_two_songs(BYTES("\0\0\7\3\1P2  "), "track=2"), "info.json",
                 "{'orders': [2], 'speed': 3}");
    expect_error(run_two_songs(BYTES("\0\0"), "track=3"), STATUS_FAILED, RD_BAD_OPTION, "1 to 2");
    expect_error(run_two_songs(BYTES("\0\0\x63"), NULL), STATUS_PARTIAL, RD_UNSUPPORTED, "song 2");
}

TEST(the_script_sets_the_pace_only_before_its_first_pattern) {
    buffer file = scripted(BYTES("\0\0\2....\3...\5..\6.\x0D...\x0E..\1P12 \7\1\x08\1\1P345"
                                 "\0\1P9  "));
    music_put_chunk(&file, "SONG", music_masi_song(BYTES("\0\0\1P8  \0")));
    music_put_chunk(&file, "NOTE", BYTES("odd"));
    music_put_chunk(&file, "TITL", BYTES("\0a\0b\0"));
    const harness_result *result = run(file);
    expect_ok(result, "psm");
    expect_facts(result, "info.json",
                 "{'orders': [12, 345], 'speed': 6, 'tempo': 125, 'title': 'a b'}");
}

TEST(a_title_that_is_cut_says_so) {
    buffer file = scripted(BYTES("\0\0\0"));
    buffer title = {0};
    put_fill(&title, 'a', 257);
    music_put_chunk(&file, "TITL", title);
    expect_error(run(file), STATUS_PARTIAL, RD_UNSUPPORTED, "a name is cut");
}

TEST(a_wrong_size_padding_and_appended_bytes_do_no_harm) {
    buffer file = music_make_masi(&song);
    put_text(&file, "Downloaded from somewhere");
    expect_ok(run(file), "psm");
    const uint32_t sizes[] = {0, UINT32_MAX};
    for (size_t i = 0; i < RD_COUNT(sizes); i++) {
        file = music_make_masi(&song);
        set_le32(&file, MASI_SIZE_AT, sizes[i]);
        put_fill(&file, 0x1A, 100);
        expect_ok(run(file), "psm");
    }
}

TEST(a_cut_keeps_the_samples_before_it_even_between_chunks) {
    const size_t cuts[] = {1, LAST_CHUNK_SIZE - 1, LAST_CHUNK_SIZE};
    for (size_t i = 0; i < RD_COUNT(cuts); i++) {
        buffer file = music_make_masi(&song);
        file.size -= cuts[i];
        const harness_result *result = run(file);
        expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "the file ends");
        expect_facts(result, "info.json", "{'samples': [{'number': 2}]}");
        expect_no_artifact(result, "samples/007.wav");
    }
    expect_every_cut_noticed("psm", music_make_masi(&song));
    expect_every_cut_noticed("psm", music_make_psm16(&song));
}

TEST(damage_before_the_order_list_fails_the_file) {
    const struct {
        const char *tag;
        buffer body;
        rd_error kind;
        const char *words;
    } cases[] = {
        {"PBOD", BYTES("sizePATT0   \0\0"), RD_UNSUPPORTED, "Sinaria"},
        {"PBOD", BYTES("sizeP1x \0\0"), RD_CORRUPT, "not a P and a number"},
        {"PBOD", BYTES("sizeP1  \1\0\1\0"), RD_CORRUPT, "a row is smaller"},
        {"PBOD", BYTES("sizeP1  \1\0\4\0\x80\0"), RD_CORRUPT, "1 byte early"},
        {"SONG", BYTES("MAINSONG \1\4"), RD_CORRUPT, "no order list"},
        {"SONG", music_masi_song(BYTES("\0\0\x09")), RD_UNSUPPORTED, "opcode 9"},
        {"\1\2\3\4", BYTES(""), RD_CORRUPT, "has no tag"},
        {"NOTE", BYTES(""), RD_CORRUPT, "without a song"},
    };
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        buffer file = music_begin_masi();
        music_put_chunk(&file, cases[i].tag, cases[i].body);
        music_put_chunk(&file, "NOTE", (buffer){0});
        expect_error(run(file), STATUS_FAILED, cases[i].kind, cases[i].words);
    }
}

TEST(psm16_is_partial_once_its_orders_are_read) {
    buffer file = music_make_psm16(&song);
    set_le16(&file, rd_le32(file.data + PSM16_PATTERNS_AT), 3);
    expect_error(run(file), STATUS_PARTIAL, RD_CORRUPT, "pattern 0 is smaller");
    file = music_make_psm16(&song);
    set_le32(&file, PSM16_ORDERS_AT, UINT32_MAX);
    expect_error(run(file), STATUS_FAILED, RD_TRUNCATED, "the file ends");
}

TEST(text_that_starts_with_psm_is_not_a_module) {
    expect_ok(run(BYTES("PSM is a format of modules.")), "dos-text");
    expect_error(run_as("psm", BYTES("PSM is a format of modules.")), STATUS_FAILED, RD_CORRUPT,
                 "does not end in \"FILE\"");
}

TEST(carving_takes_whole_known_chunks_with_a_song_among_them) {
    buffer file = music_make_masi(&song);
    size_t size = file.size;
    music_put_chunk(&file, "NOTE", (buffer){0});
    expect_carved(file, "psm", size);
    file = music_make_masi(&song);
    file.size -= 20;
    expect_carved(file, "psm", size - LAST_CHUNK_SIZE);
    expect_carved_behind(music_make_masi(&song), "psm", "psm");
    expect_carved(music_begin_masi(), "psm", 0);
    expect_carved(music_make_psm16(&song), "psm", 0);
}

TEST(a_comment_may_end_the_older_layout) {
    enum { COMMENT_AT = PSM16_SAMPLES_AT + 4 };
    buffer file = corpus_load("music/HILLS16.PSM");
    set_le32(&file, COMMENT_AT, file.size);
    put_and_free(&file, BYTES("\5\0hello"));
    const size_t size = file.size;
    expect_unread(decode_named("A.PSM", joined(file, BYTES("more"))), size, 4);
}
