/* The header that BASIC's BSAVE puts before a copy of memory. */
#ifndef DECODERS_SHARED_BSAVE_H
#define DECODERS_SHARED_BSAVE_H

enum { BSAVE_MARK = 0xFD };
enum { BSAVE_SEGMENT_AT = 1, BSAVE_OFFSET_AT = 3, BSAVE_SIZE_AT = 5, BSAVE_HEADER_SIZE = 7 };
enum { BSAVE_SLACK_MAX = 512 /* bytes that a file may have behind the stated size */ };

/* Where the video adapters have their memory. */
enum { BSAVE_VGA_SEGMENT = 0xA000, BSAVE_MDA_SEGMENT = 0xB000, BSAVE_CGA_SEGMENT = 0xB800 };

#endif
