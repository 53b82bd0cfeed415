/* Each console's cartridge is our tiles with a header written over them. */
#include "encoders/roms/tiles.h"
#include "shared/codecs/crc.h"
#include "support/codecs/lzss_pack.h"
#include "support/kit.h"

static buffer patched(buffer rom, size_t offset, buffer patch) {
    memcpy(rom.data + offset, patch.data, patch.size);
    buffer_free(&patch);
    return rom;
}

static buffer blank_rom(tiles_layout layout, size_t size) {
    return followed_by(roms_art(layout, 1024), 0, size - 1024);
}

static buffer behind_copier(buffer rom) {
    return joined(filled(0, 512), rom);
}

static void expect_image(const harness_result *result, buffer image) {
    expect_bytes(result, "rom.bin", image.data, image.size);
    buffer_free(&image);
}

/* ---- NES ---- */

static buffer nes(buffer fields, size_t size) {
    buffer header = joined(BYTES("NES\x1A"), fields);
    put_until(&header, 0, 16);
    return joined(header, roms_art(TILES_NES, size));
}

/* 1 KiB of each, by exponents. */
static buffer small_nes(void) {
    return nes(BYTES("\x28\x28\x13\x28\x21\xFF\x70\x00\x03"), 2048);
}

TEST(nes2_has_exponents_and_a_wide_mapper) {
    const harness_result *result = decode_named("a", small_nes());
    expect_ok(result, "nes-rom");
    expect_facts(
        result, "info.json",
        "{'header': 'nes2', 'mapper': 289, 'submapper': 2, 'prg_size': 1024, "
        "'prg_nvram_size': 8192, 'tv': 'dendy', 'battery': true, 'mirroring': 'vertical'}");
    expect_picture(result, "chr/000.png", 128, 32, NULL);
}

TEST(a_dirty_header_keeps_its_low_mapper) {
    const harness_result *result = decode_named("a", nes(BYTES("\1\0\x20"
                                                               "DiskDude!"),
                                                         16384));
    expect_facts(result, "info.json", "{'header': 'dirty', 'mapper': 2}");
    expect_picture(result, "tiles/0000000.png", 128, 512, NULL);
}

TEST(a_cut_nes_rom_keeps_what_it_has) {
    const harness_result *result = decode_named("a", joined(nes(BYTES("\1\1"), 0), BYTES("abc")));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "only 3 follow");
    expect_facts(result, "info.json",
                 "{'crc32': '352441c2', 'sha1': 'a9993e364706816aba3e25717850c26c9cd0d89d'}");
}

TEST(the_hashes_span_blocks) {
    expect_facts(decode_named("a", followed_by(nes(BYTES("\1\1"), 0), 'a', 1000000)), "info.json",
                 "{'crc32': 'dc25bfbc', 'sha1': '34aa973cd4c4daa4f61eeb2bdbad27316534016f'}");
}

/* ---- Game Boy ---- */

static buffer game_boy(void) {
    buffer rom = patched(blank_rom(TILES_GB, 2048), 0x100, filled(0, 0x50));
    return patched(patched(rom, 0x100, BYTES("\0\xC3\x50\1")), 0x134, BYTES("ART"));
}

TEST(a_game_boy_rom_without_the_logo_needs_its_name) {
    expect_unknown(decode_named("art", game_boy()));
    const harness_result *result = decode_named("art.GB", game_boy());
    expect_ok(result, "gb-rom");
    expect_facts(result, "info.json",
                 "{'title': 'ART', 'logo': false, 'mapper': 'none', "
                 "'header_checksum': {'stored': 0, 'computed': 0, 'ok': true}}");
}

/* ---- Super NES ---- */

static buffer snes(size_t size, size_t bank, uint8_t mode) {
    buffer rom =
        patched(blank_rom(TILES_SNES, size), bank + 0x7FC0, BYTES("ART                  "));
    rom = with_byte(with_byte(rom, bank + 0x7FD5, mode), bank + 0x7000, 0x78);
    return with_le16(rom, bank + 0x7FFC, 0xF000);
}

TEST(hirom_is_found_behind_a_copier_header) {
    const harness_result *result = decode_named("a", behind_copier(snes(0x10000, 0x8000, 0x21)));
    expect_ok(result, "snes-rom");
    expect_facts(result, "info.json", "{'mapper': 'hirom', 'header_size': 512, 'title': 'ART'}");
    expect_image(result, snes(0x10000, 0x8000, 0x21));
}

static json_int_t snes_checksum(buffer rom) {
    const json_t *check =
        json_object_get(expect_json(decode_named("a", rom), "info.json"), "checksum");
    return json_integer_value(json_object_get(check, "computed"));
}

TEST(a_smaller_chip_counts_as_often_as_it_is_seen) {
    json_int_t without = snes_checksum(snes(0x28000, 0, 0x20));
    assert_int_equal(snes_checksum(with_byte(snes(0x28000, 0, 0x20), 0x20000, 1)),
                     (without + 4) % 0x10000);
}

/* ---- Sega ---- */

static buffer mega_drive(size_t size) {
    buffer rom = patched(blank_rom(TILES_MEGADRIVE, size), 0, filled(0, 0x200));
    return patched(patched(rom, 0x100, BYTES("SEGA GENESIS")), 0x150, BYTES("  OUR    ART "));
}

static buffer interleaved(buffer rom) {
    buffer out = {0};
    for (size_t i = 0; i < rom.size; i++) {
        put_u8(&out, rom.data[i - i % 0x4000 + 2 * (i % 0x2000) + (i % 0x4000 < 0x2000)]);
    }
    buffer_free(&rom);
    return behind_copier(out);
}

TEST(smd_is_put_in_order) {
    const harness_result *result = decode_named("a", interleaved(mega_drive(0x8000)));
    expect_ok(result, "megadrive-rom");
    expect_facts(result, "info.json", "{'interleaved': true, 'title': 'OUR ART'}");
    expect_image(result, mega_drive(0x8000));
}

static buffer sms(size_t size, uint8_t region_and_size) {
    buffer rom =
        patched(blank_rom(TILES_SMS, size), size - 16, BYTES("TMR SEGA\0\0\0\0\x34\x12\xA1"));
    return with_byte(rom, size - 1, region_and_size);
}

static buffer homebrew_sms(void) {
    return patched(patched(sms(0x8000, 0x6C), 0x7FE0, BYTES("SDSC\0\0\0\0\0\0\xFF\xFF\0\x70")),
                   0x7000, BYTES("Art"));
}

TEST(the_region_tells_a_game_gear_unless_the_name_does) {
    expect_facts(
        decode_named("a", behind_copier(homebrew_sms())), "info.json",
        "{'console': 'gamegear', 'header_size': 512, 'product_code': '101234', 'title': 'Art'}");
    expect_facts(decode_named("a.sms", sms(0x2000, 0x6C)), "info.json",
                 "{'console': 'sms', 'checksum': {'computed': null, 'ok': null}}");
}

/* ---- Game Boy Advance ---- */

static buffer gba(void) {
    static const lzss_style style = {.flag_order = MSB_FIRST,
                                     .flags_copies = true,
                                     .word = LZSS_BIG_ENDIAN,
                                     .place_bits = 12,
                                     .least_length = 3,
                                     .counts_back = true};
    buffer rom = patched(filled(0, 0xC0), 0, BYTES("\x2E\0\0\xEA"));
    buffer art = roms_art(TILES_GBA, 1024);
    put_le32(&rom, art.size << 8 | 0x10);
    put_and_free(&rom, lzss_pack((rd_span){art.data, art.size}, &style));
    buffer_free(&art);
    return rom;
}

TEST(an_lz77_stream_is_found_if_it_is_whole) {
    const harness_result *result = decode_named("a", gba());
    expect_ok(result, "gba-rom");
    buffer art = roms_art(TILES_GBA, 1024);
    expect_bytes(result, "lz77/00000C0.bin", art.data, art.size);
    buffer_free(&art);
    expect_facts(decode_named("a", cut_by(gba(), 1)), "info.json", "{'lz77': []}");
}

/* ---- Nintendo 64 and Lynx ---- */

/* Each byte is at its offset xor `swap`. */
static buffer n64(size_t swap) {
    buffer rom = patched(blank_rom(TILES_GBA, 0x1100), 0, BYTES("\x80\x37\x12\x40"));
    buffer out = {0};
    for (size_t i = 0; i < rom.size; i++) {
        put_u8(&out, rom.data[i ^ swap]);
    }
    buffer_free(&rom);
    return out;
}

TEST(every_byte_order_gives_the_same_image) {
    expect_no_artifact(decode_named("a", n64(0)), "rom.bin");
    expect_image(decode_named("a", joined(n64(1), BYTES("abc"))), joined(n64(0), BYTES("bac")));
    expect_image(decode_named("a", joined(n64(3), BYTES("abc"))), joined(n64(0), BYTES("abc")));
}

/* Gives the boot code the CRC of a lockout chip's, by choosing its last four bytes. */
static buffer with_boot_crc(buffer rom, uint32_t crc) {
    uint32_t before = ~crc;
    for (int bit = 0; bit < 32; bit++) {
        before = before >> 31 ? (before ^ 0xEDB88320) << 1 | 1 : before << 1;
    }
    set_le32(&rom, 0xFFC, before ^ ~crc32_add(0, rom.data + 0x40, 0xFBC));
    return rom;
}

TEST(the_boot_code_chooses_the_checksum) {
    expect_facts(decode_named("a", with_boot_crc(n64(0), 0x90BB6CB5)), "info.json",
                 "{'cic': 6102, 'checksum': {'computed': 'f8ca4ddc303a4ddc', 'ok': false}}");
}

static buffer lynx(void) {
    buffer header = with_byte(patched(filled(0, 64), 0, BYTES("LYNX\0\1\0\0\1\0Art")), 0x3A, 2);
    return joined(header, roms_art(TILES_GBA, 512));
}

TEST(a_lynx_rom_loses_its_header) {
    const harness_result *result = decode_named("a", lynx());
    expect_facts(result, "info.json",
                 "{'title': 'Art', 'rotation': 'right', 'declared_size': 65536}");
    expect_image(result, roms_art(TILES_GBA, 512));
}

CORPUS(cartridges) {
    add_file(out, "nes-rom", "art.nes", small_nes());
    add_file(out, "gb-rom", "art.gb", game_boy());
    add_file(out, "snes-rom", "art.sfc", snes(0x8000, 0, 0x20));
    add_file(out, "megadrive-rom", "art.gen", mega_drive(2048));
    add_file(out, "sms-rom", "art.sms", sms(0x2000, 0x4A));
    add_file(out, "gba-rom", "art.gba", gba());
    add_file(out, "n64-rom", "art.v64", n64(1));
    add_file(out, "lynx-rom", "art.lnx", lynx());
    add_seed(out, "nes-rom", "seeds/dirty.nes", NULL,
             nes(BYTES("\1\0\x2C"
                       "DiskDude!"),
                 2000));
    add_seed(out, "nes-rom", "seeds/none.nes", "tiles=none", nes(BYTES("\0\1"), 9000));
    add_seed(out, "nes-rom", "seeds/huge.nes", "tiles=gb", nes(BYTES("\xFF\1\0\x08\0\x0F"), 999));
    add_seed(out, "gb-rom", "seeds/odd.gbc", NULL,
             patched(game_boy(), 0x143, BYTES("\xC0\0\0\3\x42\x20\x20")));
    add_seed(out, "snes-rom", "seeds/high.smc", NULL, behind_copier(snes(0x10400, 0x8000, 0x21)));
    add_seed(out, "snes-rom", "seeds/poor.sfc", NULL,
             patched(snes(0x8000, 0, 0), 0x7FD7, BYTES("\5\1\x40\0\0\1\0\xFE\xFF")));
    add_seed(out, "megadrive-rom", "seeds/art.smd", NULL, interleaved(mega_drive(0x4000)));
    add_seed(out, "sms-rom", "seeds/copied", NULL, behind_copier(homebrew_sms()));
    add_seed(out, "sms-rom", "seeds/bare.gg", NULL, with_byte(blank_rom(TILES_SMS, 1100), 0, 0xED));
    add_seed(out, "sms-rom", "seeds/short.sms", NULL, sms(0x2000, 0x40));
    add_seed(out, "gba-rom", "seeds/cut.gba", NULL, cut_by(gba(), 1));
    add_seed(out, "n64-rom", "seeds/art.n64", NULL, followed_by(n64(3), 1, 3));
    add_seed(out, "n64-rom", "seeds/6103.z64", NULL, with_boot_crc(n64(0), 0x0B050EE0));
    add_seed(out, "n64-rom", "seeds/6105.z64", NULL, with_boot_crc(n64(0), 0x98BC2C86));
    add_seed(out, "n64-rom", "seeds/6106.z64", NULL, with_boot_crc(n64(0), 0xACC8580A));
}
