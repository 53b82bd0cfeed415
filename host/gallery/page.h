/* The text that comes before and after the data. embed.cmake makes it from page/. */
#ifndef HOST_GALLERY_PAGE_H
#define HOST_GALLERY_PAGE_H

extern const char gallery_page_head[];
extern const char gallery_page_tail[];

#endif
