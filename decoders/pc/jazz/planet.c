/* jazz-planet: PLANET.nnn, the planet that is shown on the way to a world. */
#include "jazz/pascal.h"
#include "jazz/screen.h"
#include "shared/padding.h"

enum { ID_SIZE = 2, WIDTH = 64, HEIGHT = 55, KEY = 0 };

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size <= ID_SIZE) {
        return RD_NO;
    }
    rd_span name = jazz_field(file->head + ID_SIZE, UINT8_MAX);
    size_t name_end = ID_SIZE + 1 + name.size;
    if (name.size == 0 || name_end > file->head_size || !is_all_printable(name.data, name.size)) {
        return RD_NO;
    }
    size_t levels_at_hand = (size_t)rd_min(PALETTE_BYTES, file->head_size - name_end);
    return vga_levels_valid(file->head + name_end, levels_at_hand) ? RD_BY_STRUCTURE : RD_NO;
}

/* Under another name the size has to fit, and it may not be made up of padding alone. */
static bool confirm(rd_job *job) {
    if (rd_name_matches(rd_name(job), "PLANET.###")) {
        return true;
    }
    rd_reader in = rd_input(job);
    rd_skip(&in, ID_SIZE);
    jazz_read_string(&in);
    rd_skip(&in, PALETTE_BYTES);
    return !only_padding_left(&in) && rd_skip(&in, WIDTH * HEIGHT) && only_padding_left(&in);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_node info = rd_facts(job);
    rd_put_number(info, "id", rd_u16le(&in));
    jazz_put_string(info, "name", jazz_read_string(&in));
    const uint8_t *levels = rd_borrow(&in, PALETTE_BYTES);
    if (levels == NULL) {
        return;
    }
    rd_palette palette;
    palette_from_vga(&palette, levels, PALETTE_COLORS);
    palette = palette_keyed(&palette, KEY);
    rd_begin_picture(job, jazz_picture(WIDTH, HEIGHT, &palette), "planet.png");
    rd_copy(&in, WIDTH * HEIGHT);
    rd_end_if_ok(&in);
    rd_extent(job, rd_tell(&in));
    rd_save_facts(info, "info.json");
}

RD_FORMAT(jazz_planet_format, .id = "jazz-planet",
          .description = "Jazz Jackrabbit planet (PLANET.nnn)",
          .recognition = "a printable name, a VGA palette, and 64x55 pixels that end the file",
          .artifacts = "planet.png, info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
