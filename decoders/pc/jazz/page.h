/* A page of a cutscene: a script that shows stills, plays an animation and prints text. */
#ifndef DECODERS_JAZZ_PAGE_H
#define DECODERS_JAZZ_PAGE_H

#include <retrodec/plugin.h>

/* How the first page that shows an item does so. */
typedef struct jazz_item_use {
    bool is_shown;
    uint16_t palette_item;
    uint16_t speed; /* frames a second, times 256 */
} jazz_item_use;

typedef struct jazz_item_uses {
    jazz_item_use *items;
    uint32_t count;
} jazz_item_uses;

/* Adds a page to the list of pages, and notes the items that it shows. */
void jazz_read_page(rd_reader *in, rd_node pages, jazz_item_uses uses);

#endif
