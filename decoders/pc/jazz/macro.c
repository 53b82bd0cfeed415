/* jazz-macro: MACRO.n, a demo recorded as one byte of pressed keys a step. */
#include "shared/padding.h"

enum { HEADER_SIZE = 8, STEPS_MAX = 1024, FILE_SIZE = HEADER_SIZE + STEPS_MAX };
enum { KIND_BONUS = 0, END_FLAG = 0x80 };

static rd_grade probe(const rd_glimpse *file) {
    return file->size >= FILE_SIZE && rd_name_matches(file->name, "MACRO.#") ? RD_BY_NAME : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    return rd_skip(&in, FILE_SIZE) && only_padding_left(&in);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_node info = rd_facts(job);
    rd_put_bool(info, "bonus", rd_u16le(&in) == KIND_BONUS);
    rd_put_number(info, "level", rd_u16le(&in));
    rd_put_number(info, "world", rd_u16le(&in));
    rd_put_number(info, "difficulty", rd_u16le(&in));
    if (!rd_ok(&in)) {
        return;
    }
    rd_span steps = rd_window(&in, STEPS_MAX);
    uint32_t count = 0;
    while (count < rd_min(steps.size, STEPS_MAX) && (steps.data[count] & END_FLAG) == 0) {
        count++;
    }
    rd_save_data(job, steps.data, count, "inputs.bin");
    rd_put_number(info, "step_count", count);
    rd_save_facts(info, "info.json");
    rd_consume(&in, STEPS_MAX);
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(jazz_macro_format, .id = "jazz-macro",
          .description = "Jazz Jackrabbit recorded demo (MACRO.n)",
          .recognition = "the name MACRO.n and a size of 1,032 bytes",
          .artifacts = "inputs.bin, info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
