#include "shared/cartridge.h"
#include "support/kit.h"

enum { HEADER_SIZE = 4 };

/* Like any container, it saves itself all other work during a listing. */
static void decode_cartridge(rd_job *job) {
    if (rd_wants_only_members(job)) {
        return;
    }
    cartridge_image image = cartridge_behind(job, HEADER_SIZE, CARTRIDGE_PLAIN);
    rd_node info = rd_facts(job);
    if (cartridge_put_hashes(info, &image)) {
        rd_save_facts(info, "info.json");
    }
}

static RD_FORMAT(cartridge_format, .id = "cartridge", .flags = RD_WHOLE_GAME | RD_HAS_MEMBERS,
                 .decode = decode_cartridge);
RD_PLUGIN(.name = "test", RD_FORMATS(&cartridge_format));

TEST(asking_for_the_image_is_no_listing) {
    decode_case input = {.bytes = BYTES("HEADimage"), .format = "cartridge", .task = TASK_IMAGE};
    const rd_image_place place = {HEADER_SIZE, input.bytes.size - HEADER_SIZE};
    expect_bytes(decode_with(&RD_ENTRY, input), RD_IMAGE_PLACE, &place, sizeof place);
    free_case(&input);
}
