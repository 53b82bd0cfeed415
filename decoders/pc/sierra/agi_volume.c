/* VOL.n of AGI 2. Only the four directories beside it know a resource's kind and number. */
#include "resource.h"
#include "shared/names.h"

#define SIGNATURE "\x12\x34"

enum { ROW_SIZE = 3, ROWS_MAX = 256, VOLUME_SHIFT = 20, UNUSED = 0xFFFFFF };

typedef struct resource_kind {
    const char *directory, *name, *format;
} resource_kind;

static rd_grade probe(const rd_glimpse *file) {
    bool fits = rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) &&
                (name_ends_with(file->name, "VOL.#") || name_ends_with(file->name, "VOL.##"));
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void save_resource(const rd_reader *file, uint32_t offset, const resource_kind *kind,
                          unsigned number) {
    rd_text name = rd_print("%s.%03u", kind->name, number);
    rd_member member = {
        .name = name.chars, .name_size = name.length, .index = number, .format = kind->format};
    if (!rd_open_member(file->job, member)) {
        return;
    }
    rd_fault fault;
    rd_reader in = rd_attempt(file, &fault);
    rd_seek(&in, offset);
    if (!rd_accept(&in, RD_LITERAL(SIGNATURE))) {
        rd_fail(&in, RD_CORRUPT, "%s is not where %s says", name.chars, kind->directory);
    }
    rd_skip(&in, 1);
    rd_copy(&in, rd_u16le(&in));
    rd_close_member(&in);
}

static bool save_kind(const rd_reader *in, unsigned volume, const resource_kind *kind) {
    rd_reader rows;
    if (!rd_find(in->job, &rows, (rd_search){.name = kind->directory, .flags = RD_BESIDE})) {
        rd_missing(in->job, kind->directory, "the resources that it lists");
        return false;
    }
    for (unsigned i = 0; i < ROWS_MAX && rd_left(&rows) >= ROW_SIZE && rd_ok(&rows); i++) {
        const uint8_t *row = rd_field(&rows, ROW_SIZE);
        uint32_t place = (uint32_t)row[0] << 16 | rd_be16(row + 1);
        if (place != UNUSED && place >> VOLUME_SHIFT == volume) {
            save_resource(in, place % (1U << VOLUME_SHIFT), kind, i);
        }
    }
    return rd_report(&rows);
}

static void decode(rd_job *job) {
    static const resource_kind kinds[] = {{"LOGDIR", "LOGIC", NULL},
                                          {"PICDIR", "PICTURE", "agi-picture"},
                                          {"VIEWDIR", "VIEW", "agi-view"},
                                          {"SNDDIR", "SOUND", NULL}};
    rd_reader in = rd_input(job);
    if (rd_name_matches(rd_name(job), "?*VOL.*")) {
        rd_fail(&in, RD_UNSUPPORTED, "the volumes of AGI 3 are not supported");
        return;
    }
    bool has_directory = false;
    for (size_t i = 0; i < RD_COUNT(kinds); i++) {
        has_directory |= save_kind(&in, sierra_volume_number(rd_name(job)), &kinds[i]);
    }
    if (!has_directory) {
        rd_fail(&in, RD_MISSING_COMPANION,
                "none of LOGDIR, PICDIR, VIEWDIR and SNDDIR is beside it");
    }
}

RD_FORMAT(sierra_agi_volume_format, .id = "agi-volume", .flags = RD_HAS_MEMBERS,
          .description = "Sierra AGI volume", .recognition = "12 34, in a file named VOL.n",
          .artifacts = "files/KIND.NNN", .probe = probe, .decode = decode);
