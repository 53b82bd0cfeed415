#include "shared/padding.h"

enum { STEP = 4096, TRANSFER_BLOCK_MAX = 1024 };

bool is_all_padding(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (!is_padding(bytes[i])) {
            return false;
        }
    }
    return true;
}

uint64_t unpadded_size(const rd_reader *in) {
    uint64_t size = rd_size(in);
    while (size > 0) {
        size_t count = (size_t)rd_min(size, STEP);
        rd_reader tail = rd_at(in, size - count);
        const uint8_t *bytes = rd_borrow(&tail, count);
        if (bytes == NULL) {
            break;
        }
        for (; count > 0; count--, size--) {
            if (!is_padding(bytes[count - 1])) {
                return size;
            }
        }
    }
    return size;
}

bool only_padding_left(const rd_reader *in) {
    rd_reader rest = *in;
    uint8_t filler = DOS_END_OF_FILE;
    while (rd_more(&rest)) {
        uint8_t byte = rd_u8(&rest);
        if (byte != filler && byte != 0) {
            return false;
        }
        filler = byte;
    }
    return true;
}

bool has_unpadded_size(const rd_glimpse *file, size_t size) {
    if (file->size <= size || file->size >= size + TRANSFER_BLOCK_MAX) {
        return file->size == size;
    }
    bool is_filled = file->head[size] == DOS_END_OF_FILE || file->size % DOS_RECORD_SIZE == 0;
    return is_filled && is_all_padding(file->head + size, file->head_size - size);
}
