#include <stdlib.h>

#include "packers.h"
#include "shared/codecs/crc.h"

typedef struct layout {
    size_t mark_at, record_at, paragraphs_at;
} layout;

static const layout layouts[] = {{23, 0, 53}, {20, 55, 53}, {40, 75, 73}, {45, 76, 26}};

static void put_pair(flag_writer *flags, unsigned distance) {
    bool is_near = distance <= 256;
    unsigned back = (is_near ? 256 : 2304) - distance;
    put_code(flags, "00");
    put_u8(&flags->out, back);
    put_flags(flags, is_near ? 0 : 8 | back >> 8, is_near ? 1 : 4);
}

static void put_distance(flag_writer *flags, unsigned distance) {
    unsigned doublings = 0;
    while (distance > 512U << doublings) {
        doublings++;
    }
    unsigned back = (512U << doublings) - distance;
    unsigned later_bits = doublings > 1 ? doublings - 1 : 0;
    put_u8(&flags->out, back);
    put_flags(flags, back >> (8 + later_bits), 1);
    put_flags(flags, 0, doublings > 0);
    while (later_bits-- > 0) {
        put_flags(flags, back >> (8 + later_bits) & 1, 2);
    }
    put_flags(flags, 1, doublings < 4);
}

static void put_length(flag_writer *flags, unsigned length) {
    if (length < 7) {
        put_flags(flags, 1, length - 2);
    } else if (length < 9) {
        put_flags(flags, 2 | (length - 7), 6);
    } else if (length < 17) {
        put_flags(flags, length - 9, 9);
    } else {
        put_code(flags, "000001");
        put_u8(&flags->out, length - 17);
    }
}

static void put_token(flag_writer *flags, lz_token token) {
    bool is_escape = token.length == 2 && token.distance == 1;
    if (token.distance == 0 || is_escape) {
        for (unsigned i = 0; i < token.length; i++) {
            put_code(flags, "1");
            put_u8(&flags->out, token.byte);
        }
    } else if (token.length == 2) {
        put_pair(flags, token.distance);
    } else {
        put_code(flags, "01");
        put_distance(flags, token.distance);
        put_length(flags, token.length);
    }
}

static buffer stream_of(buffer plain) {
    flag_writer flags = start_flags();
    match_rules rules = {.shortest = 2, .longest = 272, .reach = 8192, .shortest_reach = 2304};
    lz_token *tokens = find_matches((rd_span){plain.data, plain.size}, rules);
    for (const lz_token *token = tokens; token->length > 0; token++) {
        put_token(&flags, *token);
    }
    free(tokens);
    buffer_free(&plain);
    put_pair(&flags, 1);
    put_code(&flags, "1"); /* which does nothing */
    put_pair(&flags, 1);
    put_code(&flags, "0");
    return flags.out;
}

static buffer record_of(buffer plain) {
    size_t size = plain.size;
    buffer stream = stream_of(plain);
    buffer out = BYTES("dlz");
    put_u8(&out, stream.size >> 16);
    put_le16(&out, stream.size);
    put_le16(&out, crc16_add(0, stream.data, stream.size));
    put_u8(&out, size >> 16 << 2);
    put_le16(&out, size);
    return joined(out, stream);
}

/* With its relocations as steps where they fit, junk in byte 3, and no zeros at its end. */
static buffer header_of(plan program) {
    enum { SIZE = 512 };
    buffer out = cut_to(plain_exe(filled(0, SIZE - PACKED_BODY_AT + program.image.size),
                                  program.start.cs, program.start.ip),
                        MZ_HEADER_SIZE);
    out.data[3] |= 0xF0;
    set_le16(&out, 6, program.relocation_count);
    set_le16(&out, 8, SIZE / MZ_PARAGRAPH);
    set_le16(&out, 14, program.start.ss);
    set_le16(&out, 16, program.start.sp);
    for (size_t i = 0; i < program.relocation_count; i++) {
        uint32_t address = program.relocations[i];
        uint32_t step = i > 0 ? address - program.relocations[i - 1] : 0x4000;
        if (step + 0x4000 < 0x8000) {
            put_le16(&out, 0x8000 | step);
        } else {
            put_le32(&out, address / MZ_PARAGRAPH | address % MZ_PARAGRAPH << 16);
        }
    }
    while (out.data[out.size - 1] == 0) {
        out.size--;
    }
    return out;
}

/* The record's size counts the dropped zeros, so it tells where in a paragraph the header is. */
static buffer wrap(buffer front, buffer header, layout stub) {
    size_t front_size = front.size;
    buffer body = filled(0, stub.mark_at);
    put_text(&body, "\x8E\xDB\x8E\xC0\x33\xF6\x33\xFF\xB9");
    uint16_t crc = 0;
    if (stub.record_at != 0) {
        put_until(&body, 0, stub.record_at);
        put_and_free(&body, record_of(joined(front, header)));
        set_le16(&body, stub.record_at + 9, front_size + 512);
    } else {
        buffer stream = stream_of(joined(front, header));
        crc = crc16_add(0, stream.data, stream.size);
        set_le32(&body, 0, stream.size);
        put_until(&body, 0, 58);
        put_and_free(&body, stream);
    }
    size_t entry = body.size;
    put_fill(&body, 0, stub.paragraphs_at);
    put_le16(&body, front_size / MZ_PARAGRAPH);
    buffer exe = plain_exe(body, (uint16_t)(entry / MZ_PARAGRAPH), entry % MZ_PARAGRAPH);
    return with_le16(exe, 18, crc);
}

static buffer pack(plan program, const char *overlay, layout stub) {
    buffer front = copy_of(program.image.data, program.image.size);
    put_text(&front, overlay);
    return wrap(front, header_of(program), stub);
}

static buffer headless(void) {
    return wrap(art_story(), BYTES("no header"), layouts[0]);
}

static plan stepping_back(void) {
    static const uint32_t relocations[] = {14, 2, 900};
    plan program = small_program();
    program.relocations = relocations;
    program.relocation_count = RD_COUNT(relocations);
    return program;
}

static buffer data_file(void) {
    return joined(BYTES("\x9D\x89"), record_of(art_story()));
}

TEST(each_version_of_diet_unpacks) {
    for (size_t i = 0; i < RD_COUNT(layouts); i++) {
        buffer file = joined(pack(large_program(), "inner ", layouts[i]), BYTES("outer"));
        expect_program(decode_named("A.EXE", file), "diet", large_program(), "inner outer");
    }
}

TEST(a_relocation_may_step_back) {
    buffer file = pack(stepping_back(), "", layouts[1]);
    expect_program(decode_named("A.EXE", file), "diet", stepping_back(), "");
}

TEST(damaged_diet_leaves_nothing) {
    buffer file = pack(small_program(), "", layouts[1]);
    file.data[200] ^= 1;
    expect_unknown(decode_named("A.EXE", file));
    expect_refused(decode_named("A.EXE", headless()), RD_CORRUPT, "not followed by its header");
    buffer too_short = wrap(art_story(), header_of(small_program()), layouts[1]);
    expect_refused(decode_named("A.EXE", too_short), RD_CORRUPT, "not followed by its header");
    expect_cuts_noticed(
        (decode_case){.name = "A.EXE", .bytes = pack(small_program(), "", layouts[1])});
}

TEST(a_data_file_keeps_its_name) {
    buffer story = art_story();
    expect_bytes(decode_named("A.TXT", data_file()), "files/A.TXT", story.data, story.size);
    buffer runnable = joined(BYTES("\xB4\x4C\xCD\x21"), data_file());
    expect_bytes(decode_named("A.TXT", runnable), "files/A.TXT", story.data, story.size);
    buffer_free(&story);
    expect_refused(decode_named("A.TXT", with_le16(data_file(), 8, 0)), RD_CORRUPT, "CRC");
    expect_ends_checked((decode_case){.name = "A.TXT", .bytes = data_file()});
}

CORPUS(diet) {
    add_file(out, "diet", "DIET.EXE", pack(small_program(), "", layouts[1]));
    add_file(out, "diet", "DIET.TXT", data_file());
    add_seed(out, "diet", "seeds/DT100.EXE", NULL, pack(stepping_back(), "inner", layouts[0]));
    add_seed(out, "diet", "seeds/DT145.EXE", NULL, pack(small_program(), "", layouts[3]));
    add_seed(out, "diet", "seeds/DTBARE.EXE", NULL, headless());
    add_seed(out, "diet", "seeds/DTRUN.TXT", NULL, joined(BYTES("\xB4\x4C\xCD\x21"), data_file()));
    /* The CRC keeps a fuzzer from finding the far copies by itself. */
    rd_span image = large_program().image;
    add_seed(out, "diet", "seeds/DTFAR.BIN", NULL,
             joined(BYTES("\x9D\x89"), record_of(copy_of(image.data, 24000))));
}
