#include "shared/cartridge.h"

#include "shared/codecs/crc.h"
#include "shared/codecs/sha1.h"

static void reverse_groups(uint8_t *restrict plain, const uint8_t *restrict stored, size_t size,
                           size_t group) {
    size_t at = 0;
    for (; at + sizeof(uint32_t) <= size; at += sizeof(uint32_t)) {
        uint32_t word = rd_be32(stored + at);
        word = group == 2 ? word << 16 | word >> 16 : word;
        __builtin_memcpy(plain + at, &word, sizeof word);
    }
    for (; at < size; at++) {
        plain[at] = stored[at < size - size % group ? at ^ (group - 1) : at];
    }
}

static void weave_halves(uint8_t *restrict plain, const uint8_t *restrict stored) {
    enum { HALF = CARTRIDGE_BLOCK_SIZE / 2 };
    for (size_t i = 0; i < HALF; i++) {
        plain[2 * i] = stored[HALF + i];
        plain[2 * i + 1] = stored[i];
    }
}

static const uint8_t *put_in_order(cartridge_order order, rd_span stored, uint8_t *spare) {
    if (order == CARTRIDGE_SWAPPED || order == CARTRIDGE_REVERSED) {
        reverse_groups(spare, stored.data, stored.size, order == CARTRIDGE_SWAPPED ? 2 : 4);
        return spare;
    }
    if (order == CARTRIDGE_INTERLEAVED && stored.size == CARTRIDGE_BLOCK_SIZE) {
        weave_halves(spare, stored.data);
        return spare;
    }
    return stored.data;
}

bool cartridge_next(cartridge_walk *walk, uint8_t spare[CARTRIDGE_BLOCK_SIZE]) {
    rd_reader *in = &walk->rest.stored;
    walk->offset = rd_tell(in);
    size_t size = (size_t)rd_min(rd_left(in), CARTRIDGE_BLOCK_SIZE);
    const uint8_t *stored = rd_borrow(in, size);
    if (stored == NULL || size == 0) {
        return false;
    }
    walk->block = (rd_span){put_in_order(walk->rest.order, (rd_span){stored, size}, spare), size};
    return true;
}

bool cartridge_read(const cartridge_image *image, uint64_t offset, uint8_t *target, size_t size) {
    rd_reader in = rd_at(&image->stored, offset);
    if (image->order == CARTRIDGE_PLAIN || !rd_need(&in, size)) {
        return rd_bytes(&in, target, size);
    }
    uint8_t spare[CARTRIDGE_BLOCK_SIZE];
    size_t skipped = offset % CARTRIDGE_BLOCK_SIZE;
    cartridge_walk walk = {.rest = {rd_at(&in, offset - skipped), image->order}};
    size_t done = 0;
    for (; done < size && cartridge_next(&walk, spare); skipped = 0) {
        size_t taken = (size_t)rd_min(size - done, walk.block.size - skipped);
        memcpy(target + done, walk.block.data + skipped, taken);
        done += taken;
    }
    memset(target + done, 0, size - done);
    return rd_ok(&in);
}

void cartridge_save(const cartridge_image *image, const char *name) {
    uint8_t spare[CARTRIDGE_BLOCK_SIZE];
    rd_begin_data(image->stored.job, "%s", name);
    for (cartridge_walk walk = cartridge_start(image); cartridge_next(&walk, spare);) {
        rd_write(image->stored.job, walk.block.data, walk.block.size);
    }
    rd_end_if_ok(&image->stored);
}

static void hand_over(rd_job *job, const cartridge_image *image) {
    if (image->order == CARTRIDGE_PLAIN) {
        const rd_image_place place = {image->stored.start, cartridge_size(image)};
        rd_save_data(job, &place, sizeof place, RD_IMAGE_PLACE);
        return;
    }
    cartridge_save(image, RD_IMAGE_BYTES);
}

bool cartridge_put_hashes(rd_node info, const cartridge_image *image) {
    if (rd_wants_only_image(info.job)) {
        hand_over(info.job, image);
        return false;
    }
    uint8_t spare[CARTRIDGE_BLOCK_SIZE];
    uint32_t crc = 0;
    sha1_state hash = sha1_begin(info.job->cpu);
    for (cartridge_walk walk = cartridge_start(image); cartridge_next(&walk, spare);) {
        crc = crc32_add(crc, walk.block.data, walk.block.size);
        sha1_add(&hash, walk.block.data, walk.block.size);
    }
    uint8_t digest[SHA1_SIZE];
    sha1_end(&hash, digest);
    rd_text crc_digits = rd_print("%08x", crc);
    rd_put_number(info, "rom_size", (int64_t)cartridge_size(image));
    rd_put_string(info, "crc32", crc_digits.chars);
    rd_put_hex(info, "sha1", digest, sizeof digest);
    return rd_ok(&image->stored);
}
