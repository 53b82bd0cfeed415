/* Cyclic redundancy checks. Each function continues a CRC, which starts as 0, over more bytes. */
#ifndef DECODERS_SHARED_CODECS_CRC_H
#define DECODERS_SHARED_CODECS_CRC_H

#include <retrodec/plugin.h>

/* CRC-16/ARC, polynomial A001: that of RNC, ARC, LHA and ZOO. */
uint16_t crc16_add(uint16_t crc, const uint8_t *bytes, size_t size);

/* Polynomial EDB88320, inverted before and after: that of ZIP, ARJ and PNG. */
uint32_t crc32_add(uint32_t crc, const uint8_t *bytes, size_t size);

#endif
