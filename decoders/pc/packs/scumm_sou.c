/* SCUMM's MONSTER.SOU: for each line of speech, a chunk of lip movements and a Creative Voice File,
 * whose size only its blocks tell. */
#include "shared/directory.h"
#include "shared/padding.h"

#define SIGNATURE "SOU \0\0\0\0"
#define VOC_SIGNATURE "Creative Voice File"

enum { CHUNK_HEADER_SIZE = 8, VOC_HEADER_SIZE = 26, VOC_MARK_AT = sizeof VOC_SIGNATURE - 1 };

/* One that is cut short gets a size that reaches past the file. */
static uint64_t measure_voc(const rd_reader *start) {
    rd_fault fault;
    rd_reader in = rd_attempt(start, &fault);
    rd_skip(&in, VOC_HEADER_SIZE);
    while (rd_u8(&in) != 0) {
        uint32_t length = rd_u24le(&in);
        if (length > rd_left(&in)) {
            return in.position - start->position + length + 1;
        }
        rd_skip(&in, length);
    }
    return rd_ok(&in) ? in.position - start->position : rd_left(start) + 1;
}

static bool read_row(directory *table, directory_entry *entry) {
    rd_reader *in = &table->rows;
    rd_need(in, CHUNK_HEADER_SIZE);
    bool has_tag = rd_accept(in, RD_LITERAL("VCTL")) || rd_accept(in, RD_LITERAL("VTTL"));
    uint32_t size = has_tag ? rd_u32be(in) : 0;
    if (size < CHUNK_HEADER_SIZE) {
        return rd_fail(in, RD_CORRUPT, "sound %u has no VCTL or VTTL chunk", entry->index);
    }
    rd_skip(in, size - CHUNK_HEADER_SIZE);
    rd_reader voc = *in;
    if (rd_left(in) >= VOC_HEADER_SIZE && !rd_accept(&voc, RD_LITERAL(VOC_SIGNATURE))) {
        return rd_fail(in, RD_CORRUPT, "sound %u is not a Creative Voice File", entry->index);
    }
    rd_text name = rd_print("%03u.voc", entry->index);
    directory_set_name(entry, name.chars, name.length);
    entry->size = entry->stored_size = measure_voc(in);
    return true;
}

/* Day of the Tentacle has a zero after the signature, which players refuse. */
static void mend_voc(const directory *table, const directory_entry *entry, rd_reader *stored) {
    (void)table;
    (void)entry;
    rd_copy(stored, VOC_MARK_AT);
    rd_skip(stored, 1);
    rd_fill(stored->job, DOS_END_OF_FILE, 1);
    rd_copy(stored, rd_left(stored));
}

static const directory_layout layout = {
    .placement = DIRECTORY_AFTER_ROW, .read_row = read_row, .unpack = mend_voc};

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_skip(&in, sizeof SIGNATURE - 1);
    directory_save((directory){&layout, .rows = in, .data = in, .is_uncounted = true});
}

RD_FORMAT(packs_scumm_sou_format, .id = "scumm-sou", .flags = RD_HAS_MEMBERS,
          .description = "SCUMM speech (MONSTER.SOU: Day of the Tentacle, Sam & Max)",
          .recognition = "the signature SOU, a space and four zeros",
          .artifacts = "files/NNN.voc, info.json", .probe = probe, .decode = decode);
