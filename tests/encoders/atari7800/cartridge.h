/* Builds Atari 7800 cartridge images. */
#ifndef TESTS_ENCODERS_ATARI7800_CARTRIDGE_H
#define TESTS_ENCODERS_ATARI7800_CARTRIDGE_H

#include "support/put.h"

typedef struct a78_fields {
    const char *title;
    uint16_t cart_type;
    uint8_t version;
    uint8_t controllers[2];
    uint8_t tv, save_devices, interrupts, expansion;
    uint8_t v4_mapper, v4_memory, v4_audio, v4_interrupts;
} a78_fields;

enum { A78_SIZE_FIELD = 49, A78_RESET_VECTOR = 0xF123 };

/* A blank ROM of at least a page, with the trailer that the console checks. */
buffer a78_blank_rom(size_t size);

/* Fills pages with noise, which stands for code. */
void a78_put_noise(buffer *rom, size_t first_page, size_t count);

/* Fills pages with one zone of creatures. */
void a78_put_zone(buffer *rom, size_t first_page, uint32_t height);

/* A header that declares this ROM, and then the ROM, which is freed. */
buffer a78_with_header(a78_fields fields, buffer rom);

#endif
