/* Wall textures: TEXTURE1 and TEXTURE2 paste patches together, by their numbers in PNAMES. */
#include "shared/palette.h"
#include "wad.h"

enum { COUNT_SIZE = 4, OFFSET_SIZE = 4, WIDTH_AT = 12, HEIGHT_AT = 14, PART_NUMBER_AT = 4 };

/* A record's header ends in its number of parts. */
typedef struct record_layout {
    uint32_t header_size, part_size;
} record_layout;

static const record_layout doom_layout = {22, 10};
static const record_layout strife_layout = {18, 6};

typedef struct texture {
    const uint8_t *header, *parts;
    uint32_t part_count, part_size;
    uint64_t end; /* in its list */
} texture;

typedef struct composer {
    doom_wad *wad;
    const doom_lumps *iwad; /* may be NULL */
    rd_palette palette;
    const uint8_t *names;
    uint32_t name_count;
    uint32_t index; /* in the two lists as one */
    bool lacks_patches;
} composer;

/* ---- Patches -------------------------------------------------------------------------------- */

/* A lump of this file, or else of the IWAD, in the arena. */
static uint8_t *load_named(const composer *self, const void *name, size_t *size) {
    const doom_lumps *owner = &self->wad->lumps;
    const doom_lump *lump = doom_find_lump(owner, name);
    if (lump == NULL && self->iwad != NULL) {
        owner = self->iwad;
        lump = doom_find_lump(owner, name);
    }
    if (lump == NULL || lump->size > DOOM_LOAD_MAX) {
        return NULL;
    }
    *size = lump->size;
    return doom_load_lump(owner, lump, lump->size);
}

static void load_names(composer *self) {
    size_t size = 0;
    const uint8_t *list = load_named(self, "PNAMES", &size);
    if (list != NULL && size >= COUNT_SIZE) {
        self->names = list + COUNT_SIZE;
        self->name_count = (uint32_t)rd_min(rd_le32(list), (size - COUNT_SIZE) / DOOM_NAME_SIZE);
    }
}

static bool paste_part(const composer *self, const doom_canvas *canvas, const uint8_t *part) {
    size_t number = rd_le16(part + PART_NUMBER_AT);
    size_t size = 0;
    uint8_t *bytes = number < self->name_count
                         ? load_named(self, self->names + number * DOOM_NAME_SIZE, &size)
                         : NULL;
    doom_patch patch;
    bool is_patch = bytes != NULL && doom_parse_patch(canvas->job, (rd_span){bytes, size}, &patch);
    if (is_patch) {
        doom_paste(canvas, &patch, (int16_t)rd_le16(part), (int16_t)rd_le16(part + 2));
    }
    rd_release(canvas->job, bytes);
    return is_patch;
}

/* ---- Textures ------------------------------------------------------------------------------- */

static void save_texture(composer *self, const texture *record) {
    rd_job *job = self->wad->job;
    doom_canvas canvas = doom_new_canvas(job, rd_le16(record->header + WIDTH_AT),
                                         rd_le16(record->header + HEIGHT_AT));
    bool is_whole = true;
    for (size_t i = 0; i < record->part_count && is_whole; i++) {
        is_whole = paste_part(self, &canvas, record->parts + i * record->part_size);
    }
    if (is_whole) {
        rd_member named = {.flags = RD_NO_FOLDERS,
                           .index = self->index,
                           .name = record->header,
                           .name_size = rd_length_within(record->header, DOOM_NAME_SIZE)};
        rd_picture style = {.palette = &self->palette, .aspect = ASPECT_320X200};
        doom_save_canvas(&canvas, style, rd_choose_name(job, named, "textures", ".png").chars);
        self->wad->texture_count++;
    } else {
        self->lacks_patches = true;
        rd_spend(job, (uint64_t)canvas.width * canvas.height); /* no other budget has seen it */
    }
    rd_release(job, canvas.cells);
}

static uint32_t offset_of(rd_span list, uint32_t index) {
    return rd_le32(list.data + COUNT_SIZE + (size_t)index * OFFSET_SIZE);
}

static bool find_record(rd_span list, uint32_t index, const record_layout *layout,
                        texture *record) {
    uint64_t parts_at = (uint64_t)offset_of(list, index) + layout->header_size;
    if (parts_at > list.size) {
        return false;
    }
    record->parts = list.data + parts_at;
    record->header = record->parts - layout->header_size;
    record->part_count = rd_le16(record->parts - 2);
    record->part_size = layout->part_size;
    record->end = parts_at + record->part_count * layout->part_size;
    return record->end <= list.size;
}

static bool first_ends_at_second(rd_span list, uint32_t count, const record_layout *layout) {
    texture first;
    return count > 0 && find_record(list, 0, layout, &first) &&
           first.end == (count > 1 ? offset_of(list, 1) : list.size);
}

static void save_list(composer *self, const doom_lump *lump, rd_span list) {
    rd_reader place = rd_at(&self->wad->lumps.table.data, lump->offset);
    uint32_t count = list.size < COUNT_SIZE ? 0 : rd_le32(list.data);
    if (COUNT_SIZE + (uint64_t)count * OFFSET_SIZE > list.size) {
        rd_damage(&place, RD_CORRUPT, "%s is too short for its number of textures", lump->name);
        return;
    }
    bool is_strife = first_ends_at_second(list, count, &strife_layout) &&
                     !first_ends_at_second(list, count, &doom_layout);
    for (uint32_t i = 0; i < count && rd_ok(&place); i++, self->index++) {
        texture record;
        if (!find_record(list, i, is_strife ? &strife_layout : &doom_layout, &record)) {
            rd_damage(&place, RD_CORRUPT, "texture %u goes past the end of %s", i, lump->name);
        } else if (!doom_are_sides(rd_le16(record.header + WIDTH_AT),
                                   rd_le16(record.header + HEIGHT_AT))) {
            rd_damage(&place, RD_CORRUPT, "texture %u of %s has a side outside 1 to %u", i,
                      lump->name, DOOM_SIDE_MAX);
        } else {
            save_texture(self, &record);
        }
    }
}

void doom_save_textures(doom_wad *wad) {
    const doom_lump *lists[] = {doom_find_lump(&wad->lumps, "TEXTURE1"),
                                doom_find_lump(&wad->lumps, "TEXTURE2")};
    if (lists[0] == NULL && lists[1] == NULL) {
        return;
    }
    composer self = {.wad = wad, .iwad = doom_iwad(wad)};
    self.palette = doom_palette(wad, NULL);
    load_names(&self);
    for (size_t i = 0; i < RD_COUNT(lists); i++) {
        uint8_t *list =
            lists[i] != NULL ? doom_load_lump(&wad->lumps, lists[i], lists[i]->size) : NULL;
        if (list != NULL) {
            save_list(&self, lists[i], (rd_span){list, lists[i]->size});
            rd_release(wad->job, list);
        }
    }
    if (self.lacks_patches && !wad->lumps.is_iwad) {
        doom_miss_iwad(wad, "textures");
    }
}
