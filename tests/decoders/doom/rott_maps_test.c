#include "support/kit.h"

enum { TAG = 0x4344, SLOT_SIZE = 64, CELLS = 128 * 128 };

/* Each plane is one cell of its own number, and then a run of the level's. */
static void put_level(buffer *out, size_t number, const char *name) {
    size_t slot = 8 + number * SLOT_SIZE;
    set_le32(out, slot, 1);
    set_le32(out, slot + 8, TAG);
    memcpy(out->data + slot + 40, name, strlen(name));
    for (size_t plane = 0; plane < 3; plane++) {
        set_le32(out, slot + 16 + 4 * plane, out->size);
        set_le32(out, slot + 28 + 4 * plane, 8);
        put_le16(out, plane + 1);
        put_le16(out, TAG);
        put_le16(out, CELLS - 1);
        put_le16(out, number);
    }
}

static buffer maps(void) {
    buffer out = followed_by(BYTES("RTL\0\1\1\0\0"), 0, 100 * SLOT_SIZE);
    put_level(&out, 0, "Hills");
    put_level(&out, 12, "Caves");
    return out;
}

TEST(levels_come_out_by_slot) {
    const harness_result *result = decode_named("A.RTL", maps());
    expect_ok(result, "rott-maps");
    expect_facts(result, "info.json", "{'levels':[{'name':'Hills'},{'number':12,'name':'Caves'}]}");
    const json_t *map = expect_json(result, "levels/12.tmj");
    assert_int_equal(map_cell(map, "sprites", 0, 0), 2);
    assert_int_equal(map_cell(map, "info", 127, 127), 12);
}

TEST(a_short_plane_costs_its_level) {
    const harness_result *result = decode_named("A.RTL", cut_by(maps(), 1));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "level 12");
    expect_no_artifact(result, "levels/12.tmj");
    expect_error(decode_named("A.RTL", cut_by(maps(), 30)), STATUS_FAILED, RD_TRUNCATED, "level 0");
}

TEST(maps_know_their_end) {
    expect_tail_unread((decode_case){.name = "A.RTL", .bytes = maps()});
}

CORPUS(rott_maps) {
    add_file(out, "rott-maps", "TRIAD.RTL", maps());
    add_seed(out, "rott-maps", "seeds/CUT.RTC", NULL, cut_by(with_byte(maps(), 2, 'C'), 30));
}
