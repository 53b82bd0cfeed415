#include "gallery/peek.h"

#include <fcntl.h>
#include <retrodec/bytes.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"

enum { MILLISECONDS = 1000 };

typedef struct open_artifact {
    int file;
    uint64_t size;
} open_artifact;

static open_artifact open_regular(int folder, const char *artifact) {
    int file = file_open_beneath(folder, artifact, O_RDONLY | O_NONBLOCK | O_NOCTTY);
    struct stat facts = {0};
    if (file >= 0 && (fstat(file, &facts) != 0 || !S_ISREG(facts.st_mode))) {
        file_close(&file);
    }
    return (open_artifact){file, (uint64_t)facts.st_size};
}

/* Gives the size of the file, or 0 if it has no such head. */
static uint64_t read_head(int folder, const char *artifact, uint8_t *head, size_t size) {
    open_artifact opened = open_regular(folder, artifact);
    bool is_read = opened.file >= 0 && file_read_at(opened.file, 0, head, size);
    file_close(&opened.file);
    return is_read ? opened.size : 0;
}

peeked_picture peek_png(int folder, const char *artifact) {
    enum { TAG = 12, WIDTH = 16, HEIGHT = 20, SIZE = 24 };
    uint8_t head[SIZE];
    uint64_t file_size = read_head(folder, artifact, head, SIZE);
    if (file_size == 0 || memcmp(head + TAG, "IHDR", 4) != 0) {
        return (peeked_picture){0};
    }
    return (peeked_picture){rd_be32(head + WIDTH), rd_be32(head + HEIGHT), file_size};
}

/* Of a header as encode/wav.c writes it. */
uint64_t peek_wav_milliseconds(int folder, const char *artifact) {
    enum { BYTE_RATE = 28, TAG = 36, DATA_SIZE = 40, SIZE = 44 };
    uint8_t head[SIZE];
    if (read_head(folder, artifact, head, SIZE) == 0 || memcmp(head + TAG, "data", 4) != 0) {
        return 0;
    }
    uint64_t rate = rd_le32(head + BYTE_RATE);
    uint64_t size = rd_le32(head + DATA_SIZE);
    return rate == 0 ? 0 : (size * MILLISECONDS + rate - 1) / rate;
}

/* The page of Ogg that ends a stream has the number of samples up to its end. */
static uint64_t last_position(const uint8_t *tail, size_t size) {
    enum { POSITION = 6, HEADER_SIZE = 27 };
    static const uint8_t last_page[] = {'O', 'g', 'g', 'S', 0, 4};
    for (size_t end = size; end >= HEADER_SIZE; end--) {
        const uint8_t *header = tail + end - HEADER_SIZE;
        if (memcmp(header, last_page, sizeof last_page) == 0) {
            return rd_le32(header + POSITION); /* the low half holds a whole day */
        }
    }
    return 0;
}

uint64_t peek_opus_milliseconds(int folder, const char *artifact) {
    enum { PRE_SKIP = 38, PAGE_SIZE_MAX = 65307, RATE = 48000 };
    uint8_t skip[2];
    uint8_t tail[PAGE_SIZE_MAX];
    open_artifact opened = open_regular(folder, artifact);
    size_t size = (size_t)rd_min(opened.size, sizeof tail);
    bool is_read = opened.file >= 0 && file_read_at(opened.file, PRE_SKIP, skip, sizeof skip) &&
                   file_read_at(opened.file, opened.size - size, tail, size);
    file_close(&opened.file);
    if (!is_read) {
        return 0;
    }
    uint64_t samples = last_position(tail, size);
    return (samples - rd_min(samples, rd_le16(skip))) * MILLISECONDS / RATE;
}

bool peek_whole(int folder, const char *artifact, buffer *bytes, size_t most) {
    open_artifact opened = open_regular(folder, artifact);
    bytes->size = 0;
    bool is_read =
        opened.file >= 0 && opened.size <= most && file_read_rest(opened.file, bytes, most);
    file_close(&opened.file);
    return is_read;
}
