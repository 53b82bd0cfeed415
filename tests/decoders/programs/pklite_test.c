#include <stdlib.h>

#include "packers.h"

typedef struct style {
    bool is_extra, is_large;
    size_t start;
    unsigned escape; /* optional: one that comes before the end code */
} style;

/* For the lengths from 2 on. The last is followed by a byte. */
static const char *const small_codes[] = {"010",  "00",   "100",  "101", "1100",
                                          "1101", "1110", "1111", "011"};
static const char *const large_codes[] = {
    "10",        "11",        "000",       "0010",      "0011",      "0100",
    "01010",     "01011",     "01100",     "011010",    "011011",    "0111010",
    "0111011",   "0111100",   "01111010",  "01111011",  "01111100",  "011111010",
    "011111011", "011111100", "011111101", "011111110", "011111111", "011100"};

static unsigned long_base(style how) {
    return how.is_large ? 25 : 10;
}

static void put_length(flag_writer *flags, unsigned length, style how) {
    put_code(flags, "1");
    put_code(flags, (how.is_large ? large_codes : small_codes)[rd_min(length, long_base(how)) - 2]);
    if (length >= long_base(how)) {
        put_u8(&flags->out, length - long_base(how));
    }
}

static void put_high_distance(flag_writer *flags, unsigned high) {
    if (high == 0) {
        put_code(flags, "1");
    } else if (high < 3) {
        put_flags(flags, high - 1, 4);
    } else if (high < 7) {
        put_flags(flags, high + 1, 5);
    } else if (high < 14) {
        put_flags(flags, high + 9, 6);
    } else {
        put_flags(flags, high + 32, 7);
    }
}

static buffer stream_of(rd_span image, style how) {
    flag_writer flags = start_flags();
    lz_token *tokens = find_matches(
        image, (match_rules){.shortest = 2, .longest = 262, .reach = 8191, .shortest_reach = 255});
    for (const lz_token *token = tokens; token->length > 0; token++) {
        if (token->distance == 0) {
            put_code(&flags, "0");
            put_u8(&flags.out, token->byte ^ (how.is_extra ? 16 - flags.used : 0));
            continue;
        }
        put_length(&flags, token->length, how);
        if (token->length > 2) {
            put_high_distance(&flags, token->distance >> 8);
        }
        put_u8(&flags.out, token->distance);
    }
    free(tokens);
    if (how.escape != 0) {
        put_length(&flags, long_base(how) + how.escape, how);
    }
    put_length(&flags, long_base(how) + 255, how);
    return flags.out;
}

static void put_plain_relocations(buffer *out, plan program) {
    for (size_t i = 0; i < program.relocation_count; i++) {
        put_u8(out, 1);
        put_le16(out, program.relocations[i] / MZ_PARAGRAPH);
        put_le16(out, program.relocations[i] % MZ_PARAGRAPH);
    }
    put_u8(out, 0);
}

static void put_extra_relocations(buffer *out, plan program) {
    for (size_t base = 0, next = 0; next < program.relocation_count; base += 0xFFF0) {
        size_t end = next;
        while (end < program.relocation_count && program.relocations[end] < base + 0xFFF0) {
            end++;
        }
        put_le16(out, end - next);
        while (next < end) {
            put_le16(out, program.relocations[next++] - base);
        }
    }
    put_le16(out, 0xFFFF);
}

static buffer stub_of(style how) {
    buffer stub = filled(0x50, how.is_extra);
    put_bytes(&stub, RD_LITERAL("\xB8\x00\x10\xBA\x00\x01\x3B\xC4\x73"));
    put_until(&stub, 0xFF, how.start);
    return stub;
}

static buffer body_of(plan program, style how) {
    buffer body = joined(stub_of(how), stream_of(program.image, how));
    (how.is_extra ? put_extra_relocations : put_plain_relocations)(&body, program);
    put_le16(&body, program.start.ss);
    put_le16(&body, program.start.sp);
    put_le16(&body, program.start.cs);
    put_le16(&body, program.start.ip);
    return body;
}

static buffer exe_of(buffer body) {
    return plain_exe(body, 0xFFF0, 0x100);
}

static buffer small(style how) {
    how.start = 0x1D0;
    return exe_of(body_of(small_program(), how));
}

static buffer com_of(rd_span image) {
    const style how = {.start = 0x1CE};
    return joined(stub_of(how), stream_of(image, how));
}

TEST(each_mode_and_start_is_found) {
    for (unsigned mode = 0; mode < 4; mode++) {
        style how = {mode & 1, mode & 2, 0x100 + (size_t)mode / 2 * 0x2F0, mode & 2 ? 254 : 0};
        buffer file = exe_of(followed_by(body_of(large_program(), how), 7, (size_t)mode * 5));
        expect_program(decode_named("A.EXE", joined(file, BYTES("overlay"))), "pklite",
                       large_program(), "overlay");
    }
}

TEST(a_com_program_unpacks_whatever_its_name_and_padding) {
    rd_span image = small_program().image;
    const harness_result *result = decode_named("A.EXE", com_of(image));
    expect_ok(result, "pklite");
    expect_bytes(result, "image.bin", image.data, image.size);
    expect_bytes(result, "unpacked.com", image.data, image.size);
    expect_no_artifact(result, "info.json");
    expect_padding_ignored((decode_case){.name = "A.COM", .bytes = com_of(image)});
    expect_cuts_noticed((decode_case){.name = "A.COM", .bytes = com_of(image)});
}

TEST(what_no_trial_uses_up_stays_unknown) {
    const style how = {.start = 0x200};
    plan astray = small_program();
    astray.start.cs = 96;
    expect_unknown(decode_named("A.EXE", exe_of(body_of(astray, how))));
    buffer slack = followed_by(body_of(small_program(), how), 7, 16);
    expect_unknown(decode_named("A.EXE", exe_of(slack)));
    expect_unknown(decode_named("A.EXE", small((style){.is_large = true, .escape = 253})));
    expect_unknown(decode_named("A.EXE", small((style){.escape = 254})));
    expect_unknown(decode_named("A.COM", followed_by(com_of(small_program().image), 7, 16)));
    expect_unknown(decode_named("A.COM", followed_by(com_of(small_program().image), 0, 65536)));
    expect_cuts_noticed((decode_case){.name = "A.EXE", .bytes = small((style){0})});
}

CORPUS(pklite) {
    add_file(out, "pklite", "PKLITE.EXE", small((style){0}));
    add_file(out, "pklite", "PKLITE.COM", com_of(small_program().image));
    add_seed(out, "pklite", "seeds/PKEXTRA.EXE", NULL, small((style){true, true, 0, 254}));
    add_seed(out, "pklite", "seeds/PKSTORED.EXE", NULL, small((style){false, true, 0, 253}));
}
