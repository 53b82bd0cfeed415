/* A song of each kind that is measured but never carved, which ends just where it says. */
#include "decoders/music/played.h"
#include "support/corpus.h"
#include "support/decode.h"

/* Zeros up to this size. */
static buffer until(buffer file, size_t size) {
    put_until(&file, 0, size);
    return file;
}

/* In every module, the samples have 10 bytes. */
static buffer with_samples(buffer file) {
    return followed_by(file, 's', 10);
}

static buffer composer_669(void) {
    buffer file = with_le16(until(BYTES("JN"), 497 + 25 + 1536), 110, 0x101);
    return with_samples(with_byte(file, 497 + 13, 10));
}

static buffer asylum(void) {
    buffer file = with_le16(until(BYTES("ASYLUM Music"), 294 + 64 * 37 + 2048), 34, 0x101);
    return with_samples(with_byte(file, 294 + 25, 10));
}

/* Its two samples share their bytes. */
static buffer amf(void) {
    buffer file = until(joined(until(BYTES("AMF\x0E"), 36), BYTES("\2\1\1\0\1")), 75 + 4);
    for (int i = 0; i < 2; i++) {
        put_and_free(&file, with_byte(with_byte(until(BYTES("\1"), 65), 46, 1), 50, 10));
    }
    return with_samples(joined(file, BYTES("\1\0\1\0\0abc")));
}

static buffer farandole(void) {
    buffer file = with_le16(until(BYTES("FAR\xFE"), 869 + 6 + 8 + 48), 47, 869);
    return with_samples(with_byte(with_byte(with_byte(file, 357, 6), 875, 4), 883 + 32, 10));
}

static buffer orpheus(void) {
    buffer file = until(joined(filled(0, 34), BYTES("\1\0\1")), 60);
    file = with_byte(until(joined(file, BYTES("IM10")), 832 + 6 + 384 + 64), 832, 6);
    return with_samples(with_byte(with_byte(file, 838 + 378, 1), 838 + 384 + 16, 10));
}

static buffer ultra_tracker(void) {
    buffer file = with_byte(until(BYTES("MAS_UTrack_V004"), 49 + 66 + 256 + 3), 48, 1);
    file = with_byte(with_byte(with_byte(file, 49 + 52, 2), 49 + 56, 7), 49 + 61, 4);
    return with_samples(joined(file, BYTES("first\xFC\x3Fother")));
}

static buffer gdm(void) {
    buffer file = with_byte(with_byte(until(BYTES("GDM\xFE"), 157 + 62), 128, 157), 132, 219);
    return with_samples(with_byte(file, 157 + 45, 10));
}

static buffer ptm(void) {
    buffer file = until(joined(with_byte(filled(0, 44), 34, 1), BYTES("PTMF")), 608 + 80);
    return with_samples(with_byte(with_le16(with_byte(file, 608, 1), 608 + 18, 688), 608 + 22, 10));
}

static buffer stm(void) {
    buffer file = until(joined(filled(0, 20), BYTES("!Scream!")), 73 * 16);
    return with_samples(
        with_byte(with_byte(with_byte(file, 48 + 14, 73), 48 + 16, 10), 48 + 22, 1));
}

static buffer amd(uint8_t version, buffer tracks) {
    return joined(followed_by(joined(filled(0, 1062), BYTES("MaDoKaN96")), version, 1), tracks);
}

static buffer rol(void) {
    buffer file = with_byte(until(BYTES("\0\0\4\0"), 203 + 6), 201, 1);
    for (int voice = 0; voice < 11; voice++) {
        put_and_free(&file, joined(filled(0, 15), BYTES("\5\0n\0\2\0n\0\3\0")));
        put_and_free(&file, with_byte(filled(0, 17 + 14), 15, 1));
        put_fill(&file, 0, 2 * 17);
    }
    return file;
}

static void for_each_song(void (*take)(void *context, example given), void *context) {
    const char *module = "tracker-module";
    const char *adlib = "adlib-music";
    const example songs[] = {
        {"A.669", composer_669(), module, NULL},
        {"ASYLUM.AMF", asylum(), module, NULL},
        {"A.AMF", amf(), module, NULL},
        {"A.FAR", farandole(), module, NULL},
        {"ORPHEUS.IMF", orpheus(), module, NULL},
        {"A.ULT", ultra_tracker(), module, NULL},
        {"A.GDM", gdm(), module, NULL},
        {"A.PTM", ptm(), module, NULL},
        {"A.STM", stm(), module, NULL},
        {"A.MED", with_samples(BYTES("MMD1\0\0\0\x12")), module, NULL},
        {"A.OKT", with_samples(BYTES("OKTASONGCMOD\0\0\0\0SBOD\0\0\0\x0A")), module, NULL},
        {"A.DSM", with_samples(BYTES("RIFF\x16\0\0\0DSMFINST\x0A\0\0\0")), module, NULL},
        {"A.MDL", with_samples(BYTES("DMDL\x11SA\x0A\0\0\0")), module, NULL},
        {"PLAIN.AMD", amd(0x10, filled(0, (size_t)9 * 64 * 3)), adlib, NULL},
        {"PACKED.AMD", amd(0x11, joined(filled(0, 18), BYTES("\1\0\0\0\1bc\xBF"))), adlib, NULL},
        {"A.D00", with_byte(until(BYTES("JCH\x26\x02\x66"), 130), 109, 130), adlib, NULL},
        {"FIRST.DRO", BYTES("DBRAWOPL\0\0\1\0time\2\0\0\0\1ab"), adlib, NULL},
        {"WIDE.DRO", BYTES("DBRAWOPL\0\0\1\0time\2\0\0\0\1\0\0\0ab"), adlib, NULL},
        {"SECOND.DRO", BYTES("DBRAWOPL\2\0\0\0\1\0\0\0time\0\0\0\1\2\1cab"), adlib, NULL},
        {"A.RAW", BYTES("RAWADATA\xFF\xFFop\xFF\xFF"), adlib, NULL},
        {"A.ROL", rol(), adlib, NULL},
        {"A.IMF", music_make_imf(melody), adlib, NULL},
        {"OPL.VGM", with_le16(opl_vgm(0x50, 0x20), 4, 3891 - 4), adlib, NULL},
        {"A.VGM", music_make_vgm(melody), "console-music", NULL},
    };
    for (size_t i = 0; i < RD_COUNT(songs); i++) {
        take(context, songs[i]);
    }
}

static const harness_result *decode_song(example song, buffer bytes) {
    return decode_and_free((decode_case){.name = song.name,
                                         .bytes = bytes,
                                         .format = song.format,
                                         .companions = {{"STANDARD.BNK", BYTES("bank")}}});
}

static buffer bytes_of(example song) {
    return copy_of(song.file.data, song.file.size);
}

static void check_song(void *context, example song) {
    (void)context;
    expect_ok(decode_song(song, bytes_of(song)), song.format);
    expect_ok(decode_song(song, followed_by(bytes_of(song), 0x1A, 9)), song.format);
    expect_error(decode_song(song, cut_by(song.file, 1)), STATUS_PARTIAL, RD_TRUNCATED, "ends");
}

TEST(a_song_is_ok_whole_or_padded_and_partial_without_its_last_byte) {
    for_each_song(check_song, NULL);
}

/* Each has two blocks. The CRCs are zlib's, inverted. */
static buffer a2m(bool is_wide) {
    return is_wide ? with_samples(until(BYTES("_A2module_\xB2\x5D\x48\xF0\x09\1\6\0\0\0\4"), 84))
                   : BYTES("_A2module_\xF1\x81\x00\xC3\1\x10\2\0\1\0unusedabc");
}

TEST(a_damaged_a2m_never_reaches_the_player) {
    for (int is_wide = 0; is_wide <= 1; is_wide++) {
        buffer changed = a2m(is_wide);
        changed.data[changed.size - 1] ^= 1;
        expect_ok(decode_named("A", a2m(is_wide)), "adlib-music");
        expect_error(decode_named("A", changed), STATUS_FAILED, RD_CORRUPT, "CRC");
        expect_error(decode_named("A", cut_by(a2m(is_wide), 1)), STATUS_FAILED, RD_TRUNCATED,
                     "ends");
    }
}

static void add_song(void *out, example song) {
    add_seed(out, song.format, rd_print("seeds/sizes/%s", song.name).chars, NULL, song.file);
}

CORPUS(song_sizes) {
    for_each_song(add_song, out);
    add_seed(out, "adlib-music", "seeds/sizes/A.A2M", NULL, a2m(false));
    add_seed(out, "adlib-music", "seeds/sizes/WIDE.A2M", NULL, a2m(true));
}
