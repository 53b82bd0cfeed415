#include "support/corpus.h"

#include "encoders/jazz/rle.h"
#include "encoders/jazz/tiles.h"
#include "support/art.h"

static buffer packed_scene(void) {
    uint8_t pixels[80 * 50];
    art_scene(pixels, 80, 50, 0);
    buffer file = {0};
    jazz_put_block(&file, pixels, sizeof pixels);
    return file;
}

void make_corpus(corpus *out) {
    corpus_add(out, (corpus_file){.path = "BLOCKS.000", .format = "jazz-tiles"},
               jazz_encode_tiles(NULL, 1));
    corpus_add(out, (corpus_file){.path = "SCENE.RLE", .format = "jazz-rle"}, packed_scene());
}
