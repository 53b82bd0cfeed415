/* Descent's HOG: a signature, then each file behind its name and size. */
#include "packs/descent_hog.h"

#include "shared/directory.h"
#include "shared/text.h"

#define SIGNATURE "DHF"

enum { FIRST_ROW = sizeof SIGNATURE - 1, NAME_SIZE = 13, ROW_SIZE = NAME_SIZE + 4 };

static const directory_layout layout = {.placement = DIRECTORY_AFTER_ROW,
                                        .row_size = ROW_SIZE,
                                        .name = {0, NAME_SIZE},
                                        .stored_size = {NAME_SIZE, 4}};

static directory open_table(rd_reader in) {
    if (!rd_accept(&in, RD_LITERAL(SIGNATURE))) {
        rd_fail(&in, RD_CORRUPT, "it does not start with " SIGNATURE);
    }
    return (directory){&layout, .rows = in, .data = in, .is_uncounted = true};
}

bool descent_hog_find(const rd_reader *hog, const char *name, rd_reader *bytes) {
    directory_entry entry;
    if (!directory_find(open_table(*hog), name, &entry)) {
        return false;
    }
    *bytes = rd_slice(hog, entry.offset, entry.stored_size);
    return rd_ok(bytes);
}

/* Three letters can start a text too, but no text has the zero that ends a name. */
static rd_grade probe(const rd_glimpse *file) {
    if (!rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) || file->head_size < FIRST_ROW + ROW_SIZE) {
        return RD_NO;
    }
    const uint8_t *name = file->head + FIRST_ROW;
    size_t length = rd_length_within(name, NAME_SIZE);
    return length > 0 && length < NAME_SIZE && is_all_printable(name, length) ? RD_BY_MAGIC : RD_NO;
}

static void decode(rd_job *job) {
    directory_save(open_table(rd_input(job)));
}

RD_FORMAT(packs_descent_hog_format, .id = "descent-hog", .flags = RD_HAS_MEMBERS,
          .description = "Descent archive (HOG)",
          .recognition = "the signature DHF and a printable first name",
          .artifacts = "files/NAME, info.json", .probe = probe, .decode = decode);
