/* A room's sprite stream as a file, NAME-spr.bin. */
#include "shared/names.h"
#include "yoshi/room.h"

enum { TERMINATOR_SIZE = 2 };

/* Any three bytes are a sprite, so the contents alone say too little. */
static rd_grade probe(const rd_glimpse *file) {
    if (file->size < TERMINATOR_SIZE || file->size > YOSHI_STREAM_MAX ||
        !name_ends_with(file->name, "-spr.bin")) {
        return RD_NO;
    }
    bool ends_well = file->size % YOSHI_SPRITE_SIZE == TERMINATOR_SIZE &&
                     rd_le16(file->tail + file->tail_size - TERMINATOR_SIZE) == UINT16_MAX;
    return ends_well ? RD_BY_STRUCTURE : RD_BY_NAME;
}

static void decode(rd_job *job) {
    yoshi_room *room = rd_allocate(job, sizeof *room);
    rd_reader in = rd_input(job);
    if (room != NULL && yoshi_read_sprites(&in, room) > 0) {
        yoshi_expect_end(&in);
        yoshi_save_room(job, room, "");
    }
}

RD_FORMAT(yoshi_sprites_format, .id = "yoshi-sprites",
          .description = "Yoshi's Island (SNES) level: sprites",
          .recognition = "the name *-spr.bin", .artifacts = "level.json, level.tmj",
          .memory = sizeof(yoshi_room), .probe = probe, .decode = decode);
