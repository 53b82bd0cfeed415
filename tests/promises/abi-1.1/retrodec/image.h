/* Lists of dumps (DATs) know a cartridge by its plain image: its bytes without the header of a
 * copier or an emulator, in the console's own order.
 *
 * To learn it, the host calls the `decode` of an RD_WHOLE_GAME format with RD_IMAGE_ONLY among the
 * job's flags. The format then writes one of two data artifacts, and may return. Whatever else it
 * writes is dropped. */
#ifndef RETRODEC_IMAGE_H
#define RETRODEC_IMAGE_H

#include "abi.h"

enum { RD_IMAGE_ONLY = 0x100 };

#define RD_IMAGE_PLACE "image-place" /* an rd_image_place, if it lies in the input as it is */
#define RD_IMAGE_BYTES "image-bytes" /* or else the image itself */

typedef struct rd_image_place {
    uint64_t offset, size;
} rd_image_place;

#endif
