#include "yoshi/cartridge.h"

#include "shared/cartridge.h"
#include "shared/search.h"

enum {
    TITLE_OFFSET = 0x7FC0,
    SIZE_CODE_OFFSET = 0x7FD7,
    REGION_OFFSET = 0x7FD9,
    REVISION_OFFSET = 0x7FDB,
    SHAPES_OFFSET = 0x904EC,
    ENTRANCE_TABLES_SIZE = 0x3DC, /* they lie just before the pointer table */
};

/* The image has 1 KiB, doubled this many times: 2 MiB as sold, and more once it is expanded. */
enum { SIZE_CODE_MIN = 11, SIZE_CODE_MAX = 13 };

enum { JAPAN, USA };

static const struct {
    uint8_t region, revision;
    uint32_t pointer_table;
} versions[] = {{USA, 0, 0xBF7C3}, {USA, 1, 0x7E822}, {JAPAN, 0, 0xBF77F}};

static const uint8_t entrance_tables_start[] = {0x00, 0, 0x04, 0, 0x08, 0, 0x0C, 0,
                                                0x10, 0, 0x14, 0, 0x18, 0, 0x1C, 0,
                                                0x20, 0, 0x00, 0, 0xD8, 0, 0xDC, 0};

static bool is_title(const uint8_t *title) {
    return memcmp(title, RD_LITERAL("YOSHI'S ISLAND")) == 0 ||
           memcmp(title, RD_LITERAL("YOSSY'S ISLAND")) == 0;
}

static bool head_has_title(const rd_glimpse *file, size_t offset) {
    return file->head_size >= offset + YOSHI_TITLE_SIZE && is_title(file->head + offset);
}

bool yoshi_has_title(const rd_glimpse *file) {
    return head_has_title(file, TITLE_OFFSET) ||
           head_has_title(file, CARTRIDGE_COPIER_HEADER + TITLE_OFFSET);
}

static bool file_has_title(const rd_reader *file, uint64_t offset) {
    if (rd_size(file) < offset + YOSHI_TITLE_SIZE) {
        return false;
    }
    uint8_t title[YOSHI_TITLE_SIZE];
    rd_reader in = rd_at(file, offset);
    rd_bytes(&in, title, sizeof title);
    return is_title(title);
}

/* The title's place goes first, because padding or a cut spoils the usual test by size. */
static bool has_copier_header(const rd_reader *file) {
    if (file_has_title(file, TITLE_OFFSET)) {
        return false;
    }
    return file_has_title(file, CARTRIDGE_COPIER_HEADER + TITLE_OFFSET) ||
           rd_size(file) % RD_KIB == CARTRIDGE_COPIER_HEADER;
}

static bool read_header(yoshi_cartridge *cartridge) {
    rd_reader in = rd_at(&cartridge->image, TITLE_OFFSET);
    rd_bytes(&in, cartridge->title, YOSHI_TITLE_SIZE);
    rd_seek(&in, SIZE_CODE_OFFSET);
    unsigned size_code = rd_u8(&in);
    if (size_code >= SIZE_CODE_MIN && size_code <= SIZE_CODE_MAX) {
        rd_extent(in.job, in.start + (RD_KIB << size_code));
    }
    rd_seek(&in, REGION_OFFSET);
    cartridge->region = rd_u8(&in);
    rd_seek(&in, REVISION_OFFSET);
    cartridge->revision = rd_u8(&in);
    return rd_ok(&in);
}

static bool find_pointer_table(yoshi_cartridge *cartridge) {
    if (!is_title(cartridge->title)) {
        rd_reader title = rd_at(&cartridge->image, TITLE_OFFSET);
        return rd_fail(&title, RD_UNSUPPORTED,
                       "the cartridge's title is not Yoshi's Island; for an edited game, give the "
                       "offset of its level pointers as the option table");
    }
    for (size_t i = 0; i < RD_COUNT(versions); i++) {
        if (versions[i].region == cartridge->region &&
            versions[i].revision == cartridge->revision) {
            cartridge->pointer_table = versions[i].pointer_table;
            return true;
        }
    }
    rd_reader in = cartridge->image;
    search_pattern pattern = search_prepare(entrance_tables_start, sizeof entrance_tables_start);
    if (!search_next(&pattern, &in)) {
        return rd_fail(&cartridge->image, RD_UNSUPPORTED,
                       "the level pointers of region %u, revision %u were not found; give their "
                       "offset as the option table",
                       cartridge->region, cartridge->revision);
    }
    cartridge->pointer_table = rd_tell(&in) + ENTRANCE_TABLES_SIZE;
    return true;
}

/* An edited game may have other objects, so its own table is used wherever it looks like one. */
static void read_shapes(yoshi_cartridge *cartridge) {
    static const char letters[] = {YOSHI_WIDE, YOSHI_HIGH, YOSHI_BOTH, YOSHI_NO_OBJECT};
    memcpy(cartridge->shapes, yoshi_stock_shapes, YOSHI_OBJECT_IDS);
    if (rd_size(&cartridge->image) < SHAPES_OFFSET + YOSHI_OBJECT_IDS) {
        return;
    }
    uint8_t table[YOSHI_OBJECT_IDS];
    rd_reader in = rd_at(&cartridge->image, SHAPES_OFFSET);
    rd_bytes(&in, table, sizeof table);
    if (table[YOSHI_EXTENDED_ID] != UINT8_MAX || table[YOSHI_TERMINATOR] != UINT8_MAX ||
        letters[table[1] % sizeof letters] != YOSHI_BOTH) {
        return;
    }
    for (size_t id = 0; id < YOSHI_OBJECT_IDS; id++) {
        cartridge->shapes[id] = letters[table[id] % sizeof letters];
    }
}

bool yoshi_open_cartridge(rd_job *job, const rd_value *table, yoshi_cartridge *cartridge) {
    rd_reader file = rd_input(job);
    cartridge->has_copier_header = has_copier_header(&file);
    cartridge->image = rd_from(&file, cartridge->has_copier_header ? CARTRIDGE_COPIER_HEADER : 0);
    cartridge->pointer_table = (uint64_t)table->number;
    if (!read_header(cartridge) || (!table->given && !find_pointer_table(cartridge))) {
        return false;
    }
    if (cartridge->pointer_table + YOSHI_SLOTS * YOSHI_SLOT_SIZE > rd_size(&cartridge->image)) {
        return rd_fail(&file, table->given ? RD_BAD_OPTION : RD_TRUNCATED,
                       "the image is too short for level pointers at 0x%llX",
                       (unsigned long long)cartridge->pointer_table);
    }
    read_shapes(cartridge);
    return rd_ok(&file);
}

/* The cartridge appears twice: in the upper halves of banks 00 to 3F, and in all of 40 to 5F. */
bool yoshi_locate(const yoshi_cartridge *cartridge, uint32_t address, uint64_t *offset) {
    enum { HALF_BANK = 0x8000, WHOLE_BANKS = 0x400000, WHOLE_BANKS_END = 0x600000 };
    bool is_mapped = false;
    if (address < WHOLE_BANKS) {
        is_mapped = (address & HALF_BANK) != 0;
        *offset = (address >> 16) * HALF_BANK + address % HALF_BANK;
    } else {
        is_mapped = address < WHOLE_BANKS_END;
        *offset = address - WHOLE_BANKS;
    }
    return is_mapped && *offset < rd_size(&cartridge->image);
}
