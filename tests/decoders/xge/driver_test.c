#include "support/decode.h"

extern const rd_format xge_cbf_format, xge_tbf_format, xge_tmf_format, xge_xvd_format;

TEST(a_driver_is_only_described) {
    uint8_t bytes[100] = "XVD0";
    decode_case input = {.name = "any", .bytes = {.data = bytes, .size = sizeof bytes}};
    const harness_result *result = decode(input);
    expect_ok(result, "xge-xvd");
    assert_int_equal(result->artifact_count, 1);
    expect_facts(result, "info.json", "{'driver_type': 0, 'size': 100}");

    bytes[3] = '1';
    expect_unknown(decode(input));
    input.format = "xge-xvd";
    expect_error(decode(input), STATUS_FAILED, RD_CORRUPT, "does not start with XVD0");
}

TEST(every_format_is_marked_experimental) {
    assert_true(xge_cbf_format.flags & xge_tbf_format.flags & xge_tmf_format.flags &
                xge_xvd_format.flags & RD_EXPERIMENTAL);
}
