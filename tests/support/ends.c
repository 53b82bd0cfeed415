#include "support/ends.h"

#include "support/variants.h"

enum { EDGE_SIZE = 2048, MIDDLE_CUTS = 1024 };

static harness_result decode_whole(decode_case *input) {
    input->as_archive = false; /* an archive is `ok` whatever becomes of its entries */
    const harness_result *result = decode(*input);
    expect_ok(result, result->format);
    assert_int_equal(result->unread.size, 0);
    return take_result();
}

static bool has_only_facts(const harness_result *result) {
    for (size_t i = 0; i < result->artifact_count; i++) {
        if (result->artifacts[i].shape.kind != RD_FACTS) {
            return false;
        }
    }
    return true;
}

static bool same_content(const artifact *left, const artifact *right) {
    return memcmp(&left->shape, &right->shape, sizeof left->shape) == 0 &&
           memcmp(&left->palette, &right->palette, sizeof left->palette) == 0 &&
           left->bytes.size == right->bytes.size &&
           (left->bytes.size == 0 ||
            memcmp(left->bytes.data, right->bytes.data, left->bytes.size) == 0);
}

/* Names what differs, or gives NULL. */
static const char *changed_content(const harness_result *whole, const harness_result *variant) {
    bool facts_count = has_only_facts(whole);
    for (size_t i = 0; i < whole->artifact_count; i++) {
        const artifact *wanted = &whole->artifacts[i];
        const artifact *found = harness_find(variant, wanted->name);
        bool counts = facts_count || wanted->shape.kind != RD_FACTS;
        if (found == NULL || (counts && !same_content(wanted, found))) {
            return wanted->name;
        }
    }
    return whole->artifact_count != variant->artifact_count ? "the number of artifacts" : NULL;
}

static size_t next_cut(size_t cut, size_t size) {
    if (cut < EDGE_SIZE || cut + EDGE_SIZE >= size) {
        return cut + 1;
    }
    return (size_t)rd_min(cut + rd_groups(size - 2 * EDGE_SIZE, MIDDLE_CUTS), size - EDGE_SIZE);
}

static void check_cut(decode_case cut, const harness_result *whole, bool must_notice) {
    const harness_result *result = decode(cut);
    if (must_notice && result->status == STATUS_OK && strcmp(result->format, whole->format) == 0) {
        const char *changed = changed_content(whole, result);
        if (changed != NULL) {
            fail_msg("cut to %zu bytes and %s, it is ok although %s differs", cut.bytes.size,
                     cut.format != NULL ? "forced" : "detected", changed);
        }
    }
}

static void check_cuts(decode_case input, bool must_notice) {
    harness_result whole = decode_whole(&input);
    decode_case cut = input;
    cut.once = true;
    for (size_t size = 0; size < input.bytes.size; size = next_cut(size, input.bytes.size)) {
        cut.bytes.size = size;
        cut.format = NULL;
        check_cut(cut, &whole, must_notice);
        cut.format = whole.format;
        check_cut(cut, &whole, must_notice);
    }
    harness_free(&whole);
}

/* Frees the tail. */
static void check_tail(decode_case input, buffer tail, bool is_padding) {
    harness_result whole = decode_whole(&input);
    byte_range unread = is_padding ? (byte_range){0} : (byte_range){input.bytes.size, tail.size};
    input.bytes = joined(copy_of(input.bytes.data, input.bytes.size), tail);
    const harness_result *result = decode(input);
    expect_ok(result, whole.format);
    const char *changed = changed_content(&whole, result);
    if (changed != NULL) {
        fail_msg("%s differs with %zu bytes behind the file", changed, tail.size);
    }
    expect_unread(result, unread.offset, unread.size);
    buffer_free(&input.bytes);
    harness_free(&whole);
}

/* An end mark, the rest of a modem's block, and the rest of a sector. */
static void check_padding(decode_case input) {
    enum { BLOCK = 128, SECTOR = 512 };
    check_tail(input, filled(0x1A, 1), true);
    check_tail(input, filled(0x1A, BLOCK - input.bytes.size % BLOCK), true);
    check_tail(input, filled(0x00, SECTOR - input.bytes.size % SECTOR), true);
}

void expect_cuts_noticed(decode_case whole) {
    check_cuts(whole, true);
    free_case(&whole);
}

void expect_cuts_survived(decode_case whole) {
    check_cuts(whole, false);
    free_case(&whole);
}

void expect_padding_ignored(decode_case whole) {
    check_padding(whole);
    free_case(&whole);
}

void expect_tail_unread(decode_case whole) {
    check_tail(whole, art_story(), false);
    free_case(&whole);
}

void expect_ends_checked(decode_case whole) {
    check_cuts(whole, true);
    check_padding(whole);
    expect_tail_unread(whole);
}
