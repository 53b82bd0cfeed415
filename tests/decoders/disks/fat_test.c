#include "support/kit.h"

/* A sector a cluster, one table, and a root of 16 entries. The places are those of floppy(). */
enum { SECTOR = 512, ENTRY = 32, TABLE = SECTOR, ROOT = 2 * SECTOR, DATA = 3 * SECTOR };
enum { FOLDER = 0x10, LABEL = 0x08, END = 0xfff, SLOTS = 446 };

typedef struct disk {
    buffer bytes;
    unsigned link_bits, next_cluster;
} disk;

static void set_link(buffer *image, unsigned bits, unsigned cluster, unsigned link) {
    size_t at = TABLE + cluster * bits / 8;
    unsigned shift = cluster * bits % 8;
    unsigned mask = ((1U << bits) - 1) << shift;
    set_le16(image, at, (rd_le16(image->data + at) & ~mask) | (link << shift & mask));
}

static disk blank(unsigned sectors, unsigned table_sectors) {
    buffer out = filled(0, (size_t)(2 + table_sectors) * SECTOR);
    set_le16(&out, 11, SECTOR);
    out.data[13] = out.data[14] = out.data[16] = 1;
    set_le16(&out, 17, 16);
    set_le16(&out, 19, sectors);
    out.data[21] = 0xf8;
    set_le16(&out, 22, table_sectors);
    set_le32(&out, TABLE, sectors < 4085 ? 0xfffff8 : 0xfffffff8);
    return (disk){out, sectors < 4085 ? 12 : 16, 2};
}

/* Leaves a gap behind every second cluster. Gives the first. */
static unsigned store(disk *self, buffer bytes) {
    unsigned first = bytes.size > 0 ? self->next_cluster : 0;
    for (size_t at = 0; at < bytes.size; at += SECTOR) {
        unsigned cluster = self->next_cluster;
        unsigned step = at / SECTOR % 2 + 1;
        size_t size = rd_min(bytes.size - at, SECTOR);
        put_bytes(&self->bytes, bytes.data + at, size);
        put_fill(&self->bytes, 0, (size_t)step * SECTOR - size);
        self->next_cluster += step;
        set_link(&self->bytes, self->link_bits, cluster,
                 at + size < bytes.size ? self->next_cluster : 0xffff);
    }
    return first;
}

static buffer entry(const char *name, unsigned attributes, unsigned cluster, size_t size) {
    buffer out = copy_of(name, 11);
    put_u8(&out, attributes);
    put_until(&out, 0, 26);
    put_le16(&out, cluster);
    put_le32(&out, size);
    return out;
}

static buffer with_root(disk self, size_t root, buffer entries) {
    memcpy(self.bytes.data + root, entries.data, entries.size);
    buffer_free(&entries);
    return self.bytes;
}

static buffer sample_entries(disk *self) {
    static const char *const names[] = {"HILLS   PCX", "STORY   TXT", "TUNE    RAW"};
    buffer entries = {0};
    for (size_t i = 0; i < RD_COUNT(names); i++) {
        buffer bytes = sample_members().at[i].bytes;
        put_and_free(&entries, entry(names[i], 0x06, store(self, bytes), bytes.size));
    }
    return entries;
}

static buffer volume_of(unsigned sectors, unsigned table_sectors) {
    disk self = blank(sectors, table_sectors);
    buffer entries = sample_entries(&self);
    put_and_free(&entries, entry("\xe5ONE    TXT", 0, 2, 1));
    put_and_free(&entries, entry("OUR DISK   ", LABEL, 0, 0));
    return with_root(self, (size_t)(1 + table_sectors) * SECTOR, entries);
}

static buffer floppy(void) {
    return volume_of(64, 1);
}

static buffer with_link(buffer image, unsigned cluster, unsigned link) {
    set_link(&image, 12, cluster, link);
    return image;
}

static buffer dos1_floppy(void) {
    disk self = blank(320, 5); /* as long as two tables and a root of 64 entries */
    buffer entries = sample_entries(&self);
    memset(self.bytes.data, 0, SECTOR);
    self.bytes.data[TABLE] = 0xfe;
    put_until(&self.bytes, 0, (size_t)320 * SECTOR);
    return with_root(self, DATA, entries);
}

/* A folder of two clusters, at 2 and 3, whose last entry is a file. */
static buffer with_folder(void) {
    disk self = blank(64, 1);
    buffer inner = entry(".          ", FOLDER, 2, 0);
    put_until(&inner, 0xe5, 2 * SECTOR - ENTRY);
    put_and_free(&inner, entry("EMPTY      ", 0, 0, 0));
    buffer root = entry("SUB        ", FOLDER, store(&self, inner), 0);
    buffer_free(&inner);
    return with_root(self, ROOT, root);
}

static buffer nested(unsigned depth) {
    disk self = blank(200, 1);
    for (unsigned i = 0; i < depth; i++) {
        buffer inner = entry("D          ", FOLDER, 3 + i, 0);
        store(&self, inner);
        buffer_free(&inner);
    }
    return with_root(self, ROOT, entry("D          ", FOLDER, 2, 0));
}

static buffer piece(unsigned number, uint8_t checksum, const uint16_t units[13]) {
    static const uint8_t places[] = {1, 3, 5, 7, 9, 14, 16, 18, 20, 22, 24, 28, 30};
    buffer out = with_byte(with_byte(with_byte(filled(0, ENTRY), 0, (uint8_t)number), 11, 0x0f), 13,
                           checksum);
    for (size_t i = 0; i < RD_COUNT(places); i++) {
        set_le16(&out, places[i], units[i]);
    }
    return out;
}

static uint8_t checksum_of(const char *name) {
    uint8_t sum = 0;
    for (size_t i = 0; i < 11; i++) {
        sum = (uint8_t)((sum & 1) * 0x80 + sum / 2 + name[i]);
    }
    return sum;
}

static buffer odd_names(void) {
    static const uint16_t first[13] = {'a', '/', 0xe9, 0x20ac, 0xdc00, 'b',   'c',
                                       'd', 'e', 'f',  'g',    'h',    0xd83d};
    static const uint16_t second[13] = {0xde00, 0, 0xffff};
    uint8_t sum = checksum_of("LONG~1     ");
    buffer root = joined(piece(0x42, sum, second), piece(1, sum, first));
    put_and_free(&root, entry("LONG~1     ", 0, 0, 0));
    put_and_free(&root, joined(piece(0x41, sum, first), entry("RENAMED    ", 0, 0, 0)));
    put_and_free(&root, joined(piece(0x55, sum, first), entry("\x05\x8e      X  ", 0, 0, 0)));
    put_and_free(&root, with_byte(entry("LOWER1  TXT", 0, 0, 0), 12, 0x18));
    return with_root(blank(64, 1), ROOT, root);
}

static buffer with_slot(buffer table, size_t slot, uint8_t type, unsigned start, unsigned sectors) {
    table.data[SLOTS + 16 * slot + 4] = type;
    set_le32(&table, SLOTS + 16 * slot + 8, start);
    set_le32(&table, SLOTS + 16 * slot + 12, sectors);
    return with_le16(table, 510, 0xaa55);
}

/* A primary partition and a logical drive, whose table leads on to one of this type at itself. */
static buffer hard_disk(uint8_t link_type) {
    buffer out = with_slot(with_slot(filled(0, SECTOR), 0, 1, 1, 15), 1, 5, 16, 65);
    put_and_free(&out, with_folder());
    put_until(&out, 0, (size_t)16 * SECTOR);
    put_and_free(&out, with_slot(with_slot(filled(0, SECTOR), 0, 6, 1, 64), 1, link_type, 0, 0));
    return joined(out, floppy());
}

static const harness_result *entries_of(buffer image) {
    return decode_and_free((decode_case){.name = "A.IMG", .bytes = image, .as_archive = true});
}

static void expect_damage(buffer image, file_status status, rd_error kind, const char *words) {
    expect_error(decode_named("A.IMG", image), status, kind, words);
}

TEST(files_come_out_of_each_kind_of_volume) {
    expect_members(decode_named("A.IMG", floppy()), "fat", sample_members());
    expect_members(decode_named("A.IMG", volume_of(5000, 20)), "fat", sample_members());
    expect_members(decode_named("A.IMG", dos1_floppy()), "fat", sample_members());
}

TEST(a_disk_without_a_table_is_unknown) {
    expect_unknown(decode_named("A.IMG", with_byte(floppy(), TABLE + 1, 0)));
    expect_unknown(decode_named("A.IMG", with_byte(dos1_floppy(), TABLE, 0xfd)));
    expect_unknown(decode_named("A.IMG", with_slot(filled(0, DATA), 0, 6, 1, 2)));
}

TEST(a_bad_chain_costs_only_its_file) {
    static const struct {
        uint16_t cluster;
        const char *words;
    } cases[] = {{2, "used twice"}, {0, "too early"}, {END, "too early"}, {99, "outside the disk"}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        buffer image = with_le16(floppy(), ROOT + 2 * ENTRY + 26, cases[i].cluster);
        expect_member_lost(decode_named("A.IMG", image), sample_members(), 2, RD_CORRUPT,
                           cases[i].words);
    }
    expect_member_lost(decode_named("A.IMG", with_link(floppy(), 2, 2)), sample_members(), 0,
                       RD_CORRUPT, "used twice");
}

TEST(a_cut_costs_only_what_lay_behind_it) {
    expect_member_lost(decode_named("A.IMG", cut_by(floppy(), (size_t)2 * SECTOR)),
                       sample_members(), 2, RD_TRUNCATED, "ends");
}

TEST(folders_are_followed_but_not_in_circles) {
    expect_artifact(entries_of(with_folder()), "SUB/EMPTY");
    expect_damage(with_link(with_folder(), 3, 2), STATUS_PARTIAL, RD_CORRUPT, "used twice");
    expect_damage(with_link(with_folder(), 2, 2), STATUS_FAILED, RD_CORRUPT, "used twice");
    expect_damage(nested(70), STATUS_FAILED, RD_LIMIT, "nested deeper");
}

TEST(names_become_utf8) {
    const harness_result *result = entries_of(odd_names());
    expect_artifact(result, "a_é€\uFFFDbcdefgh😀");
    expect_artifact(result, "RENAMED");
    expect_artifact(result, "σÄ.X");
    expect_artifact(result, "lower1.txt");
}

TEST(later_partitions_have_folders) {
    const harness_result *result = entries_of(hard_disk(0));
    expect_ok(result, "archive");
    expect_artifact(result, "SUB/EMPTY");
    expect_artifact(result, "partition2/STORY.TXT");
}

TEST(bad_partitions_are_named) {
    expect_damage(hard_disk(5), STATUS_PARTIAL, RD_CORRUPT, "overlap");
    expect_damage(with_byte(hard_disk(5), 16 * SECTOR + SLOTS + 4, 0), STATUS_PARTIAL, RD_CORRUPT,
                  "does not end");
    expect_damage(with_byte(hard_disk(0), SLOTS + 4, 0x83), STATUS_PARTIAL, RD_UNSUPPORTED, "0x83");
}

CORPUS(fat) {
    add_tool_file(out, "fat", "FLOPPY.IMG",
                  "mformat -C -i FLOPPY.IMG -t 1 -h 2 -s 12 -r 1 -c 1 -N 1 :: && "
                  "mmd -i FLOPPY.IMG ::ART && mcopy -i FLOPPY.IMG HILLS.PCX TUNE.RAW ::ART && "
                  "mcopy -i FLOPPY.IMG STORY.TXT '::The story.txt'");
    add_file(out, "fat", "HARDDISK.IMG", hard_disk(0));
    add_seed(out, "fat", "seeds/FAT16.IMG", NULL, volume_of(5000, 20));
    add_seed(out, "fat", "seeds/DOS1.IMG", NULL, dos1_floppy());
    add_seed(out, "fat", "seeds/NAMES.IMG", NULL, odd_names());
    add_seed(out, "fat", "seeds/DEEP.IMG", NULL, nested(70));
    add_seed(out, "fat", "seeds/LOOP.IMG", NULL, with_link(floppy(), 2, 2));
    add_seed(out, "fat", "seeds/SHORT.IMG", NULL, with_link(floppy(), 2, END));
    add_seed(out, "fat", "seeds/OUTSIDE.IMG", NULL, with_link(with_folder(), 3, 99));
    add_seed(out, "fat", "seeds/OVERLAP.IMG", NULL, hard_disk(5));
    add_seed(out, "fat", "seeds/ENDLESS.IMG", NULL,
             with_byte(hard_disk(5), 16 * SECTOR + SLOTS + 4, 0));
    add_seed(out, "fat", "seeds/FOREIGN.IMG", NULL, with_slot(filled(0, DATA), 0, 0x83, 1, 2));
}
