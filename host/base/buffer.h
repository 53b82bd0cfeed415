/* A growing run of bytes. A zeroed buffer is empty. */
#ifndef HOST_BASE_BUFFER_H
#define HOST_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct buffer {
    uint8_t *data;
    size_t size, capacity;
} buffer;

/* These are false, and change nothing, when memory runs out. */
bool buffer_reserve(buffer *bytes, size_t more);
bool buffer_append(buffer *bytes, const void *data, size_t size);
/* Overwrites from an offset that is at most the size, growing as needed. */
bool buffer_write_at(buffer *bytes, size_t offset, const void *data, size_t size);

void buffer_free(buffer *bytes);

/* A buffer also serves as a list of strings, each with its NUL. */
bool buffer_append_string(buffer *strings, const char *string);
/* The string after `previous`, the first if that is NULL, or NULL at the end. */
const char *buffer_next_string(const buffer *strings, const char *previous);

#endif
