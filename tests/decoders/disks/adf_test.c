#include "support/kit.h"

enum { BLOCK = 512, SLOTS = 72, AT_SLOTS = 24, AT_CHAIN = 496, AT_EXTENSION = 504 };
enum { OLD, FAST };
enum { ROOT = 1, FOLDER = 2, LINK = 3, PLAIN_FILE = -3 };
enum { SMALL = 24, FIRST_HEADER = 2, ROOMY = 200 };

typedef struct disk {
    buffer bytes;
    unsigned root, next;
} disk;

/* Keeps the block's checksum right. */
static void set_word(buffer *image, size_t block, size_t offset, uint32_t value) {
    uint8_t *at = image->data + block * BLOCK;
    set_be32(image, block * BLOCK + 20, rd_be32(at + 20) + rd_be32(at + offset) - value);
    set_be32(image, block * BLOCK + offset, value);
}

static buffer with_word(buffer image, size_t block, size_t offset, uint32_t value) {
    set_word(&image, block, offset, value);
    return image;
}

static disk blank(unsigned blocks, uint8_t flavour) {
    disk self = {with_byte(followed_by(BYTES("DOS"), 0, blocks * BLOCK - 3), 3, flavour),
                 blocks / 2, FIRST_HEADER};
    set_word(&self.bytes, self.root, 0, 2);
    set_word(&self.bytes, self.root, 508, ROOT);
    return self;
}

static unsigned add_block(disk *self, uint32_t type) {
    self->next += self->next == self->root;
    set_word(&self->bytes, self->next, 0, type);
    return self->next++;
}

static void set_bytes(disk *self, size_t block, size_t offset, const void *bytes, size_t size) {
    uint8_t padded[BLOCK] = {0};
    memcpy(padded, bytes, size);
    for (size_t at = 0; at < size; at += 4) {
        set_word(&self->bytes, block, offset + at, rd_be32(padded + at));
    }
}

/* All of a folder's headers share one chain, which the latest heads. */
static unsigned add_header(disk *self, size_t parent, const char *name, int kind) {
    unsigned block = add_block(self, 2);
    rd_text counted = rd_print("%c%s", (int)strlen(name), name);
    set_bytes(self, block, 432, counted.chars, counted.length);
    set_word(&self->bytes, block, 508, (uint32_t)kind);
    set_word(&self->bytes, block, AT_CHAIN, rd_be32(self->bytes.data + parent * BLOCK + AT_SLOTS));
    set_word(&self->bytes, parent, AT_SLOTS, block);
    return block;
}

static void add_member(disk *self, unsigned parent, named_file file) {
    unsigned list = add_header(self, parent, file.name, PLAIN_FILE);
    size_t room = self->bytes.data[3] == FAST ? BLOCK : BLOCK - 24;
    set_word(&self->bytes, list, 324, (uint32_t)file.bytes.size);
    for (size_t i = 0; i * room < file.bytes.size; i++) {
        if (i > 0 && i % SLOTS == 0) {
            unsigned extension = add_block(self, 16);
            set_word(&self->bytes, list, AT_EXTENSION, extension);
            list = extension;
        }
        size_t block = add_block(self, 8);
        size_t size = rd_min(room, file.bytes.size - i * room);
        if (room == BLOCK) {
            memcpy(self->bytes.data + block * BLOCK, file.bytes.data + i * room, size);
        } else {
            set_bytes(self, block, 24, file.bytes.data + i * room, size);
        }
        set_word(&self->bytes, list, AT_SLOTS + 4 * (SLOTS - 1 - i % SLOTS), (uint32_t)block);
    }
}

static buffer volume_of(unsigned blocks, uint8_t flavour) {
    disk self = blank(blocks, flavour);
    for (size_t i = 0; i < sample_members().count; i++) {
        add_member(&self, self.root, sample_members().at[i]);
    }
    add_header(&self, self.root, "link", LINK);
    return self.bytes;
}

static buffer long_tune(void) {
    return art_tune_bytes((size_t)(SLOTS + 2) * BLOCK, 0);
}

/* The file's header is the block after its folder's. */
static buffer with_long_file(void) {
    disk self = blank(ROOMY, FAST);
    named_file tune = {"fran\xe7"
                       "ais",
                       long_tune()};
    add_member(&self, add_header(&self, self.root, "dir", FOLDER), tune);
    buffer_free(&tune.bytes);
    return self.bytes;
}

static buffer nested(void) {
    disk self = blank(ROOMY, FAST);
    for (unsigned depth = 0, parent = self.root; depth < 70; depth++) {
        parent = add_header(&self, parent, "d", FOLDER);
    }
    return self.bytes;
}

static buffer with_first_data_at(uint32_t block) {
    return with_word(volume_of(SMALL, OLD), FIRST_HEADER, AT_SLOTS + 4 * (SLOTS - 1), block);
}

static buffer with_bad_checksum(void) {
    return with_byte(volume_of(SMALL, OLD), (FIRST_HEADER + 1) * BLOCK + 24, 0xff);
}

static buffer with_hash_loop(void) {
    return with_word(volume_of(SMALL, OLD), FIRST_HEADER, AT_CHAIN, FIRST_HEADER);
}

static void expect_first_lost(buffer image, const char *words) {
    expect_member_lost(decode_named("A.ADF", image), sample_members(), 0, RD_CORRUPT, words);
}

TEST(files_come_out_of_both_file_systems) {
    expect_members(decode_named("A.ADF", volume_of(SMALL, OLD)), "amiga-adf", sample_members());
    expect_members(decode_named("A.ADF", volume_of(SMALL, FAST)), "amiga-adf", sample_members());
}

TEST(a_floppy_may_have_more_tracks) {
    buffer image = followed_by(volume_of(1760, OLD), 0, (size_t)22 * BLOCK);
    expect_members(decode_named("A.ADF", image), "amiga-adf", sample_members());
}

TEST(a_disk_without_a_root_is_unknown) {
    expect_unknown(decode_named("A.ADF", with_word(volume_of(SMALL, OLD), SMALL / 2, 508, 0)));
}

TEST(a_boot_block_is_no_root) {
    buffer stub = followed_by(blank(2, OLD).bytes, 0, 1);
    expect_unknown(decode((decode_case){.name = "A.ADF", .bytes = stub}));
    decode_case forced = {.name = "A.ADF", .bytes = stub, .format = "amiga-adf"};
    expect_error(decode_and_free(forced), STATUS_FAILED, RD_CORRUPT, "no root block");
}

TEST(a_long_file_goes_on_in_extension_blocks) {
    buffer tune = long_tune();
    decode_case input = {.name = "A.ADF", .bytes = with_long_file(), .as_archive = true};
    expect_bytes(decode_and_free(input), "dir/français", tune.data, tune.size);
    buffer_free(&tune);
}

TEST(a_bad_block_costs_only_its_file) {
    expect_first_lost(with_first_data_at(0), "too early");
    expect_first_lost(with_first_data_at(SMALL), "outside");
    expect_first_lost(with_first_data_at(SMALL - 1), "type");
    expect_first_lost(with_first_data_at(SMALL / 2), "used twice");
    expect_first_lost(with_bad_checksum(), "checksum");
}

TEST(loops_and_depth_are_refused) {
    expect_error(decode_named("A.ADF", with_hash_loop()), STATUS_PARTIAL, RD_CORRUPT, "used twice");
    buffer image = with_word(with_long_file(), FIRST_HEADER + 1, AT_EXTENSION, FIRST_HEADER + 1);
    expect_error(decode_named("A.ADF", image), STATUS_FAILED, RD_CORRUPT, "used twice");
    expect_error(decode_named("A.ADF", nested()), STATUS_FAILED, RD_LIMIT, "nested deeper");
}

CORPUS(adf) {
    add_file(out, "amiga-adf", "ART.HDF", volume_of(SMALL, OLD));
    add_seed(out, "amiga-adf", "seeds/LONG.HDF", NULL, with_long_file());
    add_seed(out, "amiga-adf", "seeds/DEEP.HDF", NULL, nested());
    add_seed(out, "amiga-adf", "seeds/LOOP.HDF", NULL, with_hash_loop());
    add_seed(out, "amiga-adf", "seeds/SUM.HDF", NULL, with_bad_checksum());
    add_seed(out, "amiga-adf", "seeds/SHORT.HDF", NULL, with_first_data_at(0));
    add_seed(out, "amiga-adf", "seeds/OUTSIDE.HDF", NULL, with_first_data_at(SMALL));
    add_seed(out, "amiga-adf", "seeds/TYPE.HDF", NULL, with_first_data_at(SMALL - 1));
    add_seed(out, "amiga-adf", "seeds/NOROOT.HDF", NULL, cut_to(volume_of(SMALL, OLD), 2048));
}
