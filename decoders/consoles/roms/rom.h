/* What the formats of cartridges have in common: facts, checksums, the plain image and sheets. */
#ifndef DECODERS_ROMS_ROM_H
#define DECODERS_ROMS_ROM_H

#include "shared/cartridge.h"
#include "shared/tiles.h"

enum {
    ROMS_SHEET_TILES = 1024,
    ROMS_SHEET_MEMORY = ROMS_SHEET_TILES * TILES_PIXELS,
    ROMS_UNKNOWN = -1 /* a number that is put as null */
};

enum { ROMS_OPTION_TILES, ROMS_OPTION_COUNT };
extern const rd_option roms_options[ROMS_OPTION_COUNT];

/* Starts info.json with header_size and the hashes. False if nothing is to be written. */
bool roms_begin_info(rd_node *info, const cartridge_image *image);

/* Puts text up to a NUL, without outer spaces and with `?` for all but printable ASCII. */
void roms_put_text(rd_node info, const char *key, const uint8_t *field, uint8_t room);

/* These take ROMS_UNKNOWN for the last argument. */
void roms_put_number(rd_node info, const char *key, int64_t number);
void roms_put_check(rd_node info, const char *key, uint32_t stored, int64_t computed);

/* The sum of those of these bytes that a plain image has. */
uint32_t roms_sum(const cartridge_image *image, uint64_t offset, uint64_t size);

/* What Nintendo's handhelds check their header by. */
uint8_t roms_header_checksum(const uint8_t *bytes, size_t size);

/* Writes rom.bin, if the image differs from the file. */
void roms_save_image(const cartridge_image *image);

/* False if the user wants no picture at all. */
bool roms_draws(const rd_job *job);

/* Writes tiles/, in the user's layout or else in this one. Takes ROMS_SHEET_MEMORY. */
void roms_save_sheets(const cartridge_image *image, tiles_layout layout);

/* Whether the file has the Game Boy's logo, and no name that says it is meant for Sega's. */
bool roms_is_game_boy(const rd_glimpse *file);
bool roms_has_sega_name(const char *name);

#endif
