/* Numbers and signatures in bytes that are already in memory. */
#ifndef RETRODEC_BYTES_H
#define RETRODEC_BYTES_H

#include "abi.h"

#if __STDC_HOSTED__
#include <string.h>
#else
void *memcpy(void *target, const void *source, size_t size);
void *memmove(void *target, const void *source, size_t size);
void *memset(void *target, int value, size_t size);
int memcmp(const void *left, const void *right, size_t size);
#endif

#define RD_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A string literal as the two arguments `bytes, size`, without its NUL. */
#define RD_LITERAL(text) ("" text), (sizeof(text) - 1)

/* Whether a struct that starts with its size is recent enough to have this field. */
#define RD_HAS_FIELD(type, value, field) ((value)->struct_size > offsetof(type, field))

typedef struct rd_span {
    const uint8_t *data;
    size_t size;
} rd_span;

static inline uint16_t rd_le16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t rd_le24(const uint8_t *bytes) {
    return rd_le16(bytes) | (uint32_t)bytes[2] << 16;
}

static inline uint32_t rd_le32(const uint8_t *bytes) {
    return rd_le16(bytes) | (uint32_t)rd_le16(bytes + 2) << 16;
}

static inline uint64_t rd_le64(const uint8_t *bytes) {
    return rd_le32(bytes) | (uint64_t)rd_le32(bytes + 4) << 32;
}

static inline uint16_t rd_be16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline uint32_t rd_be32(const uint8_t *bytes) {
    return (uint32_t)rd_be16(bytes) << 16 | rd_be16(bytes + 2);
}

static inline uint64_t rd_min(uint64_t left, uint64_t right) {
    return left < right ? left : right;
}

static inline uint64_t rd_max(uint64_t left, uint64_t right) {
    return left > right ? left : right;
}

/* The number of groups of this size that hold count items. */
static inline uint64_t rd_groups(uint64_t count, uint64_t group_size) {
    return (count + group_size - 1) / group_size;
}

/* Whether the file is a member whose container expects the format that is asking. */
static inline bool rd_is_hinted(const rd_glimpse *file) {
    return RD_HAS_FIELD(rd_glimpse, file, is_hinted) && file->is_hinted;
}

/* Whether a file's head holds these bytes at this offset. */
static inline bool rd_head_has(const rd_glimpse *file, size_t offset, const void *bytes,
                               size_t size) {
    return offset <= file->head_size && size <= file->head_size - offset &&
           memcmp(file->head + offset, bytes, size) == 0;
}

#endif
