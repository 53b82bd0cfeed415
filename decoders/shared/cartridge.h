/* A cartridge's image: its bytes as the console sees them, which is what lists of dumps hash. A
 * file may keep them behind the header of a copier or an emulator, and in another order.
 *
 * A format first finds the image, then has it hashed, and only then writes anything:
 *
 *     cartridge_image image = cartridge_behind(job, header_size, CARTRIDGE_PLAIN);
 *     rd_node info = rd_facts(job);
 *     if (cartridge_put_hashes(info, &image)) {
 *         ...
 *     }
 */
#ifndef DECODERS_SHARED_CARTRIDGE_H
#define DECODERS_SHARED_CARTRIDGE_H

#include <retrodec/plugin.h>

enum { CARTRIDGE_COPIER_HEADER = 512, CARTRIDGE_BLOCK_SIZE = 16 * 1024 };

/* Bytes at the end that are too few for a whole group stay where they are. */
typedef enum cartridge_order {
    CARTRIDGE_PLAIN,
    CARTRIDGE_SWAPPED,    /* each two bytes are swapped */
    CARTRIDGE_REVERSED,   /* each four are reversed */
    CARTRIDGE_INTERLEAVED /* each block has its odd bytes, and then its even ones */
} cartridge_order;

typedef struct cartridge_image {
    rd_reader stored; /* the part of the input that holds it; its `start` is the header's size */
    cartridge_order order;
} cartridge_image;

/* The image that fills the input behind a header. */
static inline cartridge_image cartridge_behind(rd_job *job, uint64_t header_size,
                                               cartridge_order order) {
    rd_reader file = rd_input(job);
    return (cartridge_image){rd_from(&file, header_size), order};
}

static inline uint64_t cartridge_size(const cartridge_image *image) {
    return rd_size(&image->stored);
}

/* A walk through an image, block by block:
 *
 *     for (cartridge_walk walk = cartridge_start(image); cartridge_next(&walk, spare);)
 */
typedef struct cartridge_walk {
    cartridge_image rest;
    uint64_t offset; /* of the block in the image */
    rd_span block;   /* lives until the next read of the input; only the last is short */
} cartridge_walk;

static inline cartridge_walk cartridge_start(const cartridge_image *image) {
    return (cartridge_walk){.rest = {rd_at(&image->stored, 0), image->order}};
}

/* False at the end or after a fault. `spare` receives a block that has to be put in order. */
bool cartridge_next(cartridge_walk *walk, uint8_t spare[CARTRIDGE_BLOCK_SIZE]);

/* Copies bytes of the image. If they are not all there, the input fails and they are zeros. */
bool cartridge_read(const cartridge_image *image, uint64_t offset, uint8_t *target, size_t size);

/* Writes the image as data. */
void cartridge_save(const cartridge_image *image, const char *name);

/* Puts rom_size, crc32 and sha1, and says whether the format is to go on and write. It is
 * not if the host wants the image alone, which it then gets. */
bool cartridge_put_hashes(rd_node info, const cartridge_image *image);

#endif
