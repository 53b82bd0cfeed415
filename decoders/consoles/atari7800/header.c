#include "atari7800/header.h"

#include "shared/text.h"

enum {
    VERSION_AT = 0,
    TITLE_AT = 17,
    TITLE_SIZE = 32,
    ROM_SIZE_AT = 49,
    CART_TYPE_AT = 53,
    CONTROLLERS_AT = 55,
    TV_AT = 57,
    SAVE_DEVICES_AT = 58,
    INTERRUPTS_AT = 62,
    EXPANSION_AT = 63,
    V4_MAPPER_AT = 64,
    V4_MEMORY_AT = 65,
    V4_AUDIO_AT = 67,
    V4_INTERRUPTS_AT = 69
};

/* Assemblers leave this in the fields that a header's author did not know of. */
enum { FILLER = 0xFF };

enum { TV_PAL = 1, TV_COMPOSITE = 2, TV_MULTI_REGION = 4 };

/* The bits of the cartridge type, and above them what only version 4 can say. */
enum {
    POKEY_4000 = 1 << 0,
    SUPERGAME = 1 << 1,
    RAM_4000 = 1 << 2,
    ROM_4000 = 1 << 3,
    BANK6_4000 = 1 << 4,
    BANKRAM = 1 << 5,
    POKEY_450 = 1 << 6,
    MRAM_4000 = 1 << 7,
    ACTIVISION = 1 << 8,
    ABSOLUTE = 1 << 9,
    POKEY_440 = 1 << 10,
    YM2151_460 = 1 << 11,
    SOUPER = 1 << 12,
    BANKSET = 1 << 13,
    HRAM_4000 = 1 << 14,
    POKEY_800 = 1 << 15,
    COVOX_430 = 1 << 16,
    ADPCM_420 = 1 << 17
};

/* A list of these ends with a mask of 0. */
typedef struct flag {
    uint32_t mask;
    const char *name;
} flag;

static const flag feature_flags[] = {
    {ADPCM_420, "adpcm@420"}, {BANK6_4000, "bank6@4000"}, {BANKRAM, "bankram"},
    {BANKSET, "bankset"},     {COVOX_430, "covox@430"},   {HRAM_4000, "hram@4000"},
    {MRAM_4000, "mram@4000"}, {POKEY_4000, "pokey@4000"}, {POKEY_440, "pokey@440"},
    {POKEY_450, "pokey@450"}, {POKEY_800, "pokey@800"},   {RAM_4000, "ram@4000"},
    {ROM_4000, "rom@4000"},   {YM2151_460, "ym2151@460"}, {0, NULL}};
static const flag v3_interrupt_flags[] = {
    {0x13, "pokey1"}, {0x04, "pokey2"}, {0x08, "ym2151"}, {0, NULL}};
static const flag v4_interrupt_flags[] = {
    {0x01, "pokey1"}, {0x02, "pokey2"}, {0x04, "ym2151"}, {0, NULL}};
static const flag save_device_flags[] = {{0x01, "hsc"}, {0x02, "savekey"}, {0, NULL}};

typedef struct hardware {
    a78_mapper mapper;
    uint32_t features;
    uint8_t interrupts;
    const flag *interrupt_flags;
} hardware;

static a78_mapper mapper_of_type(uint32_t type) {
    if (type & SOUPER) {
        return A78_SOUPER;
    }
    if (type & ACTIVISION) {
        return A78_ACTIVISION;
    }
    if (type & ABSOLUTE) {
        return A78_ABSOLUTE;
    }
    return type & SUPERGAME ? A78_SUPERGAME : A78_LINEAR;
}

static hardware early_hardware(const uint8_t *header) {
    uint32_t type = rd_be16(header + CART_TYPE_AT);
    bool has_interrupts = header[VERSION_AT] >= 3 && header[INTERRUPTS_AT] != FILLER;
    return (hardware){.mapper = mapper_of_type(type),
                      .features = type,
                      .interrupts = has_interrupts ? header[INTERRUPTS_AT] : 0,
                      .interrupt_flags = v3_interrupt_flags};
}

/* The memory and audio bytes each hold a choice in their low three bits, and flags above it. */
static hardware v4_hardware(const uint8_t *header) {
    enum { CHOICE = 7, HAS_BANKSET = 0x80, HAS_YM2151 = 0x08, HAS_COVOX = 0x10, HAS_ADPCM = 0x20 };
    static const uint32_t memories[CHOICE + 1] = {0,        RAM_4000,   MRAM_4000, HRAM_4000,
                                                  ROM_4000, BANK6_4000, BANKRAM};
    static const uint32_t pokeys[CHOICE + 1] = {
        0, POKEY_440, POKEY_450, POKEY_440 | POKEY_450, POKEY_800, POKEY_4000};
    uint32_t features =
        memories[header[V4_MEMORY_AT] & CHOICE] | pokeys[header[V4_AUDIO_AT] & CHOICE];
    features |= header[V4_MEMORY_AT] & HAS_BANKSET ? BANKSET : 0;
    features |= header[V4_AUDIO_AT] & HAS_YM2151 ? YM2151_460 : 0;
    features |= header[V4_AUDIO_AT] & HAS_COVOX ? COVOX_430 : 0;
    features |= header[V4_AUDIO_AT] & HAS_ADPCM ? ADPCM_420 : 0;
    return (hardware){.mapper = (a78_mapper)rd_min(header[V4_MAPPER_AT], A78_UNKNOWN_MAPPER),
                      .features = features,
                      .interrupts = header[V4_INTERRUPTS_AT],
                      .interrupt_flags = v4_interrupt_flags};
}

static void put_flags(rd_node info, const char *key, const flag *flags, uint32_t bits) {
    rd_node list = rd_put_list(info, key);
    for (; flags->mask != 0; flags++) {
        if (bits & flags->mask) {
            rd_put_string(list, NULL, flags->name);
        }
    }
}

static void put_controllers(rd_node info, const uint8_t *ports) {
    static const char *const names[] = {
        "none",   "joystick", "lightgun",    "paddle",   "trakball", "joystick-2600", "driving",
        "keypad", "st-mouse", "amiga-mouse", "atarivox", "snes",     "mega7800",      "unknown"};
    rd_node list = rd_put_list(info, "controllers");
    for (size_t port = 0; port < 2; port++) {
        rd_put_string(list, NULL, names[rd_min(ports[port], RD_COUNT(names) - 1)]);
    }
}

static void put_television(rd_node info, const uint8_t *header) {
    unsigned tv = header[VERSION_AT] >= 3 ? header[TV_AT] : header[TV_AT] & TV_PAL;
    rd_put_string(info, "tv", tv & TV_PAL ? "pal" : "ntsc");
    rd_put_bool(info, "composite", tv & TV_COMPOSITE);
    rd_put_bool(info, "multi_region", tv & TV_MULTI_REGION);
}

bool atari7800_has_header(const rd_reader *file) {
    rd_reader magic = rd_at(file, rd_min(A78_MAGIC_OFFSET, rd_size(file)));
    return rd_accept(&magic, RD_LITERAL(A78_MAGIC));
}

a78_board atari7800_describe_header(const uint8_t header[A78_HEADER_SIZE], rd_node info) {
    bool has_v4_fields = header[VERSION_AT] >= 4 && header[V4_MAPPER_AT] != FILLER;
    hardware fitted = has_v4_fields ? v4_hardware(header) : early_hardware(header);
    rd_put_number(info, "version", header[VERSION_AT]);
    put_cartridge_title(info, header + TITLE_AT, TITLE_SIZE);
    rd_put_number(info, "declared_size", rd_be32(header + ROM_SIZE_AT));
    rd_put_number(info, "cart_type", rd_be16(header + CART_TYPE_AT));
    put_flags(info, "features", feature_flags, fitted.features);
    put_flags(info, "interrupts", fitted.interrupt_flags, fitted.interrupts);
    put_flags(info, "save_devices", save_device_flags, header[SAVE_DEVICES_AT]);
    put_controllers(info, header + CONTROLLERS_AT);
    put_television(info, header);
    rd_put_bool(info, "xm", header[EXPANSION_AT] & 1);
    return (a78_board){.mapper = fitted.mapper,
                       .declared_size = rd_be32(header + ROM_SIZE_AT),
                       .is_bankset = fitted.features & BANKSET,
                       .is_pal = header[TV_AT] & TV_PAL};
}
