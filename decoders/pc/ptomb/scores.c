/* PTOMBn.HS: five scores with their names, the lowest first. */
#include "ptomb/record.h"

enum { RANKS = 5, NAME_ROOM = 255, RECORD_SIZE = PTOMB_SCORE_SIZE + 1 + NAME_ROOM };

static rd_grade probe(const rd_glimpse *file) {
    return rd_name_matches(file->name, "PTOMB#.HS") ? RD_BY_NAME : RD_NO;
}

static void describe_score(rd_node entry, rd_reader record) {
    int64_t score = ptomb_read_score(&record);
    size_t length = rd_u8(&record);
    uint8_t name[NAME_ROOM];
    rd_bytes(&record, name, length);
    rd_put_text(entry, "name", name, length, RD_CP437);
    rd_put_number(entry, "score", score);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    ptomb_check_size(&in, RANKS * RECORD_SIZE);
    rd_node info = rd_facts(job);
    rd_node list = rd_put_list(info, "high_scores");
    for (uint64_t i = RANKS; i > 0; i--) {
        describe_score(rd_put_record(list, NULL),
                       rd_slice(&in, (i - 1) * RECORD_SIZE, RECORD_SIZE));
    }
    if (rd_ok(&in)) {
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(ptomb_scores_format, .id = "ptomb-scores", .flags = RD_EXPERIMENTAL,
          .description = "Pharaoh's Tomb high scores", .recognition = "the name PTOMBn.HS",
          .artifacts = "info.json", .probe = probe, .decode = decode);
