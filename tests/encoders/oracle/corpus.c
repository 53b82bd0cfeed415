#include "support/corpus.h"
#include "encoders/oracle/room.h"

static void add_room_seed(corpus *out, const char *path, const char *options, buffer bytes) {
    corpus_add(out, (corpus_file){path, "oracle-room", options, .is_seed_only = true}, bytes);
}

static buffer drawn_room(oracle_mode mode, unsigned number) {
    uint8_t dictionary[ORACLE_DICTIONARY_SIZE];
    uint8_t tiles[ORACLE_LARGE_BYTES];
    oracle_draw_dictionary(dictionary);
    oracle_draw_room(tiles, mode == ORACLE_DICTIONARY, number);
    return oracle_room_file(mode, tiles, dictionary);
}

static void add_rooms(corpus *out) {
    static const char *const paths[] = {"rooms/room0000.cmp", "rooms/room0001.cmp",
                                        "rooms/room0002.cmp", "rooms/room0503.cmp"};
    for (unsigned mode = 0; mode < RD_COUNT(paths); mode++) {
        corpus_add(out, (corpus_file){.path = paths[mode], .format = "oracle-room"},
                   drawn_room((oracle_mode)mode, mode));
    }
    buffer dictionary = {0};
    put_fill(&dictionary, 0, ORACLE_DICTIONARY_SIZE);
    oracle_draw_dictionary(dictionary.data);
    corpus_add(out, (corpus_file){.path = "rooms/dictionary5.bin"}, dictionary);
}

static void add_room_seeds(corpus *out) {
    static const char *const variants[][2] = {
        {"rooms/bare.bin", "mode=dictionary offset=1 dictionary=dictionary5.bin"},
        {"rooms/nameless.bin", NULL},
        {"rooms/room04aF.cmp", NULL},
        {"rooms/room0504.cmp", "dictionary_offset=4000"},
        {"rooms/room0505.cmp", "dictionary_offset=5000"},
        {"rooms/room0506.cmp", "offset=500"},
        {"rooms/room0507.cmp", "offset=1"},
        {"rooms/room05xy.cmp", NULL},
    };
    for (size_t i = 0; i < RD_COUNT(variants); i++) {
        add_room_seed(out, variants[i][0], variants[i][1], drawn_room(ORACLE_DICTIONARY, 4));
    }
    buffer cut = drawn_room(ORACLE_COMMON8, 5);
    cut.size /= 2;
    add_room_seed(out, "rooms/room0010.cmp", NULL, cut);
    buffer padded = drawn_room(ORACLE_COMMON16, 6);
    put_bytes(&padded, RD_LITERAL("\0\x1A"));
    add_room_seed(out, "rooms/room0011.cmp", NULL, padded);
}

void make_corpus(corpus *out) {
    add_rooms(out);
    add_room_seeds(out);
}
