#include "shared/mz.h"

#include "support/kit.h"

/* Two paragraphs of header, and a start at FFF0:0105. */
static buffer header_of(unsigned pages, unsigned last_page) {
    buffer bytes = followed_by(BYTES("MZ"), 0, 30);
    set_le16(&bytes, 2, last_page);
    set_le16(&bytes, 4, pages);
    set_le16(&bytes, 8, 2);
    set_le32(&bytes, 20, 0xFFF00105);
    return bytes;
}

/* 0 if the bytes are no header. */
static uint32_t overlay_of(buffer bytes) {
    mz_header header;
    bool is_header = mz_parse(bytes.data, bytes.size, &header);
    buffer_free(&bytes);
    return is_header ? header.overlay : 0;
}

TEST(the_page_counts_give_the_end_of_a_program) {
    assert_int_equal(overlay_of(header_of(3, 5)), 1029);
    assert_int_equal(overlay_of(header_of(3, 0)), 1536);
    assert_int_equal(overlay_of(header_of(3, 600)), 1536);
    assert_int_equal(overlay_of(with_le16(header_of(1, 40), 0, 'Z' | 'M' << 8)), 40);
}

TEST(what_cannot_be_a_program_is_refused) {
    assert_int_equal(overlay_of(header_of(0, 40)), 0);
    assert_int_equal(overlay_of(header_of(1, 31)), 0);
    assert_int_equal(overlay_of(cut_to(header_of(1, 40), 27)), 0);
    assert_int_equal(overlay_of(with_byte(header_of(1, 40), 1, 'X')), 0);
}

static void save_image(rd_job *job) {
    rd_reader file = rd_input(job);
    rd_reader image = mz_load_image(&file);
    rd_begin_data(job, "image.bin");
    rd_copy(&image, rd_size(&image));
    rd_end_if_ok(&image);
}

static const harness_result *load(buffer bytes) {
    static const rd_format format = {sizeof format, .id = "image", .decode = save_image};
    static const rd_format *const formats[] = {&format, NULL};
    static const rd_plugin plugin = {.abi_version = RD_ABI_VERSION,
                                     .struct_size = sizeof plugin,
                                     .name = "mz",
                                     .formats = formats};
    const harness_result *result =
        decode_with(&plugin, (decode_case){.name = "A.EXE", .bytes = bytes, .format = "image"});
    buffer_free(&bytes);
    return result;
}

TEST(the_load_image_lies_between_header_and_overlay) {
    expect_bytes(load(joined(header_of(1, 36), BYTES("bodyoverlay"))), "image.bin", "body", 4);
    expect_error(load(joined(header_of(1, 36), BYTES("bod"))), STATUS_FAILED, RD_TRUNCATED, "ends");
    expect_error(load(BYTES("text")), STATUS_FAILED, RD_CORRUPT, "not a DOS program");
}

TEST(an_entry_point_wraps_at_one_megabyte) {
    buffer bytes = header_of(1, 40);
    mz_header header;
    assert_true(mz_parse(bytes.data, bytes.size, &header));
    assert_int_equal(mz_entry(&header), 32 + 5);
    buffer_free(&bytes);
}
