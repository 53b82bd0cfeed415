/* A cartridge is a web of tables. Nothing in it may move, and a pointer leads nowhere unless it
 * lies in the part of the address space where the console maps the cartridge. */
#include "mutators/edit.h"
#include "support/put.h"

enum { NEARBY = 64 };

/* Points a word at data close to where it pointed, inside the window [base, base + size). */
static void move_pointer(mutation *change, buffer *file, size_t at, uint32_t base, uint32_t size) {
    for (size_t end = (size_t)rd_min(at + NEARBY, file->size); at + 1 < end; at++) {
        uint32_t address = rd_le16(file->data + at);
        if (address - base < size) {
            uint32_t reach = rng_chance(&change->random, 70) ? NEARBY : size;
            uint32_t moved = address + rng_below(&change->random, 2 * (uint64_t)reach) - reach;
            set_le16(file, at, base + moved % size);
            return;
        }
    }
}

static void mutate_tables(mutation *change, buffer *file, uint32_t base, uint32_t size) {
    if (rng_chance(&change->random, 60)) {
        edit_in_place(change, file);
    } else {
        move_pointer(change, file, edit_pick_place(change, file), base, size);
    }
}

void mutate_game_boy_tables(mutation *change, buffer *file) {
    enum { SWITCHED_BANK = 0x4000, BANK_SIZE = 0x4000 };
    mutate_tables(change, file, SWITCHED_BANK, BANK_SIZE);
}

void mutate_snes_tables(mutation *change, buffer *file) {
    enum { UPPER_HALF = 0x8000, BANK_SIZE = 0x8000 };
    mutate_tables(change, file, UPPER_HALF, BANK_SIZE);
}

/* The header states the size of the rest. */
void mutate_a78(mutation *change, buffer *file) {
    enum { ROM_SIZE_AT = 49, HEADER_SIZE = 128 };
    if (file->size >= HEADER_SIZE && rng_chance(&change->random, 50)) {
        edit_in_place(change, &(buffer){file->data, HEADER_SIZE, HEADER_SIZE});
    } else {
        edit_blindly(change, file);
    }
    if (file->size >= HEADER_SIZE) {
        set_be32(file, ROM_SIZE_AT, file->size - HEADER_SIZE);
    }
}
