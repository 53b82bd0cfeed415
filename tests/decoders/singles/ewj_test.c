#include "support/kit.h"

enum { BLOCK_SIZE = 65536, FIRST_BLOCK_AT = 32, FARTHEST = 128, LONGEST = 255 };

typedef struct copy {
    size_t length, distance;
} copy;

static buffer reversed(const uint8_t *bytes, size_t size) {
    buffer out = {0};
    for (size_t i = size; i > 0; i--) {
        put_u8(&out, bytes[i - 1]);
    }
    return out;
}

static copy longest_copy(buffer plain, size_t at) {
    copy best = {0};
    for (size_t distance = 1; distance <= rd_min(at, FARTHEST); distance++) {
        size_t length = 0;
        while (length < rd_min(LONGEST, plain.size - at) &&
               plain.data[at + length] == plain.data[at + length - distance]) {
            length++;
        }
        best = length > best.length ? (copy){length, distance} : best;
    }
    return best;
}

static size_t count_literals(buffer plain, size_t at) {
    size_t end = at;
    while (end < plain.size && longest_copy(plain, end).length < 2) {
        end++;
    }
    return end - at;
}

static void put_ones(bit_writer *bits, size_t count, size_t most) {
    put_bits(bits, (1U << count) - 1, (unsigned)count);
    if (count < most) {
        put_bits(bits, 0, 1);
    }
}

/* Three ranges that follow each other from 0. */
static void put_ranged(bit_writer *bits, size_t number, const unsigned widths[3]) {
    size_t range = 0;
    while (range < 2 && number >> widths[range] != 0) {
        number -= (size_t)1 << widths[range++];
    }
    assert_int_equal(number >> widths[range], 0);
    put_ones(bits, range, 2);
    put_bits(bits, (uint32_t)number, widths[range]);
}

static void put_copy(bit_writer *bits, copy next, size_t literals) {
    static const unsigned count_widths[4][3] = {{1, 2, 4}, {1, 3, 5}, {1, 3, 7}, {1, 4, 14}};
    size_t ones = next.length > 13 ? 5 : (size_t)rd_min(next.length - 2, 4);
    put_ones(bits, ones, 5);
    if (ones == 5) {
        put_u8(bits->out, next.length);
    } else if (ones == 4) {
        put_bits(bits, (uint32_t)next.length - 6, 3);
    }
    put_ranged(bits, literals, count_widths[rd_min(ones, 3)]);
    put_ranged(bits, next.distance - 1, (const unsigned[]){5, 5, 6});
}

/* Packs the reversed bytes forwards, and reverses the result. */
static buffer block(const uint8_t *bytes, size_t size) {
    buffer plain = reversed(bytes, size);
    size_t first_literals = count_literals(plain, 0);
    buffer forwards = copy_of(plain.data, first_literals);
    bit_writer bits = {.out = &forwards};
    for (size_t at = first_literals; at < size;) {
        copy next = longest_copy(plain, at);
        size_t literals = count_literals(plain, at + next.length);
        put_copy(&bits, next, literals);
        put_bytes(&forwards, plain.data + at + next.length, literals);
        at += next.length + literals;
    }
    bool is_odd = forwards.size % 2 != 0;
    buffer packed = followed_by(reversed(forwards.data, forwards.size), 0, is_odd);
    buffer out = BYTES("MG!2");
    put_le32(&out, size);
    put_le32(&out, packed.size);
    put_bytes(&out, packed.data + 12, packed.size - 12);
    for (size_t end = 12; end > 0; end -= 4) {
        put_bytes(&out, packed.data + end - 4, 4);
    }
    put_le32(&out, first_literals);
    put_le16(&out, is_odd ? 0x0080 : 0xFF80);
    put_bytes(&out, RD_LITERAL(" \0 \0 \0 \0@\0@\0@\0@\0\5\5\5\5\5\5\5\5\6\6\6\6"));
    buffer_free(&plain);
    buffer_free(&forwards);
    buffer_free(&packed);
    return out;
}

/* The second member lies across two blocks. */
static member_list members(void) {
    static uint8_t sky[BLOCK_SIZE - 100];
    static uint8_t hills[40 * 12];
    art_scene(hills, 40, 12, 0);
    art_scene(sky, 20, 20, 1);
    return (member_list){3,
                         {{"sky.bin", {.data = sky, .size = sizeof sky}},
                          {"hills.bin", {.data = hills, .size = sizeof hills}},
                          {"note.txt", {.data = (uint8_t *)"an odd note on a note", .size = 21}}}};
}

static decode_case archive(void) {
    member_list list = members();
    buffer plain = {0};
    buffer table = BYTES("e1\0001");
    buffer names = {0};
    put_le32(&table, list.count - 1);
    put_le32(&table, BLOCK_SIZE);
    for (size_t i = 0; i < list.count; i++) {
        put_le16(&table, plain.size / BLOCK_SIZE);
        put_le16(&table, plain.size);
        put_le32(&table, list.at[i].bytes.size);
        put_text_field(&names, list.at[i].name, 12, 0);
        put_bytes(&plain, list.at[i].bytes.data, list.at[i].bytes.size);
    }
    buffer data = BYTES("31003165\n\nThis is a MGPA-file");
    put_until(&data, '.', FIRST_BLOCK_AT);
    put_le32(&table, 4 * (rd_groups(plain.size, BLOCK_SIZE) + 1));
    for (size_t at = 0; at < plain.size; at += BLOCK_SIZE) {
        put_le32(&table, data.size);
        put_and_free(&data, block(plain.data + at, (size_t)rd_min(BLOCK_SIZE, plain.size - at)));
    }
    put_le32(&table, data.size);
    buffer_free(&plain);
    return (decode_case){
        .name = "EWJ1.DAT", .bytes = data, .companions = {{"EWJ1.DIR", joined(table, names)}}};
}

/* With another block or size in the last member's row. */
static decode_case with_last_row(size_t field, uint16_t value) {
    decode_case pack = archive();
    set_le16(&pack.companions[0].bytes, 12 + 2 * 8 + field, value);
    return pack;
}

static decode_case with_first_block(size_t field, uint8_t value) {
    decode_case pack = archive();
    pack.bytes.data[FIRST_BLOCK_AT + field] = value;
    return pack;
}

TEST(members_come_out_across_blocks) {
    expect_members(decode_and_free(archive()), "ewj-dat", members());
}

TEST(a_bad_row_costs_only_its_member) {
    expect_member_lost(decode_and_free(with_last_row(0, 9)), members(), 2, RD_CORRUPT,
                       "last block");
    expect_member_lost(decode_and_free(with_last_row(4, 22)), members(), 2, RD_CORRUPT,
                       "its block");
}

TEST(a_bad_block_spares_the_others) {
    const harness_result *result = decode_and_free(with_first_block(0, 'X'));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "MG!2");
    expect_artifact(result, "files/note.txt");
    expect_error(decode_and_free(with_first_block(6, 0)), STATUS_PARTIAL, RD_CORRUPT, "its size");
}

TEST(the_directory_is_needed) {
    decode_case pack = archive();
    pack.companions[0].name = "OTHER.DIR";
    expect_error(decode_and_free(pack), STATUS_FAILED, RD_MISSING_COMPANION, "EWJ1.DIR");
}

static void add_archive(corpus *out, const char *stem, bool is_seed, decode_case pack) {
    corpus_add(out, (corpus_file){rd_print("%s.DAT", stem).chars, "ewj-dat", NULL, is_seed},
               pack.bytes);
    corpus_add(out, (corpus_file){rd_print("%s.DIR", stem).chars, NULL, NULL, is_seed},
               pack.companions[0].bytes);
}

CORPUS(ewj) {
    add_archive(out, "EWJ1", false, archive());
    add_archive(out, "seeds/FAR", true, with_last_row(0, 9));
    add_archive(out, "seeds/LONG", true, with_last_row(4, 22));
    add_archive(out, "seeds/UNSIGNED", true, with_first_block(0, 'X'));
    add_archive(out, "seeds/SHORT", true, with_first_block(6, 0));
}
