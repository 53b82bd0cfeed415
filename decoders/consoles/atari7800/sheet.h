/* Sheets of equal items, such as sprites or characters, drawn straight from a ROM. */
#ifndef DECODERS_ATARI7800_SHEET_H
#define DECODERS_ATARI7800_SHEET_H

#include "atari7800/style.h"

enum { MARIA_PAGE = 256 };

/* MARIA counts the high byte of an address down through a zone, so the rows of paged graphics lie a
 * page apart, the top one last. Linear graphics are those that a program copies to RAM first. */
typedef enum maria_layout { MARIA_PAGED, MARIA_LINEAR } maria_layout;

typedef struct maria_items {
    maria_layout layout;
    uint64_t offset; /* the lowest byte of the first item */
    uint32_t width;  /* in bytes, at most a page */
    uint32_t height;
    uint32_t count;
    uint32_t columns; /* at most count */
} maria_items;

/* How many paged items lie side by side before the rest go on in the next block of pages. */
static inline uint32_t maria_items_across(const maria_items *items) {
    return (uint32_t)rd_max(1, (MARIA_PAGE - items->offset % MARIA_PAGE) / items->width);
}

/* Bytes beyond the ROM's end are drawn as zeros and reported as damage. */
void atari7800_save_sheet(const rd_reader *rom, const maria_items *items, const maria_style *style,
                          const char *name);

#endif
