/* `ok` must not hide data: what becomes of the corpus files when other bytes follow them. */
#include "support/corpus.h"
#include "support/ends.h"
#include "support/variants.h"

static decode_case corpus_case(const char *path) {
    return (decode_case){
        .name = strrchr(path, '/') + 1, .bytes = corpus_load(path), .no_render = true};
}

TEST(a_format_that_can_tell_its_end_leaves_the_rest_unread) {
    static const char *const paths[] = {
        "atari7800/creatures.a78", "dos/CGA.PCX",        "dos/LEVEL.PCX",   "dos/RGB.PCX",
        "dos/METHOD1.RNC",         "dos/METHOD2.RNC",    "dos/OLD1.RNC",    "dos/STREAMS.DAT",
        "jazz/BLOCKS.000",         "jazz/BONUSMAP.000",  "jazz/BONUSY.000", "jazz/LEVEL1.000",
        "jazz/PANEL.000",          "jazz/PLANET.000",    "jazz/SUNSET.0SC", "jill/jill/JILL1.SHA",
        "jill/jill/JILL1.VCL",     "music/HILLS.CMF",    "music/HILLS.PSM", "music/HILLS16.PSM",
        "skyroads/MUZAX.LZS",      "skyroads/ROADS.LZS", "voc/MEDLEY.VOC",  "voc/TUNE.VOC"};
    for (size_t i = 0; i < RD_COUNT(paths); i++) {
        expect_tail_unread(corpus_case(paths[i]));
    }
}

TEST(so_does_one_that_takes_a_longer_file_only_when_forced) {
    static const char *const files[][2] = {{"dos/FAREWELL.BIN", "b800"},
                                           {"dos/HILLS.PAL", "vga-palette"},
                                           {"jazz/MACRO.1", "jazz-macro"},
                                           {"jazz/PANEL.000", "jazz-rle"},
                                           {"oracle/rooms/room0001.cmp", "oracle-room"}};
    for (size_t i = 0; i < RD_COUNT(files); i++) {
        decode_case input = corpus_case(files[i][0]);
        input.format = files[i][1];
        expect_tail_unread(input);
    }
}

TEST(in_a_format_that_runs_to_the_end_of_its_file_a_tail_is_never_ok) {
    static const char *const paths[] = {
        "atari7800/creatures.bin", "duke1/ANIM0.DN1",    "duke1/DN.DN1",
        "duke1/WORLDAL1.DN1",      "jazz/DIGITS.0FN",    "jazz/FONTS.000",
        "jazz/MENU.000",           "jazz/SOUNDS.000",    "jazz/SPRITES.000",
        "jill/jill/1.JN1",         "jill/jill/JILL.DMA", "jill/jill/JILL1.CFG",
        "jill/jill/JN1DEMO.MAC",   "skyroads/ANIM.LZS",  "skyroads/INTRO.LZS",
        "skyroads/INTRO.SND",      "skyroads/SFX.SND",   "skyroads/TREKDAT.LZS",
        "xge/CRITTERS.CBF",        "xge/HILLS.TBF",      "yoshi/level-00-obj.bin",
        "yoshi/level-00-spr.bin"};
    for (size_t i = 0; i < RD_COUNT(paths); i++) {
        decode_case input = corpus_case(paths[i]);
        assert_int_equal(decode(input)->status, STATUS_OK);
        put_and_free(&input.bytes, art_story());
        assert_int_not_equal(decode_and_free(input)->status, STATUS_OK);
    }
}
