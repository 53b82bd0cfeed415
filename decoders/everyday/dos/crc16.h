/* CRC-16/ARC, which guards both sides of an RNC stream. */
#ifndef DECODERS_DOS_CRC16_H
#define DECODERS_DOS_CRC16_H

#include <retrodec/plugin.h>

/* Continues a CRC, which starts as 0, over more bytes. */
uint16_t dos_crc16(uint16_t crc, const uint8_t *bytes, size_t size);

#endif
