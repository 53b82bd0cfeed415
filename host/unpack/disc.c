#include "unpack/disc.h"

#include "unpack/cursor.h"

enum { FIRST_DESCRIPTOR = 16, DESCRIPTORS_MAX = 32 };
enum { BOOT_RECORD = 0, PRIMARY = 1, SUPPLEMENTARY = 2, TERMINATOR = 255 };

/* In a raw sector. */
enum { AT_MODE = 15, MODE_1_DATA = 16, AT_SUBMODE = 18, MODE_2_DATA = 24 };

/* In a volume descriptor. */
enum {
    AT_ID = 1,
    AT_VERSION = 6,
    AT_FLAGS = 7,
    AT_UNUSED = 72,
    AT_VOLUME_SIZE = 80,
    AT_ESCAPES = 88,
    AT_SET_SIZE = 120,
    AT_PATH_TABLES = 140,
    AT_ROOT = 156,
    AT_STRUCTURE_VERSION = 881,
    AT_RESERVED = 882,
    AT_RESERVED_TAIL = 1395
};

static void clear(uint8_t *descriptor, size_t from, size_t to) {
    memset(descriptor + from, 0, to - from);
}

/* libarchive never reads the path tables, but wants them in their usual place. And it gives up the
 * whole disc for one file beyond the volume's size, as those are that stand for audio tracks. */
static void mend_volume(uint8_t *descriptor) {
    enum { ROOT_RECORD_SIZE = 34 };
    static const uint8_t endless[] = {0xFF, 0xFF, 0xFF, 0x7F};
    if (descriptor[0] == PRIMARY) {
        descriptor[AT_FLAGS] = 0;
        clear(descriptor, AT_ESCAPES, AT_SET_SIZE);
    }
    clear(descriptor, AT_UNUSED, AT_VOLUME_SIZE);
    memcpy(descriptor + AT_VOLUME_SIZE, endless, sizeof endless);
    clear(descriptor, AT_PATH_TABLES, AT_ROOT);
    descriptor[AT_PATH_TABLES] = FIRST_DESCRIPTOR + 2;
    descriptor[AT_ROOT] = ROOT_RECORD_SIZE;
    descriptor[AT_STRUCTURE_VERSION] = 1;
    descriptor[AT_RESERVED] = 0;
    clear(descriptor, AT_RESERVED_TAIL, SECTOR_DATA);
}

static void mend_descriptor(uint8_t *descriptor) {
    uint8_t type = descriptor[0];
    if (type == PRIMARY || (type == SUPPLEMENTARY && descriptor[AT_VERSION] == 1)) {
        mend_volume(descriptor);
    } else {
        descriptor[0] = type == TERMINATOR ? TERMINATOR : BOOT_RECORD; /* which is passed over */
        clear(descriptor, AT_FLAGS, SECTOR_DATA);
    }
    descriptor[AT_VERSION] = 1;
}

uint64_t disc_place(const disc *self, uint64_t sector) {
    return sector * self->stride + self->data_offset;
}

/* Reads as much as one read of the image can bring, and gives its size: 0 on failure. */
static size_t read_some(const disc *self, uint64_t offset, uint8_t *target, size_t size) {
    static uint8_t sectors[STREAM_PIECE / SECTOR_DATA * SECTOR_RAW];
    uint64_t sector = offset / SECTOR_DATA;
    uint64_t start = disc_place(self, sector);
    size_t skip = offset % SECTOR_DATA;
    size_t count = (size_t)rd_min(rd_groups(skip + size, SECTOR_DATA), sizeof sectors / SECTOR_RAW);
    size_t raw_size = (size_t)rd_min(count * self->stride, self->image->size - start);
    if (!stream_read_at(self->image, start, sectors, raw_size)) {
        return 0;
    }
    size_t done = 0;
    for (size_t i = 0; i < count; i++, sector++, skip = 0) {
        uint8_t *data = sectors + i * self->stride;
        if (sector >= FIRST_DESCRIPTOR && sector <= self->terminator) {
            mend_descriptor(data);
        }
        size_t step = (size_t)rd_min(SECTOR_DATA - skip, size - done);
        memcpy(target + done, data + skip, step);
        done += step;
    }
    return done;
}

static bool read_view(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    (void)file;
    size_t done = 0;
    for (size_t step = 1; done < size && step > 0; done += step) {
        step = read_some(context, offset + done, (uint8_t *)target + done, size - done);
    }
    return done == size;
}

/* The type of the descriptor in a sector, or -1. */
static int descriptor_type(const disc *self, uint32_t sector) {
    uint8_t head[AT_VERSION];
    bool is_there = stream_read_at(self->image, disc_place(self, sector), head, sizeof head) &&
                    memcmp(head + AT_ID, "CD001", sizeof head - AT_ID) == 0;
    return is_there ? head[0] : -1;
}

/* A raw sector starts with a pattern, an address and its mode. Mode 2 has a second header. */
static void find_layout(disc *self) {
    static const char pattern[] = "\0\377\377\377\377\377\377\377\377\377\377";
    uint8_t head[MODE_1_DATA];
    if (stream_read_at(self->image, (uint64_t)FIRST_DESCRIPTOR * SECTOR_RAW, head, sizeof head) &&
        memcmp(head, pattern, sizeof pattern) == 0) {
        self->stride = SECTOR_RAW;
        self->data_offset = head[AT_MODE] == 2 ? MODE_2_DATA : MODE_1_DATA;
    }
}

bool disc_open(disc *self, const stream *image) {
    *self =
        (disc){.view = {self, read_view, open_no_companion}, .image = image, .stride = SECTOR_DATA};
    find_layout(self);
    for (uint32_t i = FIRST_DESCRIPTOR; i < FIRST_DESCRIPTOR + DESCRIPTORS_MAX; i++) {
        int type = descriptor_type(self, i);
        self->terminator = type >= 0 ? i : self->terminator;
        if (type < 0 || type == TERMINATOR) {
            break;
        }
    }
    if (self->terminator == 0) {
        return false;
    }
    uint64_t rest = image->size - self->data_offset;
    self->size = rest / self->stride * SECTOR_DATA + rd_min(rest % self->stride, SECTOR_DATA);
    return true;
}

bool disc_has_form_2(const disc *self, byte_range bytes) {
    enum { FORM_2 = 0x20 };
    static cursor from;
    cursor_start(&from, self->image);
    uint64_t first = bytes.offset / SECTOR_DATA;
    uint64_t count = self->data_offset == MODE_2_DATA ? rd_groups(bytes.size, SECTOR_DATA) : 0;
    uint8_t submode = 0;
    for (uint64_t i = 0;
         i < count && cursor_read_at(&from, (first + i) * SECTOR_RAW + AT_SUBMODE, &submode, 1);
         i++) {
        if ((submode & FORM_2) != 0) {
            return true;
        }
    }
    return false;
}
