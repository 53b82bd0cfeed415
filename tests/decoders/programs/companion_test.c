/* Games that keep a table in their program find it in a packed one too. */
#include "packers.h"

/* Takes the file as an image, so that whatever it holds is packed. */
static buffer exepacked(buffer file) {
    put_fill(&file, 0, 64 - file.size % MZ_PARAGRAPH);
    buffer packed = exepack_pack((plan){.image = {file.data, file.size}}, 0);
    buffer_free(&file);
    return packed;
}

static buffer lzexed(buffer file) {
    buffer packed = lzexe_pack((plan){.image = {file.data, file.size}}, LZEXE_091);
    buffer_free(&file);
    return packed;
}

/* Packs a real EXE, so that it still starts at its entry point when it is unpacked. */
static buffer packed_again(buffer exe) {
    mz_header header;
    assert_true(mz_parse(exe.data, exe.size, &header));
    plan program = {.image = {exe.data + header.body, mz_body_size(&header)},
                    .start = header.start};
    buffer packed = lzexe_pack(program, LZEXE_091);
    buffer_free(&exe);
    return packed;
}

static const harness_result *decode_hocus(buffer program) {
    return decode_and_free((decode_case){.name = "HOCUS.DAT",
                                         .bytes = corpus_load("hocus/HOCUS.DAT"),
                                         .companions = {{"HOCUS.EXE", program}},
                                         .no_render = true,
                                         .once = true});
}

TEST(hocus_pocus_finds_its_table_under_one_packer_or_two) {
    const harness_result *plain = decode_hocus(corpus_load("hocus/HOCUS.EXE"));
    long long offset =
        json_integer_value(json_object_get(expect_json(plain, "info.json"), "table_offset"));
    buffer programs[] = {lzexed(corpus_load("hocus/HOCUS.EXE")),
                         packed_again(lzexed(corpus_load("hocus/HOCUS.EXE"))),
                         packed_again(exepacked(corpus_load("hocus/HOCUS.EXE")))};
    for (size_t i = 0; i < RD_COUNT(programs); i++) {
        const harness_result *result = decode_hocus(programs[i]);
        expect_ok(result, "hocus-dat");
        expect_facts(result, "info.json", "{'table_offset':%lld}", offset + PACKED_BODY_AT);
    }
}

TEST(a_damaged_program_is_named_as_the_cause) {
    expect_error(decode_hocus(cut_by(lzexed(corpus_load("hocus/HOCUS.EXE")), 1)), STATUS_FAILED,
                 RD_MISSING_COMPANION, "it is damaged");
}

TEST(jill_finds_her_palette_in_a_packed_program) {
    const harness_result *result = decode_and_free(
        (decode_case){.name = "JILL1.SHA",
                      .bytes = corpus_load("jill/jill/JILL1.SHA"),
                      .companions = {{"JILL.EXE", lzexed(corpus_load("jill/jill/JILL.EXE"))}}});
    expect_facts(result, "info.json", "{'palette_source':'exe'}");
}
