/* An RNC stream is not unpacked unless its packed size and that part's CRC are right. */
#include "mutators/edit.h"
#include "shared/codecs/crc.h"
#include "support/put.h"

enum { PACKED_SIZE_AT = 8, OLD_HEADER_SIZE = 12, PACKED_CRC_AT = 14, HEADER_SIZE = 18 };

void mutate_rnc(mutation *change, buffer *file) {
    bool was_old = file->size >= OLD_HEADER_SIZE &&
                   rd_be32(file->data + PACKED_SIZE_AT) == file->size - OLD_HEADER_SIZE;
    edit_blindly(change, file);
    size_t header_size = was_old ? OLD_HEADER_SIZE : HEADER_SIZE;
    if (file->size < header_size) {
        return;
    }
    size_t packed_size = file->size - header_size;
    set_be32(file, PACKED_SIZE_AT, packed_size);
    if (!was_old) {
        set_be16(file, PACKED_CRC_AT, crc16_add(0, file->data + HEADER_SIZE, packed_size));
    }
}
