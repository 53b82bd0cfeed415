/* What cutscenes and their fonts share: a signature, and a picture in one block. */
#ifndef DECODERS_JAZZ_SCENE_H
#define DECODERS_JAZZ_SCENE_H

#include <retrodec/plugin.h>

#define JAZZ_SCENE_SIGNATURE "Digital Dimensions\x1A"

enum { JAZZ_SCENE_SIGNATURE_SIZE = sizeof JAZZ_SCENE_SIGNATURE - 1 };

bool jazz_head_has_scene_signature(const rd_glimpse *file);

/* What tells a cutscene from a font: its first page starts right behind its table of pages. */
bool jazz_head_has_page_table(const rd_glimpse *file);

/* Reads a block of `length` bytes that holds a width, a height and pixels. Unless the palette is
 * NULL, it writes them as FOLDER/NUMBER.png. True if there was a picture. */
bool jazz_read_still(rd_reader *in, size_t length, const rd_palette *palette, const char *folder,
                     uint32_t number);

#endif
