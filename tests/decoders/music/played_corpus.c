#include "decoders/music/played.h"
#include "support/corpus.h"

static void add_example(void *out, example given) {
    add_seed(out, given.format != NULL ? given.format : "adlib-music", given.name, "music=1",
             given.file);
}

CORPUS(played) {
    add_file(out, "tracker-module", "HILLS.MOD", mod());
    add_file(out, "adlib-music", "HILLS.IMF", music_make_imf(melody));
    add_file(out, "console-music", "HILLS.VGM", music_make_vgm(melody));
    for_each_example(add_example, out);
    add_seed(out, "tracker-module", "no-track.mod", "track=4", mod());
    add_seed(out, "tracker-module", "refused.mod", NULL, joined(mod(), BYTES("!")));
    add_seed(out, "console-music", "no-signature.nsf", NULL, BYTES("NESM"));
    add_seed(out, "adlib-music", "short.wlf", NULL, music_make_imf("a"));
    add_seed(out, "adlib-music", "alone/song.rol", NULL, BYTES("\0\0\4\0"));
    add_seed(out, "adlib-music", "rol/song.rol", "music=1", BYTES("\0\0\4\0"));
    add_seed(out, NULL, "rol/standard.bnk", NULL, BYTES("bank"));
    add_seed(out, "midi", "played.mid", "music=1", corpus_load("music/HILLS.MID"));
    add_seed(out, "cmf", "played.cmf", "music=1", corpus_load("music/HILLS.CMF"));
    add_seed(out, "psm", "played.psm", "music=1", corpus_load("music/HILLS.PSM"));
}
