/* Lists of dumps (DATs) know a cartridge by its plain image: its bytes without the header of a
 * copier or an emulator, in the console's own order.
 *
 * To learn it, the host calls the `decode` of an RD_WHOLE_GAME format with RD_IMAGE_ONLY among the
 * job's flags. The format then writes the image as the data RD_IMAGE_NAME, unless that is the file
 * itself, and may return. Whatever else it writes is dropped. */
#ifndef RETRODEC_IMAGE_H
#define RETRODEC_IMAGE_H

enum { RD_IMAGE_ONLY = 0x100 };

#define RD_IMAGE_NAME "plain-image"

#endif
