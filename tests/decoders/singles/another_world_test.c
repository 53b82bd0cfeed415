#include "support/kit.h"

#define PLAIN "fedcbafedcbafedcbaj987654321"
#define SOUND "\0\1\0\1\0\0\0\0\0\1\xFF\x80"

enum { PLAIN_SIZE = sizeof PLAIN - 1, SOUND_SIZE = sizeof SOUND - 1 };

/* The low bytes of the last size in the list, and of the one that ends the bank. */
enum { LISTED_SIZE_AT = 59, OWN_SIZE_AT = SOUND_SIZE + 39 };

/* Items of every kind, as pairs of a value and its width. They give PLAIN from its end. */
static buffer packed(void) {
    static const uint16_t fields[][2] = {
        {7, 3},   {1, 8},   {'1', 8}, {'2', 8}, {'3', 8}, {'4', 8}, {'5', 8}, {'6', 8}, {'7', 8},
        {'8', 8}, {'9', 8}, {'j', 8}, {0, 2},   {5, 3},   {'a', 8}, {'b', 8}, {'c', 8}, {'d', 8},
        {'e', 8}, {'f', 8}, {1, 2},   {6, 8},   {4, 3},   {6, 9},   {6, 3},   {6, 8},   {6, 12}};
    uint32_t words[7] = {0};
    size_t at = 0;
    for (size_t i = 0; i < RD_COUNT(fields); i++) {
        for (unsigned bit = fields[i][1]; bit-- > 0; at++) {
            words[at / 32] |= (uint32_t)(fields[i][0] >> bit & 1) << at % 32;
        }
    }
    buffer out = {0};
    uint32_t check = 1;
    for (size_t i = RD_COUNT(words); i-- > 0;) {
        put_be32(&out, words[i]);
        check ^= words[i];
    }
    put_be32(&out, 1);
    put_be32(&out, check);
    put_be32(&out, PLAIN_SIZE);
    return out;
}

static buffer bank(void) {
    return joined(BYTES(SOUND), packed());
}

static void put_row(buffer *out, unsigned type, size_t offset, size_t stored_size, size_t size) {
    put_be16(out, type);
    put_be32(out, 0);
    put_be16(out, 1);
    put_be32(out, offset);
    put_be32(out, stored_size);
    put_be32(out, size);
}

static buffer list(void) {
    buffer out = {0};
    put_row(&out, 0, 0, 0, 0);
    put_row(&out, 0, 0, SOUND_SIZE, SOUND_SIZE);
    put_row(&out, 4, SOUND_SIZE, 40, PLAIN_SIZE);
    return followed_by(out, 0xFF, 20);
}

static const harness_result *decode_bank(buffer bytes) {
    return decode_and_free(
        (decode_case){.name = "MEMLIST.BIN", .bytes = list(), .companions = {{"BANK01", bytes}}});
}

TEST(resources_come_out_of_their_bank) {
    const harness_result *result = decode_bank(bank());
    expect_ok(result, "another-world");
    expect_bytes(result, "sounds/001.wav", RD_LITERAL("\x80\x81\x7F\0"));
    expect_bytes(result, "data/002.script", RD_LITERAL(PLAIN));
    expect_missing(decode_named("MEMLIST.BIN", list()), "BANK01");
}

TEST(damage_costs_one_resource) {
    const harness_result *result = decode_bank(with_byte(bank(), 44, 0x55));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "checksum");
    expect_artifact(result, "sounds/001.wav");
    expect_no_artifact(result, "data/002.script");
    expect_unknown(decode_named("MEMLIST.BIN", with_byte(list(), 1, 9)));
}

TEST(a_packed_resource_must_give_its_size) {
    decode_case input = {.name = "MEMLIST.BIN",
                         .bytes = with_byte(list(), LISTED_SIZE_AT, 20),
                         .companions = {{"BANK01", with_byte(bank(), OWN_SIZE_AT, 20)}}};
    expect_error(decode_and_free(input), STATUS_PARTIAL, RD_CORRUPT, "does not unpack");
}

CORPUS(another_world) {
    add_file(out, "another-world", "another/MEMLIST.BIN", list());
    add_file(out, NULL, "another/BANK01", bank());
    add_seed(out, "another-world", "type/MEMLIST.BIN", NULL, with_byte(list(), 1, 9));
    add_seed(out, "another-world", "sum/MEMLIST.BIN", NULL, list());
    add_seed(out, NULL, "sum/BANK01", NULL, with_byte(bank(), 44, 0x55));
    add_seed(out, "another-world", "short/MEMLIST.BIN", NULL, with_byte(list(), 55, 8));
    add_seed(out, NULL, "short/BANK01", NULL, with_byte(bank(), 1, 9));
    add_seed(out, "another-world", "long/MEMLIST.BIN", NULL, with_byte(list(), LISTED_SIZE_AT, 20));
    add_seed(out, NULL, "long/BANK01", NULL, with_byte(with_byte(bank(), 3, 0), OWN_SIZE_AT, 20));
}
