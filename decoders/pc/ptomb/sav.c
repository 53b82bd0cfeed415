/* PTOMBn.SAV: the player's state at the start of a level. */
#include "ptomb/record.h"

enum { FILE_SIZE = 17 };

static rd_grade probe(const rd_glimpse *file) {
    return rd_name_matches(file->name, "PTOMB#.SAV") ? RD_BY_NAME : RD_NO;
}

static void decode(rd_job *job) {
    static const char *const counters[] = {"level", "tokens", "treasure", "lives", "spears"};
    rd_reader in = rd_input(job);
    ptomb_check_size(&in, FILE_SIZE);
    rd_node info = rd_facts(job);
    for (size_t i = 0; i < RD_COUNT(counters); i++) {
        rd_put_number(info, counters[i], rd_s16le(&in));
    }
    rd_put_number(info, "score", ptomb_read_score(&in));
    rd_put_bool(info, "extra_life_taken", rd_u8(&in) != 0);
    if (rd_ok(&in)) {
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(ptomb_sav_format, .id = "ptomb-sav", .flags = RD_EXPERIMENTAL,
          .description = "Pharaoh's Tomb saved game", .recognition = "the name PTOMBn.SAV",
          .artifacts = "info.json", .probe = probe, .decode = decode);
