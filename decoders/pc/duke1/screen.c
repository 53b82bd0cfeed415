/* Title and story screens: the four planes of EGA memory, one after another. */
#include "shared/ega.h"
#include "shared/names.h"
#include "shared/padding.h"

enum { FILE_SIZE = EGA_PLANES * EGA_PLANE_SIZE, LAST_PLANE_AT = FILE_SIZE - EGA_PLANE_SIZE };

static bool has_usual_name(const char *name) {
    static const char *const patterns[] = {"BADGUY.DN#", "CREDITS.DN#", "DN.DN#", "DUKE.DN#",
                                           "END.DN#"};
    return name_is_among(name, patterns, RD_COUNT(patterns));
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->size == FILE_SIZE && name_ends_with(file->name, ".DN#")) {
        return RD_BY_STRUCTURE;
    }
    return file->size > 0 && has_usual_name(file->name) ? RD_BY_NAME : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (unpadded_size(&in) > FILE_SIZE) {
        rd_fail(&in, RD_UNSUPPORTED, "it is longer than a screen, which has %d bytes", FILE_SIZE);
        return;
    }
    size_t held = (size_t)rd_min(rd_size(&in), FILE_SIZE);
    const uint8_t *planes = rd_borrow(&in, held);
    /* A row is whole only once the last plane has reached it. */
    if (planes != NULL && held >= LAST_PLANE_AT + EGA_ROW_SIZE) {
        rd_palette palette = ega_palette();
        uint32_t rows = (uint32_t)(held - LAST_PLANE_AT) / EGA_ROW_SIZE;
        ega_save_screen(job, planes, EGA_PLANE_SIZE, rows, &palette);
    }
    rd_need(&in, FILE_SIZE - held);
}

RD_FORMAT(duke1_screen_format, .id = "duke1-screen",
          .description = "Duke Nukem full-screen picture",
          .recognition = "the extension .DNn, and 32,000 bytes or the name of one of the screens",
          .artifacts = "screen.png", .probe = probe, .decode = decode);
