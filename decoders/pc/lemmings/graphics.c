/* VGAGRn.DAT, which the demo calls GROUNDn.DAT: the terrain and the objects of a style. */
#include "ground.h"
#include "shared/companion.h"
#include "shared/names.h"
#include "shared/palette.h"

static rd_grade probe(const rd_glimpse *file) {
    static const char *const names[] = {"VGAGR#.DAT", "GROUND#.DAT"};
    bool fits = lemmings_first_size(file) > 0 && name_is_among(file->name, names, RD_COUNT(names));
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void save_pieces(const rd_reader *in, const lemmings_ground *ground, bool are_objects) {
    const lemmings_piece *pieces = are_objects ? ground->objects : ground->terrains;
    rd_span planes = are_objects ? ground->object_planes : ground->terrain_planes;
    unsigned count = are_objects ? LEMMINGS_OBJECTS : LEMMINGS_TERRAINS;
    uint8_t *pixels = rd_allocate(in->job, LEMMINGS_PIECE_MAX);
    for (unsigned i = 0; i < count; i++) {
        rd_picture picture = {.width = pieces[i].width,
                              .height = pieces[i].height,
                              .palette = &ground->palette,
                              .aspect = ASPECT_320X200};
        uint32_t frames = picture.width > 0 ? pieces[i].frame_count : 0;
        for (uint32_t frame = 0; frame < frames && rd_ok(in); frame++) {
            rd_text name = are_objects ? rd_print("objects/%02u/%03u.png", i, frame)
                                       : rd_print("terrain/%02u.png", i);
            if (lemmings_draw_piece(in, planes, &pieces[i], frame, pixels)) {
                rd_save_picture(in->job, picture, pixels, "%s", name.chars);
            }
        }
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    int stem = rd_stem_length(rd_name(job));
    rd_text table_name = rd_print("GROUND%cO.DAT", stem > 0 ? rd_name(job)[stem - 1] : '0');
    rd_reader table;
    lemmings_ground ground;
    if (!open_companion(job, &table, table_name.chars, "the pictures")) {
        lemmings_save_sections(&in, 0);
    } else if (!lemmings_read_ground(&table, &ground)) {
        rd_report(&table);
    } else if (lemmings_load_planes(&in, &ground)) {
        save_pieces(&in, &ground, false);
        save_pieces(&in, &ground, true);
        lemmings_save_sections(&in, 2);
    }
}

RD_FORMAT(lemmings_graphics_format, .id = "lemmings-graphics",
          .description = "Lemmings terrain and objects",
          .recognition = "a packed section, in a file named VGAGRn.DAT or GROUNDn.DAT",
          .artifacts = "terrain/NN.png, objects/NN/NNN.png, sections/N.bin",
          .memory = LEMMINGS_MEMORY, .probe = probe, .decode = decode);
