#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

bool buffer_reserve(buffer *bytes, size_t more) {
    if (bytes->data != NULL && more <= bytes->capacity - bytes->size) {
        return true;
    }
    if (more > SIZE_MAX / 4 - bytes->size) {
        return false;
    }
    size_t needed = bytes->size + more;
    size_t capacity = bytes->capacity > 0 ? 2 * bytes->capacity : FIRST_CAPACITY;
    capacity = capacity < needed ? needed : capacity;
    uint8_t *data = realloc(bytes->data, capacity);
    if (data == NULL) {
        return false;
    }
    bytes->data = data;
    bytes->capacity = capacity;
    return true;
}

bool buffer_write_at(buffer *bytes, size_t offset, const void *data, size_t size) {
    if (size == 0) {
        return true;
    }
    size_t growth = offset + size > bytes->size ? offset + size - bytes->size : 0;
    if (!buffer_reserve(bytes, growth)) {
        return false;
    }
    memcpy(bytes->data + offset, data, size);
    bytes->size += growth;
    return true;
}

bool buffer_append(buffer *bytes, const void *data, size_t size) {
    return buffer_write_at(bytes, bytes->size, data, size);
}

void buffer_free(buffer *bytes) {
    free(bytes->data);
    *bytes = (buffer){0};
}

bool buffer_append_string(buffer *strings, const char *string) {
    return buffer_append(strings, string, strlen(string) + 1);
}

const char *buffer_next_string(const buffer *strings, const char *previous) {
    const char *first = (const char *)strings->data;
    size_t offset = previous == NULL ? 0 : (size_t)(previous - first) + strlen(previous) + 1;
    return offset < strings->size ? first + offset : NULL;
}
