#include <stdlib.h>

#include "support/codecs/matches.h"
#include "support/kit.h"

/* Writes runs of these literals, and returns how many are left: up to 3. */
static size_t put_runs(buffer *out, const uint8_t *end, size_t count) {
    while (count > 3) {
        size_t run = (size_t)rd_min(count / 4 * 4, 112);
        put_u8(out, 0xE0 + run / 4 - 1);
        put_bytes(out, end - count, run);
        count -= run;
    }
    return count;
}

static void put_copy(buffer *out, size_t literals, size_t length, size_t back) {
    if (length <= 10 && back < 1024) {
        put_be16(out, back >> 8 << 13 | (length - 3) << 10 | literals << 8 | back % 256);
    } else if (length <= 67 && back < 16384) {
        put_u8(out, 0x80 | (length - 4));
        put_be16(out, literals << 14 | back);
    } else {
        put_u8(out, 0xC0 | back >> 16 << 4 | (length - 5) >> 8 << 2 | literals);
        put_be16(out, back);
        put_u8(out, length - 5);
    }
}

static buffer refpack(buffer plain) {
    buffer out = BYTES("\x10");
    put_be32(&out, 0xFB000000 | plain.size);
    match_rules rules = {.shortest = 5, .longest = 1028, .reach = LZ_REACH};
    lz_token *tokens = find_matches((rd_span){plain.data, plain.size}, rules);
    const uint8_t *at = plain.data;
    size_t literals = 0;
    for (const lz_token *token = tokens; token->length > 0; at += token->length, token++) {
        if (token->distance == 0 || at < plain.data + 4) {
            literals += token->length;
            continue;
        }
        literals = put_runs(&out, at, literals);
        put_copy(&out, literals, token->length, token->distance - 1);
        put_bytes(&out, at - literals, literals);
        literals = 0;
    }
    literals = put_runs(&out, at, literals);
    put_u8(&out, 0xFC + literals);
    put_bytes(&out, at - literals, literals);
    free(tokens);
    buffer_free(&plain);
    return out;
}

static buffer scene(void) {
    return refpack(art_scene_bytes(96, 64, 0));
}

TEST(streams_round_trip) {
    for (unsigned seed = 1; seed <= 12; seed++) {
        buffer start = filled(0, 333 * seed);
        rng_fill_compressible(&(rng){seed}, start.data, start.size, 256);
        buffer plain = followed_by(copy_of(start.data, start.size), 1, 900 * seed * seed);
        plain =
            joined(followed_by(joined(plain, start), 2, seed == 12 ? LZ_MEMORY : 0), art_story());
        const harness_result *result =
            decode_named("A.QFS", refpack(copy_of(plain.data, plain.size)));
        expect_ok(result, "ea-refpack");
        expect_bytes(result, "000.bin", plain.data, plain.size);
        buffer_free(&plain);
    }
}

TEST(a_wrong_size_fails) {
    expect_error(decode_named("A.QFS", with_byte(scene(), 4, 1)), STATUS_FAILED, RD_CORRUPT,
                 "6144 bytes, not 6145");
    expect_error(decode_named("A.QFS", with_byte(scene(), 3, 0x17)), STATUS_FAILED, RD_CORRUPT,
                 "more than");
}

TEST(an_unlikely_size_or_a_first_copy_is_no_stream) {
    expect_unknown(decode_named("A.QFS", with_byte(scene(), 2, 0xFF)));
    expect_unknown(decode_named("A.QFS", with_byte(scene(), 3, 0)));
    expect_unknown(decode_named("A.QFS", with_byte(scene(), 5, 0xDF)));
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.QFS", .bytes = scene()});
}

CORPUS(ea_refpack) {
    add_file(out, "ea-refpack", "SCENE.QFS", scene());
}
