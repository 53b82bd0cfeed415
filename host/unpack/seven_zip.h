/* The header that starts a 7z archive, and says where its list of entries is. */
#ifndef HOST_UNPACK_SEVEN_ZIP_H
#define HOST_UNPACK_SEVEN_ZIP_H

#include "unpack/stream.h"

#define SEVEN_ZIP_SIGNATURE "7z\xBC\xAF\x27\x1C"

enum { SEVEN_ZIP_HEAD_SIZE = 32 };

typedef enum seven_zip_state {
    SEVEN_ZIP_BAD_HEAD,
    SEVEN_ZIP_NO_LIST,
    SEVEN_ZIP_DOUBTFUL_LIST, /* it is packed, or its CRC is wrong */
    SEVEN_ZIP_WHOLE_LIST
} seven_zip_state;

seven_zip_state seven_zip_examine(const stream *in, const uint8_t head[SEVEN_ZIP_HEAD_SIZE]);

#endif
