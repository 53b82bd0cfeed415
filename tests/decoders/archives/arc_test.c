#include <stdlib.h>

#include "shared/codecs/crc.h"
#include "support/codecs/bit_writer.h"
#include "support/codecs/lzw_pack.h"
#include "support/kit.h"

enum { RUN_MARK = 0x90, END = 256, HEADER_SIZE = 29, CRC_AT = 23 };

static buffer pack_runs(buffer plain) {
    buffer out = {0};
    for (size_t i = 0, run; i < plain.size; i += run) {
        uint8_t byte = plain.data[i];
        for (run = 1; byte != RUN_MARK && run < 255 && i + run < plain.size &&
                      plain.data[i + run] == byte;) {
            run++;
        }
        put_u8(&out, byte);
        put_fill(&out, 0, byte == RUN_MARK);
        if (run > 1) {
            put_le16(&out, run << 8 | RUN_MARK);
        }
    }
    return out;
}

/* Both trees are heaps: node n has the children 2n and 2n + 1, and the last nodes are symbols. */
static void put_path(bit_writer *bits, unsigned node) {
    for (int bit = 30 - __builtin_clz(node); bit >= 0; bit--) {
        put_number(bits, LSB_FIRST, node >> bit & 1, 1);
    }
}

static buffer squeeze(buffer plain) {
    enum { LEAVES = 257 };
    buffer out = BYTES("\0\1");
    for (unsigned node = 2; node < 2 * LEAVES; node++) {
        put_le16(&out, node < LEAVES ? node - 1 : ~(node - LEAVES));
    }
    bit_writer bits = {.out = &out};
    for (size_t i = 0; i <= plain.size; i++) {
        put_path(&bits, LEAVES + (i < plain.size ? plain.data[i] : END));
    }
    return out;
}

/* Its only copies are of three bytes from one back. */
static buffer distill(buffer plain) {
    enum { LEAVES = 258, LINKS = 2 * (LEAVES - 1) };
    buffer out = BYTES("\x02\x02\x0A");
    bit_writer bits = {.out = &out};
    for (unsigned link = 0; link < LINKS; link++) {
        unsigned node = LINKS - link / 2 * 2 + link % 2;
        put_number(&bits, LSB_FIRST, node < LEAVES ? LINKS - 2 * node : LINKS + node - LEAVES, 10);
    }
    for (size_t i = 0; i < plain.size;) {
        bool repeats =
            i > 0 && i + 3 <= plain.size && memcmp(plain.data + i - 1, plain.data + i, 3) == 0;
        put_path(&bits, LEAVES + (repeats ? END + 1 : plain.data[i]));
        if (repeats) {
            int low_bits = 26 - __builtin_clz((unsigned)rd_min(i + 60, 4096));
            put_number(&bits, LSB_FIRST, 0, 3 + (unsigned)low_bits);
        }
        i += repeats ? 3 : 1;
    }
    put_path(&bits, LEAVES + END);
    return out;
}

/* Strings are used only until the dictionary is full. */
static buffer crush(buffer plain) {
    enum { CODES = 8192, RECENT = 500 };
    uint16_t(*longer)[256] = calloc(CODES, sizeof *longer);
    bool was_string[RECENT] = {0};
    buffer out = {0};
    bit_writer bits = {.out = &out};
    unsigned code = 0;
    for (unsigned at = 0, n = 0, width = 1, strings = 0; code != END; n++) {
        bool has_room = END + 1 + n < CODES;
        code = at < plain.size ? plain.data[at++] : END;
        while (has_room && at < plain.size && longer[code][plain.data[at]] != 0) {
            code = longer[code][plain.data[at++]];
        }
        if (has_room && at < plain.size) {
            longer[code][plain.data[at]] = (uint16_t)(END + 1 + n);
        }
        if (strings >= 375) {
            put_number(&bits, LSB_FIRST, code < END ? code ^ 0xFF : code, width);
        } else {
            put_number(&bits, LSB_FIRST, code < END ? code << 1 : (code - END) << 1 | 1,
                       1 + (code < END ? 8 : width));
        }
        strings = strings - was_string[n % RECENT] + (code > END);
        was_string[n % RECENT] = code > END;
        width += width < 13 && n + (strings >= 375 ? END : 0) >= 1U << width;
    }
    free(longer);
    return out;
}

static buffer compress(buffer plain, uint8_t width) {
    lzw_style style = {
        .literal_width = 8, .most_width = width, .controls = LZW_CLEAR, .has_groups = true};
    return lzw_pack((rd_span){plain.data, plain.size}, &style, 700);
}

static buffer pack(buffer plain, unsigned method) {
    buffer runs = pack_runs(plain);
    buffer out = method == 3    ? copy_of(runs.data, runs.size)
                 : method == 4  ? squeeze(runs)
                 : method == 8  ? joined(BYTES("\x0C"), compress(runs, 12))
                 : method == 9  ? compress(plain, 13)
                 : method == 10 ? crush(runs)
                 : method == 11 ? distill(plain)
                                : copy_of(plain.data, plain.size);
    buffer_free(&runs);
    return out;
}

static buffer arc_of(member_list members, unsigned method) {
    buffer out = {0};
    for (size_t i = 0; i < members.count; i++) {
        buffer plain = members.at[i].bytes;
        buffer packed = pack(plain, method);
        put_le16(&out, method << 8 | 0x1A);
        put_text_field(&out, members.at[i].name, 13, 0);
        put_le32(&out, packed.size);
        put_le32(&out, 0);
        put_le16(&out, crc16_add(0, plain.data, plain.size));
        if (method != 1) {
            put_le32(&out, plain.size);
        }
        put_and_free(&out, packed);
    }
    return joined(out, BYTES("\x1A\0"));
}

static buffer arc(unsigned method) {
    return arc_of(sample_members(), method);
}

static buffer pak(unsigned method) {
    return joined(arc(method), BYTES("\xFE\x01\1\0\2\0\0\0hi\xFE\0"));
}

static member_list noise(size_t size, unsigned bound) {
    buffer bytes = filled(0, size);
    rng_fill_compressible(&(rng){7}, bytes.data, size, bound);
    return (member_list){1, {{"NOISE", bytes}}};
}

static const unsigned methods[] = {1, 2, 3, 4, 8, 9, 10, 11};

TEST(every_method_unpacks) {
    member_list large = noise(450000, 256);
    for (size_t i = 0; i < RD_COUNT(methods); i++) {
        expect_members(decode_named("A.DAT", arc(methods[i])), "arc", sample_members());
        decode_case input = {.name = "A", .bytes = arc_of(large, methods[i]), .once = true};
        expect_members(decode_and_free(input), "arc", large);
    }
    buffer_free(&large.at[0].bytes);
}

TEST(what_arc_wrote_unpacks) {
    expect_members(decode_named("A", corpus_load("archives/ART.ARC")), "arc", sample_members());
}

TEST(damage_costs_one_entry) {
    expect_member_lost(decode_named("A", with_le16(arc(8), CRC_AT, 1)), sample_members(), 0,
                       RD_CORRUPT, "CRC");
    expect_member_lost(decode_named("A", with_byte(arc(8), HEADER_SIZE, 40)), sample_members(), 0,
                       RD_CORRUPT, "40 bits");
    expect_member_lost(decode_named("A", with_byte(arc(2), 1, 6)), sample_members(), 0,
                       RD_UNSUPPORTED, "method 6");
    size_t second = HEADER_SIZE + sample_members().at[0].bytes.size;
    expect_member_lost(decode_named("A.ARC", with_byte(arc(2), second, 0)), sample_members(), 1,
                       RD_CORRUPT, "no header");
}

TEST(the_end_of_a_pak_is_known) {
    expect_unread(decode_named("A.PAK", pak(11)), 0, 0);
    expect_tail_unread((decode_case){.name = "A.PAK", .bytes = pak(10)});
    expect_cuts_noticed((decode_case){.name = "A.ARC", .bytes = arc(3)});
}

CORPUS(arc) {
    add_tool_file(out, "arc", "ART.ARC", "arc a ART.ARC HILLS.PCX STORY.TXT TUNE.RAW");
    add_file(out, "arc", "ART.PAK", pak(10));
    for (size_t i = 0; i < RD_COUNT(methods); i++) {
        add_seed(out, "arc", rd_print("seeds/%u.arc", methods[i]).chars, NULL, arc(methods[i]));
        add_seed(out, "arc", rd_print("seeds/%u-damaged.arc", methods[i]).chars, NULL,
                 cut_by(with_le16(arc(methods[i]), HEADER_SIZE, 0xFFFF), 9));
    }
    member_list large = noise(100000, 16);
    add_seed(out, "arc", "seeds/full.pak", NULL, arc_of(large, 10));
    buffer_free(&large.at[0].bytes);
    add_seed(out, "arc", "seeds/method.arc", NULL, with_byte(arc(2), 1, 6));
    add_seed(out, "arc", "seeds/header.arc", NULL, with_byte(arc(2), 15, 1));
}
