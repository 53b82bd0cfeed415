/* A file on each side of every rule of the formats that need a player. */
#ifndef TESTS_DECODERS_MUSIC_PLAYED_H
#define TESTS_DECODERS_MUSIC_PLAYED_H

#include <retrodec/bytes.h>

#include "encoders/music/played.h"
#include "support/variants.h"

static const char melody[] = "a.e.h.m.j.h.e...f.j.h.e.c.e.a...";
static const char bass[] = "a...h...f...a...f...a...h...a...";

static inline buffer mod(void) {
    return music_make_mod("Over the Hills", melody, bass);
}

/* 3,891 bytes, the size of an HSC of two patterns, that no rule takes but for these. */
static inline buffer marked(size_t offset, const char *mark, size_t size) {
    buffer file = filled(0, 3891);
    memcpy(file.data + offset, mark, size);
    return file;
}

static inline buffer opl_vgm(size_t clock_at, uint16_t data_offset) {
    buffer file = marked(0, RD_LITERAL("Vgm \0\0\0\0\x51\1"));
    return with_le16(with_le16(file, 0x34, data_offset), clock_at, 1);
}

static inline buffer adl(size_t table_at, uint16_t first) {
    return with_le16(marked(table_at, RD_LITERAL("\xFF\xFF")), table_at + 2, first);
}

typedef struct example {
    const char *name;
    buffer file;
    const char *format; /* NULL for a stranger */
    const char *kind;
} example;

static inline void for_each_example(void (*take)(void *context, example given), void *context) {
    const example examples[] = {
        {"xm", marked(0, RD_LITERAL("Extended Module: ")), "tracker-module", "any"},
        {"s3m", marked(44, RD_LITERAL("SCRM")), "tracker-module", "any"},
        {"6chn", marked(MOD_TAG_AT, RD_LITERAL("6CHN")), "tracker-module", "any"},
        {"16ch", marked(MOD_TAG_AT, RD_LITERAL("16CH")), "tracker-module", "any"},
        {"16cn", marked(MOD_TAG_AT, RD_LITERAL("16CN")), "tracker-module", "any"},
        {"16cm", marked(MOD_TAG_AT, RD_LITERAL("16CM")), NULL, NULL},
        {"amf", marked(0, RD_LITERAL("AMF\x0E")), "tracker-module", "any"},
        {"later-amf", marked(0, RD_LITERAL("AMF\x0F")), NULL, NULL},
        {"669", marked(0, RD_LITERAL("JN")), "tracker-module", "any"},
        {"script", with_le16(marked(0, RD_LITERAL("if")), 110, 'e'), NULL, NULL},
        {"refused", joined(mod(), BYTES("!")), NULL, NULL},
        {"rad", marked(0, RD_LITERAL("RAD by REALiTY!!")), "adlib-music", "rad"},
        {"amd", marked(1062, RD_LITERAL("MaDoKaN96")), "adlib-music", "amd"},
        {"opl2", opl_vgm(0x50, 0x20), "adlib-music", "vgm"},
        {"opl3", opl_vgm(0x5C, 0x2C), "adlib-music", "vgm"},
        {"clock-in-data", opl_vgm(0x50, 0x1C), "console-music", "vgm"},
        {"adl1", adl(120, 600), "adlib-music", "adl"},
        {"adl2", adl(120, 1000), "adlib-music", "adl"},
        {"adl3", adl(500, 2000), "adlib-music", "adl"},
        {"adl-with-gap", adl(120, 602), NULL, NULL},
        {"adl-leads-out", with_le16(adl(120, 600), 124, 4000), NULL, NULL},
        {"song.hsc", marked(0, RD_LITERAL("x")), "adlib-music", "hsc"},
        {"short.hsc", cut_by(marked(0, RD_LITERAL("x")), 1), NULL, NULL},
        {"unsized", with_le16(joined(BYTES("\0\0"), music_make_imf(melody)), 2, 0), "adlib-music",
         "imf"},
        {"footer", joined(music_make_imf(melody), BYTES("end")), "adlib-music", "imf"},
        {"bare", with_le16(joined(BYTES("\1\1"), music_make_imf(melody)), 2, 0), "adlib-music",
         "imf"},
        {"picture", filled(0xB6, 4096), NULL, NULL},
        {"three-notes", music_make_imf("ace"), NULL, NULL},
        {"no-register", with_le16(music_make_imf(melody), 2, 0xA9), NULL, NULL},
        {"nsf", marked(0, RD_LITERAL("NESM\x1A")), "console-music", "nsf"},
        {"spc", marked(0, RD_LITERAL("SNES-SPC700 Sound File Data")), "console-music", "spc"},
    };
    for (size_t i = 0; i < RD_COUNT(examples); i++) {
        take(context, examples[i]);
    }
}

#endif
