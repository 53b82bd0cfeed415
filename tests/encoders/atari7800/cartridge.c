#include "encoders/atari7800/cartridge.h"

#include "encoders/atari7800/graphics.h"
#include "support/rng.h"

buffer a78_blank_rom(size_t size) {
    enum { TRAILER_SIZE = 8, ALL_REGIONS = 0xFF, STARTS_AT_F000 = 0xF7 };
    buffer rom = {0};
    put_fill(&rom, 0, size - TRAILER_SIZE);
    put_u8(&rom, ALL_REGIONS);
    put_u8(&rom, STARTS_AT_F000);
    for (int vector = 0; vector < 3; vector++) {
        put_le16(&rom, A78_RESET_VECTOR);
    }
    return rom;
}

void a78_put_noise(buffer *rom, size_t first_page, size_t count) {
    rng random = {first_page};
    rng_fill(&random, rom->data + first_page * MARIA_PAGE, count * MARIA_PAGE);
}

void a78_put_zone(buffer *rom, size_t first_page, uint32_t height) {
    maria_items zone = {
        .offset = first_page * MARIA_PAGE, .width = 4, .height = height, .count = 64};
    maria_put_creatures(rom, &zone);
}

buffer a78_with_header(a78_fields fields, buffer rom) {
    buffer file = {0};
    put_u8(&file, fields.version);
    put_text(&file, "ATARI7800       ");
    put_text(&file, fields.title != NULL ? fields.title : "");
    put_until(&file, ' ', A78_SIZE_FIELD);
    put_be32(&file, rom.size);
    put_be16(&file, fields.cart_type);
    put_bytes(&file, fields.controllers, sizeof fields.controllers);
    put_u8(&file, fields.tv);
    put_u8(&file, fields.save_devices);
    put_fill(&file, 0, 3);
    put_u8(&file, fields.interrupts);
    put_u8(&file, fields.expansion);
    put_u8(&file, fields.v4_mapper);
    put_u8(&file, fields.v4_memory);
    put_be16(&file, fields.v4_audio);
    put_be16(&file, fields.v4_interrupts);
    put_until(&file, 0, 100);
    put_text(&file, "ACTUAL CART DATA STARTS HERE");
    put_and_free(&file, rom);
    return file;
}
