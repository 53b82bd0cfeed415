#include "art.h"

enum { PROGRAM_KIND_AT = 6, SAVE_KIND_AT = 44 };

#define STREAM "a\2\21\32\1b\30\33\31\0\30"
#define CELLS "a\17b\22b\22 \222 \7 \7"

static buffer program(buffer stream) {
    buffer file = filled(0x90, 4);
    put_le16(&file, stream.size);
    put_le24(&file, 2);
    put_text(&file, "TheDraw COM file Screen Save");
    put_until(&file, 0, 240);
    return joined(file, stream);
}

static buffer save_file(buffer stream) {
    buffer file = BYTES("\x15TheDraw Save File");
    put_until(&file, 0, 367);
    put_le16(&file, stream.size);
    return joined(file, stream);
}

TEST(both_wrappings_hold_one_stream) {
    expect_cells(decode_named("A", program(BYTES(STREAM))), BYTES(CELLS));
    expect_cells(decode_named("A", save_file(BYTES(STREAM))), BYTES(CELLS));
}

TEST(a_crunched_screen_knows_its_end) {
    expect_ends_checked((decode_case){.name = "A", .bytes = program(BYTES(STREAM))});
}

TEST(a_bad_code_keeps_what_came_before) {
    const harness_result *result = decode_named("A", program(BYTES("ab\34c")));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "unknown code 28");
    expect_text(result, "screen.txt", "ab\n");
}

TEST(other_kinds_and_endless_rows_are_refused) {
    expect_error(decode_named("A", with_byte(program(BYTES("a")), PROGRAM_KIND_AT, 1)),
                 STATUS_FAILED, RD_UNSUPPORTED, "programs of kind 1");
    expect_error(decode_named("A", with_byte(save_file(BYTES("a")), SAVE_KIND_AT, 1)),
                 STATUS_FAILED, RD_UNSUPPORTED, "files of kind 1");
    expect_error(decode_named("A", program(filled('a', 1001))), STATUS_FAILED, RD_LIMIT, "1000");
}

CORPUS(thedraw) {
    add_file(out, "thedraw", "SIGN.TD",
             save_file(BYTES("\16\21\32\13\xDC\30\31\1Way out\31\2\30")));
    add_seed(out, "thedraw", "seeds/A.COM", NULL, program(BYTES(STREAM "\34")));
    add_seed(out, "thedraw", "seeds/CUT.COM", NULL, cut_by(program(BYTES(STREAM)), 2));
    add_seed(out, "thedraw", "seeds/WIDE.COM", NULL, program(filled('a', 1001)));
    add_seed(out, "thedraw", "seeds/KIND.COM", NULL,
             with_byte(program(BYTES("a")), PROGRAM_KIND_AT, 1));
    add_seed(out, "thedraw", "seeds/KIND.TD", NULL,
             with_byte(save_file(BYTES("a")), SAVE_KIND_AT, 1));
}
