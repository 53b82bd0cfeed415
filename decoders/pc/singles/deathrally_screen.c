/* Death Rally's BPK: an LZW stream of rotated bytes. It states no sides, so only one that fills the
 * screen is taken for a picture. */
#include "shared/codecs/lzw.h"
#include "shared/names.h"
#include "shared/palette_option.h"

enum { WIDTH = 640, HEIGHT = 480, PIXELS = WIDTH * HEIGHT, ROTATION = 3 };
enum { CLEAR_CODE = 0x101, FIRST_CODE_MASK = 0x1FF, WIDEST_CODE = 12 };

static const lzw_style packing = {.order = LSB_FIRST,
                                  .literal_width = 8,
                                  .most_width = WIDEST_CODE,
                                  .controls = LZW_END_AND_CLEAR};

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size >= 2 && (rd_le16(file->head) & FIRST_CODE_MASK) == CLEAR_CODE &&
                name_ends_with(file->name, ".BPK");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

/* NULL unless exactly a screen comes out. */
static uint8_t *unpack(rd_reader *in) {
    uint8_t *pixels = rd_allocate(in->job, PIXELS);
    if (pixels == NULL) {
        return NULL;
    }
    lz_window window =
        lz_open(in->job, (lz_target){.to = LZ_TO_MEMORY, .memory = pixels, .size = PIXELS});
    lzw_unpack(in, &window, &packing);
    return lz_close(&window, in) ? pixels : NULL;
}

/* A run of sprites may have a screen's size too, but has no palette of its own. */
static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader palette;
    return rd_companion(job, &palette, "%s", name_with_extension(job, "PAL").chars) &&
           unpack(&in) != NULL;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t *pixels = unpack(&in);
    if (pixels == NULL) {
        return;
    }
    for (size_t i = 0; i < PIXELS; i++) {
        pixels[i] = (uint8_t)(pixels[i] >> ROTATION | pixels[i] << (8 - ROTATION));
    }
    rd_text name = name_with_extension(job, "PAL");
    rd_palette palette;
    palette_choose(job, &palette, (const char *const[]){name.chars}, 1);
    rd_picture shape = {.width = WIDTH, .height = HEIGHT, .palette = &palette};
    rd_save_picture(job, shape, pixels, "screen.png");
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(singles_deathrally_screen_format, .id = "deathrally-screen",
          .description = "Death Rally full-screen picture",
          .recognition = "the extension .BPK, an LZW stream of 640 by 480 bytes, and its PAL",
          .artifacts = "screen.png", RD_OPTIONS(palette_options),
          .memory = PIXELS + LZW_MEMORY(WIDEST_CODE), .probe = probe, .confirm = confirm,
          .decode = decode);
