/* The formats that hold one file: SZDD, KWAJ, the bare DCL stream and PowerPacker. */
#include <stdlib.h>

#include "support/codecs/dcl_pack.h"
#include "support/codecs/deflate_pack.h"
#include "support/codecs/lzss_pack.h"
#include "support/codecs/matches.h"
#include "support/kit.h"

static rd_span story(void) {
    buffer bytes = sample_members().at[1].bytes;
    return (rd_span){bytes.data, bytes.size};
}

static void expect_story(const char *name, buffer file, const char *format, const char *entry) {
    expect_members(decode_named(name, file), format,
                   (member_list){1, {{entry, sample_members().at[1].bytes}}});
}

static buffer lzss(uint16_t start) {
    lzss_style style = {.word = LZSS_SPLIT,
                        .place_bits = 12,
                        .least_length = 3,
                        .start = start,
                        .history = LZ_SPACES};
    return lzss_pack(story(), &style);
}

static buffer szdd(uint8_t lost) {
    buffer out = BYTES("SZDD\x88\xF0\x27\x33\x41");
    put_u8(&out, lost);
    put_le32(&out, story().size);
    return joined(out, lzss(4080));
}

/* All codes of a table are equally long, so a symbol is its own code. */
static void put_lengths(bit_writer *bits, unsigned storage, unsigned width) {
    for (unsigned i = 0; i < 1U << width && storage != 0; i++) {
        if (i == 0 || storage == 3) {
            put_bits(bits, width, 4);
        } else if (i == 1) {
            put_bits(bits, 3 << 4 | width, 6);
        } else {
            put_bits(bits, storage - 1, storage);
        }
    }
}

static buffer kwaj_huffman(void) {
    static const unsigned widths[] = {4, 4, 5, 6, 8};
    buffer out = BYTES("\x01\x23\x00");
    bit_writer bits = {.out = &out};
    for (unsigned i = 0; i < RD_COUNT(widths); i++) {
        put_lengths(&bits, i % 4, widths[i]);
    }
    lz_token *tokens = find_matches(story(), (match_rules){3, 17, 4095, .history = LZ_SPACES});
    for (const lz_token *token = tokens; token->length > 0; token++) {
        if (token->distance > 0) {
            put_bits(&bits, (token->length - 2) << 12 | token->distance, 16);
        } else {
            put_bits(&bits, token->byte, 4 + 5 + 8);
        }
    }
    free(tokens);
    return out;
}

static buffer kwaj(unsigned method, bool has_fields) {
    buffer out = BYTES("KWAJ\x88\xF0\x27\xD1");
    put_le32(&out, method);
    put_le16(&out, has_fields ? 31 : 0);
    if (has_fields) {
        put_le32(&out, story().size);
        put_and_free(&out, BYTES("..\1\0.STORY\0DOC\0"));
    }
    set_le16(&out, 10, out.size);
    if (method == 4) {
        buffer block = joined(BYTES("CK"), deflate_pack(story(), (deflate_style){0}));
        put_le16(&out, block.size);
        return followed_by(joined(out, block), 0, 2);
    }
    if (method >= 2) {
        return joined(out, method == 2 ? lzss(4078) : kwaj_huffman());
    }
    for (size_t i = 0; i < story().size; i++) {
        put_u8(&out, story().data[i] ^ (method == 1 ? 0xFF : 0));
    }
    return out;
}

static void put_sum(bit_writer *bits, size_t sum, unsigned width) {
    size_t most = (1U << width) - 1;
    for (; sum >= most; sum -= most) {
        put_bits(bits, (uint32_t)most, width);
    }
    put_bits(bits, (uint32_t)sum, width);
}

/* Packs the reversed text, and then reverses the stream bit by bit. */
static buffer powerpacker(void) {
    buffer plain = {0};
    for (size_t i = story().size; i > 0; i--) {
        put_u8(&plain, story().data[i - 1]);
    }
    lz_token *tokens = find_matches((rd_span){plain.data, plain.size},
                                    (match_rules){.shortest = 2, .longest = 99, .reach = 512});
    buffer stream = {0};
    bit_writer bits = {.out = &stream};
    put_bits(&bits, 0, 3);
    for (const lz_token *token = tokens; token->length > 0; token++) {
        size_t run = 0;
        while (token[run].length > 0 && token[run].distance == 0) {
            run++;
        }
        put_bits(&bits, run == 0, 1);
        if (run > 0) {
            put_sum(&bits, run - 1, 2);
        }
        for (; run > 0; run--) {
            put_bits(&bits, token++->byte, 8);
        }
        if (token->length == 0) {
            break;
        }
        bool is_long = token->length >= 5;
        bool is_near = is_long && token->distance <= 128;
        put_bits(&bits, is_long ? 6U + !is_near : token->length - 2, is_long ? 3 : 2);
        put_bits(&bits, token->distance - 1, is_near ? 7 : 9);
        if (is_long) {
            put_sum(&bits, token->length - 5, 3);
        }
    }
    put_until(&stream, 0, 4 * rd_groups(stream.size, 4));
    buffer out = BYTES("PP20\x09\x09\x09\x09");
    bits = (bit_writer){.out = &out};
    for (size_t i = 8 * stream.size; i > 0; i--) {
        put_bits(&bits, stream.data[(i - 1) / 8] >> (7 - (i - 1) % 8) & 1, 1);
    }
    put_be32(&out, plain.size << 8 | 3);
    free(tokens);
    buffer_free(&plain);
    buffer_free(&stream);
    return out;
}

static buffer dcl(void) {
    return dcl_pack(story(), DCL_BINARY, 6);
}

TEST(szdd_restores_the_name) {
    expect_story("A.TX_", szdd('t'), "szdd", "A.TXT");
    expect_story("a.tx$", szdd('t'), "szdd", "a.txt");
    expect_story("A._", szdd(0), "szdd", "A");
    expect_story("A.TXT", szdd('t'), "szdd", "A.TXT");
    expect_story("STORY.TXT_", corpus_load("archives/STORY.TXT_"), "szdd", "STORY.TXT");
    expect_ends_checked((decode_case){.name = "A.TX_", .bytes = szdd('T')});
}

TEST(kwaj_unpacks_every_method) {
    for (unsigned method = 0; method <= 4; method++) {
        expect_story("A.TX$", kwaj(method, false), "kwaj", "A.TX");
        expect_story("A.DO$", kwaj(method, true), "kwaj", "A.DOC");
        expect_cuts_noticed((decode_case){.name = "A.DO$", .bytes = kwaj(method, true)});
    }
    expect_error(decode_named("A", kwaj(5, false)), STATUS_FAILED, RD_UNSUPPORTED, "method 5");
}

TEST(a_dcl_stream_must_end_with_its_file) {
    expect_story("A.TXT", dcl(), "dcl", "A.TXT");
    buffer padded = dcl();
    put_until(&padded, 0x1A, 128 * rd_groups(padded.size, 128));
    expect_story("A.TXT", padded, "dcl", "A.TXT");
    expect_unknown(decode_named("A", cut_by(dcl(), 1)));
    expect_unknown(decode_named("A", followed_by(dcl(), 'x', 1)));
}

TEST(powerpacker_unpacks) {
    expect_story("A.pp", powerpacker(), "powerpacker", "A.pp");
    expect_padding_ignored((decode_case){.name = "A", .bytes = powerpacker()});
    expect_cuts_noticed((decode_case){.name = "A", .bytes = powerpacker()});
}

CORPUS(packed_files) {
    add_tool_file(out, "szdd", "STORY.TXT_", "mscompress STORY.TXT");
    add_seed(out, "szdd", "seeds/named.tx_", NULL, szdd('t'));
    add_seed(out, "szdd", "seeds/CUT.TX$", NULL, cut_by(szdd('t'), 9));
    add_seed(out, "szdd", "seeds/method.szdd", NULL, with_byte(szdd(0), 8, 'B'));
    add_file(out, "kwaj", "KWAJ.DO_", kwaj(3, true));
    for (unsigned i = 0; i < 12; i++) {
        add_seed(out, "kwaj", rd_print("seeds/%u.kwaj", i).chars, NULL, kwaj(i / 2, i % 2));
    }
    add_seed(out, "kwaj", "seeds/code.kwaj", NULL, with_byte(kwaj(3, false), 14, 0x44));
    add_seed(out, "kwaj", "seeds/block.kwaj", NULL, with_byte(kwaj(4, false), 16, 0));
    add_file(out, "dcl", "STORY.DCL", dcl());
    add_seed(out, "dcl", "seeds/tail.dcl", NULL, followed_by(dcl(), 0, 1));
    add_file(out, "powerpacker", "STORY.PP", powerpacker());
    add_seed(out, "powerpacker", "seeds/padded.pp", NULL, followed_by(powerpacker(), 0x1A, 9));
    add_seed(out, "powerpacker", "seeds/cut.pp", NULL, cut_by(powerpacker(), 4));
    add_seed(out, "powerpacker", "seeds/widths.pp", NULL, with_byte(powerpacker(), 4, 12));
}
