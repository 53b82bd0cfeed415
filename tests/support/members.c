#include "support/members.h"

static rd_text path_of(const harness_result *result, const char *name) {
    return rd_print("%s%s", strcmp(result->format, ARCHIVE_FORMAT) == 0 ? "" : "files/", name);
}

static size_t count_members(const harness_result *result) {
    size_t count = 0;
    for (size_t i = 0; i < result->artifact_count; i++) {
        uint32_t kind = result->artifacts[i].shape.kind;
        count += kind == RD_MEMBER || kind == KIND_ENTRY;
    }
    return count;
}

static void expect_all_but(const harness_result *result, const member_list *members, size_t lost) {
    for (size_t i = 0; i < members->count; i++) {
        const named_file *member = &members->at[i];
        rd_text numbered = rd_print("%03u.bin", (unsigned)i);
        rd_text path = path_of(result, member->name != NULL ? member->name : numbered.chars);
        if (i == lost) {
            expect_no_artifact(result, path.chars);
        } else {
            expect_bytes(result, path.chars, member->bytes.data, member->bytes.size);
        }
    }
    assert_int_equal(count_members(result), members->count - (lost < members->count));
}

void expect_members(const harness_result *result, const char *format, member_list members) {
    expect_ok(result, format);
    expect_all_but(result, &members, members.count);
}

void expect_member_lost(const harness_result *result, member_list members, size_t lost,
                        rd_error kind, const char *words) {
    expect_error(result, STATUS_PARTIAL, kind, words);
    expect_all_but(result, &members, lost);
}

void expect_hint(const harness_result *result, const char *member, const char *format) {
    const artifact *found = expect_artifact(result, path_of(result, member).chars);
    assert_string_equal(found->note.format, format);
}
