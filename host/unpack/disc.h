/* A CD image as libarchive's ISO 9660 reader wants it: only the data of each sector, and volume
 * descriptors without the oddities that mastering programs leave in them. */
#ifndef HOST_UNPACK_DISC_H
#define HOST_UNPACK_DISC_H

#include "protocol/records.h"
#include "unpack/stream.h"

typedef struct disc {
    job_files view;
    uint64_t size; /* of the view */
    const stream *image;
    uint32_t stride;      /* from one sector to the next in the image */
    uint32_t data_offset; /* within a sector */
    uint32_t terminator;  /* the sector of the last descriptor */
} disc;

/* False if the image has no ISO 9660 file system. The disc must not be moved afterwards. */
bool disc_open(disc *self, const stream *image);

/* Where in the image a sector's data lies. */
uint64_t disc_place(const disc *self, uint64_t sector);

/* Whether any sector of these bytes of the view holds 2,324 bytes, of which the view lacks some. */
bool disc_has_form_2(const disc *self, byte_range bytes);

#endif
