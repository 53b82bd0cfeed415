/* A volume of Dynamix: each member behind its name and size. The game finds them through hashes in
 * a map file, which holds nothing that is needed here. */
#include "shared/directory.h"
#include "shared/names.h"
#include "shared/text.h"

enum { NAME_SIZE = 13, ROW_SIZE = NAME_SIZE + 4 };

static const directory_layout layout = {.placement = DIRECTORY_AFTER_ROW,
                                        .row_size = ROW_SIZE,
                                        .name = {0, NAME_SIZE},
                                        .stored_size = {NAME_SIZE, 4}};

static bool has_usual_name(const char *name) {
    static const char *const names[] = {"RESOURCE.###", "VOLUME.###"};
    return name_is_among(name, names, RD_COUNT(names));
}

static bool starts_with_file_name(const uint8_t *row) {
    size_t length = rd_length_within(row, NAME_SIZE);
    return length < NAME_SIZE && is_all_printable(row, length) &&
           rd_name_matches((const char *)row, "?*.?*");
}

/* Other containers have such rows too, so under another name it must start with a tagged file. */
static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < ROW_SIZE + 4 || !starts_with_file_name(file->head)) {
        return RD_NO;
    }
    bool holds_chunks = file->head[ROW_SIZE + 3] == ':' &&
                        is_all_printable(file->head + ROW_SIZE, 3) &&
                        rd_le32(file->head + NAME_SIZE) <= file->size - ROW_SIZE;
    return holds_chunks || has_usual_name(file->name) ? RD_BY_STRUCTURE : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    directory_save((directory){.layout = &layout, .rows = in, .data = in, .is_uncounted = true});
}

RD_FORMAT(dynamix_volume_format, .id = "dynamix-volume", .flags = RD_HAS_MEMBERS,
          .description = "Dynamix resource volume",
          .recognition = "a file name and a size, and then a tag such as BMP:; or those in a file "
                         "named RESOURCE.nnn or VOLUME.nnn",
          .artifacts = "files/NAME, info.json", .probe = probe, .decode = decode);
