#include "roms/rom.h"

#include "shared/text.h"

enum { NO_TILES = TILES_LAYOUT_COUNT };

const rd_option roms_options[ROMS_OPTION_COUNT] = {
    [ROMS_OPTION_TILES] =
        {.name = "tiles",
         .description =
             "the layout of the sheets in tiles/, by default the console's; none for no PNG",
         .type = RD_CHOICE,
         .choices = TILES_CHOICES "|none"},
};

bool roms_begin_info(rd_node *info, const cartridge_image *image) {
    *info = rd_facts(image->stored.job);
    rd_put_number(*info, "header_size", (int64_t)image->stored.start);
    return cartridge_put_hashes(*info, image);
}

void roms_put_text(rd_node info, const char *key, const uint8_t *field, uint8_t room) {
    uint8_t text[UINT8_MAX];
    size_t end = trimmed_length(field, room);
    size_t length = 0;
    for (size_t i = 0; i < end; i++) {
        if (length > 0 || field[i] != ' ') {
            text[length++] = is_printable(field[i]) ? field[i] : '?';
        }
    }
    rd_put_text(info, key, text, length, RD_UTF8);
}

void roms_put_number(rd_node info, const char *key, int64_t number) {
    if (number == ROMS_UNKNOWN) {
        rd_put_null(info, key);
    } else {
        rd_put_number(info, key, number);
    }
}

void roms_put_check(rd_node info, const char *key, uint32_t stored, int64_t computed) {
    rd_node check = rd_put_record(info, key);
    rd_put_number(check, "stored", stored);
    roms_put_number(check, "computed", computed);
    if (computed == ROMS_UNKNOWN) {
        rd_put_null(check, "ok");
    } else {
        rd_put_bool(check, "ok", computed == stored);
    }
}

static uint32_t sum_bytes(const uint8_t *bytes, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum += bytes[i];
    }
    return sum;
}

uint32_t roms_sum(const cartridge_image *image, uint64_t offset, uint64_t size) {
    rd_reader rest = rd_from(&image->stored, rd_min(offset, cartridge_size(image)));
    rd_reader in = rd_take(&rest, rd_min(size, rd_left(&rest)));
    uint32_t sum = 0;
    while (rd_more(&in)) {
        rd_span chunk = rd_chunk(&in, RD_BORROW_MAX);
        sum += sum_bytes(chunk.data, chunk.size);
    }
    return sum;
}

uint8_t roms_header_checksum(const uint8_t *bytes, size_t size) {
    enum { BIAS = 0x19 };
    return (uint8_t)(0 - sum_bytes(bytes, size) - BIAS);
}

void roms_save_image(const cartridge_image *image) {
    if (image->stored.start != 0 || image->order != CARTRIDGE_PLAIN) {
        cartridge_save(image, "rom.bin");
    }
}

bool roms_draws(const rd_job *job) {
    const rd_value *chosen = &job->options[ROMS_OPTION_TILES];
    return !chosen->given || chosen->number != NO_TILES;
}

void roms_save_sheets(const cartridge_image *image, tiles_layout layout) {
    rd_job *job = image->stored.job;
    if (!roms_draws(job) || !rd_renders(job)) {
        return;
    }
    const rd_value *chosen = &job->options[ROMS_OPTION_TILES];
    layout = chosen->given ? (tiles_layout)chosen->number : layout;
    const size_t step = ROMS_SHEET_TILES * tiles_size(layout);
    uint8_t *bytes = rd_allocate(job, step);
    for (uint64_t at = 0; at < cartridge_size(image) && rd_ok(&image->stored); at += step) {
        size_t size = (size_t)rd_min(step, cartridge_size(image) - at);
        if (cartridge_read(image, at, bytes, size) && memcmp(bytes, bytes + 1, size - 1) != 0) {
            rd_source storage;
            rd_text name = rd_print("tiles/%07llX.png", (unsigned long long)at);
            tiles_save(rd_over(&image->stored, &storage, bytes, size), layout, name.chars);
        }
    }
    rd_release(job, bytes);
}
