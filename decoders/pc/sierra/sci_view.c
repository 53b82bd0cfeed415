/* A view of SCI0: loops of cels, all found by offsets from the resource's start. */
#include "resource.h"

enum { LOOPS_AT = 8, IS_VGA = 0x80, MIRROR_BITS = 16 };

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > 2 + LOOPS_AT && file->head[0] == (SCI_PATCH_MARK | SCI_VIEW) &&
                file->head[1] == 0 && rd_name_matches(file->name, "VIEW.###");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void save_loop(const rd_reader *view, rd_reader loop, sierra_cel *cel, unsigned number) {
    unsigned count = rd_u16le(&loop);
    rd_skip(&loop, 2);
    for (unsigned i = 0; i < count && rd_ok(view); i++) {
        rd_reader stored = rd_at(view, rd_u16le(&loop));
        sierra_read_sci_cel(&stored, cel, 0);
        sierra_save_cel(&stored, cel, NULL, number, i);
    }
}

static void decode(rd_job *job) {
    rd_reader patch = sierra_open_patch(job);
    rd_reader in = rd_take(&patch, rd_left(&patch));
    sierra_cel *cel = rd_allocate(job, sizeof *cel);
    unsigned loop_count = rd_u8(&in);
    if (rd_u8(&in) & IS_VGA) {
        rd_fail(&in, RD_UNSUPPORTED, "views of 256 colours are not supported");
    }
    unsigned mirrored = rd_u16le(&in);
    rd_seek(&in, LOOPS_AT);
    for (unsigned i = 0; i < loop_count && rd_ok(&in); i++) {
        cel->is_mirrored = i < MIRROR_BITS && (mirrored >> i & 1);
        rd_reader loop = rd_at(&in, rd_u16le(&in));
        save_loop(&in, loop, cel, i);
    }
}

RD_FORMAT(sierra_sci_view_format, .id = "sci-view", .description = "Sierra SCI0 view",
          .recognition = "80 00, in a file named VIEW.nnn", .artifacts = "loopNN/NNN.png",
          .memory = 2 * sizeof(sierra_cel), .probe = probe, .decode = decode);
