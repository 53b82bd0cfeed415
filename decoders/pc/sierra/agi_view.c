/* A view of AGI: loops of cels, each found by an offset from the start of what holds it. */
#include "resource.h"
#include "shared/text.h"

enum { LOOP_COUNT_AT = 2, LOOPS_AT = 5, KEY_BITS = 0x0F, MAY_MIRROR = 0x80, OWNER_SHIFT = 4 };

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > LOOPS_AT + 2 && rd_name_matches(file->name, "VIEW.###") &&
                rd_le16(file->head + LOOPS_AT) == LOOPS_AT + 2 * file->head[LOOP_COUNT_AT];
    return fits || rd_is_hinted(file) ? RD_BY_STRUCTURE : RD_NO;
}

/* Runs have a colour in their high half, and 0 ends the row. */
static void read_row(rd_reader *in, uint8_t *row, size_t width) {
    size_t x = 0;
    for (unsigned run = rd_u8(in); run != 0; run = rd_u8(in)) {
        size_t count = (size_t)rd_min(run & 0x0F, width - x);
        memset(row + x, (int)(run >> 4), count);
        x += count;
    }
}

/* Two loops may share a cel, which names the one that sees it unmirrored. */
static void read_cel(rd_reader *in, sierra_cel *cel, unsigned loop) {
    cel->width = rd_u8(in);
    cel->height = rd_u8(in);
    unsigned flags = rd_u8(in);
    cel->key = flags & KEY_BITS;
    cel->is_mirrored = flags >= MAY_MIRROR && (flags - MAY_MIRROR) >> OWNER_SHIFT != loop;
    cel->aspect = ASPECT_AGI;
    memset(cel->pixels, cel->key, (size_t)cel->width * cel->height);
    for (size_t y = 0; y < cel->height; y++) {
        read_row(in, cel->pixels + y * cel->width, cel->width);
    }
}

static void decode(rd_job *job) {
    rd_reader in = sierra_open_resource(job);
    sierra_cel *cel = rd_allocate(job, sizeof *cel);
    rd_seek(&in, LOOP_COUNT_AT);
    unsigned loop_count = rd_u8(&in);
    unsigned description = rd_u16le(&in);
    for (unsigned number = 0; number < loop_count && rd_ok(&in); number++) {
        rd_reader loop = rd_from(&in, rd_u16le(&in));
        unsigned cel_count = rd_u8(&loop);
        for (unsigned i = 0; i < cel_count && rd_ok(&in); i++) {
            rd_reader stored = rd_at(&loop, rd_u16le(&loop));
            read_cel(&stored, cel, number);
            sierra_save_cel(&stored, cel, NULL, number, i);
        }
    }
    rd_node info = rd_facts(job);
    rd_put_number(info, "loop_count", loop_count);
    if (description != 0) {
        put_terminated_text(info, "description", rd_from(&in, description));
    }
    if (rd_ok(&in)) {
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(sierra_agi_view_format, .id = "agi-view", .description = "Sierra AGI view",
          .recognition = "as a member of a volume, or by its table in a file named VIEW.nnn",
          .artifacts = "loopNN/NNN.png, info.json", .memory = 2 * sizeof(sierra_cel),
          .probe = probe, .decode = decode);
