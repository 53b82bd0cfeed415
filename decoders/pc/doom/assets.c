/* The pictures and sounds that single lumps hold. */
#include "dmx_sound.h"
#include "shared/columns.h"
#include "shared/palette.h"
#include "shared/planes.h"
#include "shared/sound.h"
#include "wad.h"

enum {
    SCREEN_WIDTH = 320,
    SCREEN_SIZE = SCREEN_WIDTH * 200,
    AUTOPAGE_SIZE = SCREEN_WIDTH * 158,

    WALL_SIDE = 64,
    SKY_WIDTH = 256,
    SKY_HEIGHT = 200,
    BLOCK_HEADER_SIZE = 8,
    PLANES = 4,
    PLANES_HEADER_SIZE = 2,
    PLANES_SPARE_SIZE = 2,
    PLANES_CLEAR = 255
};

static const doom_asset no_asset = {.kind = DOOM_NO_ASSET};

/* ---- Recognising ---------------------------------------------------------------------------- */

static doom_asset raster(doom_asset_kind kind, const char *folder, uint32_t start, uint32_t width,
                         uint32_t height) {
    return (doom_asset){kind, folder, .start = start, .width = width, .height = height};
}

static doom_asset recognise_flat(uint32_t size) {
    static const struct {
        uint32_t width, height;
    } flats[] = {{64, 64}, {64, 65}, {64, 128}, {128, 128}, {256, 256}};
    for (size_t i = 0; i < RD_COUNT(flats); i++) {
        if (size == flats[i].width * flats[i].height) {
            return raster(DOOM_ROWS, "flats", 0, flats[i].width, flats[i].height);
        }
    }
    return no_asset;
}

/* Some editors wrote too high a count, so a sound that is named as one is cut to its lump. */
static bool is_sound(const doom_lump *lump, rd_span bytes, doom_asset *sound) {
    if (bytes.size <= DMX_HEADER_SIZE || rd_le16(bytes.data) != DMX_TYPE) {
        return false;
    }
    uint32_t count = rd_le32(bytes.data + DMX_COUNT_AT);
    *sound = (doom_asset){DOOM_SOUND, "sounds", .start = DMX_HEADER_SIZE,
                          .width = (uint32_t)rd_min(count, bytes.size - DMX_HEADER_SIZE),
                          .rate = rd_le16(bytes.data + DMX_RATE_AT)};
    return sound->rate >= DMX_RATE_MIN && count > 0 &&
           (sound->width == count || doom_is_named(lump, "DS*"));
}

static doom_asset recognise_doom(rd_job *job, const doom_lump *lump, rd_span bytes) {
    static const char *const folders[] = {
        [DOOM_NO_SECTION] = "graphics", [DOOM_SPRITES] = "sprites", [DOOM_PATCHES] = "patches"};
    doom_patch patch;
    doom_asset sound;
    if (doom_parse_patch(job, bytes, &patch)) {
        return raster(DOOM_POSTS, folders[lump->section], 0, patch.width, patch.height);
    }
    if (lump->section != DOOM_NO_SECTION) {
        return no_asset;
    }
    if (is_sound(lump, bytes, &sound)) {
        return sound;
    }
    if (lump->size == SCREEN_SIZE ||
        (lump->size == AUTOPAGE_SIZE && doom_is_named(lump, "AUTOPAGE"))) {
        return raster(DOOM_ROWS, "graphics", 0, SCREEN_WIDTH, lump->size / SCREEN_WIDTH);
    }
    return no_asset;
}

static doom_asset recognise_rott_graphic(rd_span bytes) {
    if (bytes.size > BLOCK_HEADER_SIZE) {
        uint32_t width = rd_le16(bytes.data);
        uint32_t height = rd_le16(bytes.data + 2);
        if (width * height == bytes.size - BLOCK_HEADER_SIZE) {
            return raster(DOOM_COLUMNS, "graphics", BLOCK_HEADER_SIZE, width, height);
        }
    }
    if (bytes.size > PLANES_HEADER_SIZE + PLANES_SPARE_SIZE) {
        uint32_t width = PLANES * (uint32_t)bytes.data[0];
        uint32_t height = bytes.data[1];
        if (width * height == bytes.size - PLANES_HEADER_SIZE - PLANES_SPARE_SIZE) {
            return raster(DOOM_PLANES, "graphics", PLANES_HEADER_SIZE, width, height);
        }
    }
    return no_asset;
}

static doom_asset recognise_rott(const doom_wad *wad, const doom_lump *lump, rd_span bytes) {
    doom_patch patch;
    if (doom_parse_rott_patch(wad->job, bytes, &patch)) {
        return raster(DOOM_POSTS, "sprites", 0, patch.width, patch.height);
    }
    if (lump->size == WALL_SIDE * WALL_SIDE && lump < wad->lumps.at + wad->rott_walls_end) {
        return raster(DOOM_COLUMNS, "walls", 0, WALL_SIDE, WALL_SIDE);
    }
    if (lump->size == SKY_WIDTH * SKY_HEIGHT) {
        return raster(DOOM_COLUMNS, "skies", 0, SKY_WIDTH, SKY_HEIGHT);
    }
    return recognise_rott_graphic(bytes);
}

doom_asset doom_recognise(const doom_wad *wad, const doom_lump *lump) {
    if (lump->section == DOOM_FLATS) {
        return recognise_flat(lump->size);
    }
    uint8_t *loaded =
        lump->size <= DOOM_LOAD_MAX ? doom_load_lump(&wad->lumps, lump, lump->size) : NULL;
    if (loaded == NULL) {
        return no_asset;
    }
    rd_span bytes = {loaded, lump->size};
    doom_asset asset =
        wad->is_rott ? recognise_rott(wad, lump, bytes) : recognise_doom(wad->job, lump, bytes);
    rd_release(wad->job, loaded);
    return asset;
}

/* ---- Saving --------------------------------------------------------------------------------- */

static void save_patch(doom_wad *wad, rd_span bytes, rd_picture style, const char *name) {
    doom_patch patch;
    if (!(wad->is_rott ? doom_parse_rott_patch : doom_parse_patch)(wad->job, bytes, &patch)) {
        return;
    }
    doom_canvas canvas = doom_new_canvas(wad->job, patch.width, patch.height);
    doom_paste(&canvas, &patch, 0, 0);
    style.has_origin = true;
    style.origin_x = patch.left;
    style.origin_y = patch.top;
    doom_save_canvas(&canvas, style, name);

    rd_node offset = rd_put_record(wad->offsets, NULL);
    rd_put_string(offset, "picture", name);
    rd_put_number(offset, "left", patch.left);
    rd_put_number(offset, "top", patch.top);
}

static void save_planes(rd_job *job, rd_picture picture, const uint8_t *planes, const char *name) {
    rd_palette keyed = palette_keyed(picture.palette, PLANES_CLEAR);
    size_t count = (size_t)picture.width * picture.height;
    uint8_t *pixels = rd_allocate(job, count);
    if (pixels != NULL) {
        merge_byte_planes(pixels, planes, count / PLANES, count / PLANES);
    }
    picture.palette = &keyed;
    rd_save_picture(job, picture, pixels, "%s", name);
}

static void save_picture(doom_wad *wad, const doom_lump *lump, const doom_asset *asset,
                         const char *name) {
    rd_palette palette = doom_palette(wad, lump);
    uint8_t *bytes = doom_load_lump(&wad->lumps, lump, lump->size);
    if (bytes == NULL) {
        return;
    }
    rd_picture picture = {.width = asset->width,
                          .height = asset->height,
                          .palette = &palette,
                          .aspect = ASPECT_320X200};
    if (asset->kind == DOOM_POSTS) {
        save_patch(wad, (rd_span){bytes, lump->size}, picture, name);
    } else if (asset->kind == DOOM_COLUMNS) {
        columns_save_picture(wad->job, picture, bytes + asset->start, name);
    } else if (asset->kind == DOOM_PLANES) {
        save_planes(wad->job, picture, bytes + asset->start, name);
    } else {
        rd_save_picture(wad->job, picture, bytes + asset->start, "%s", name);
    }
    rd_release(wad->job, bytes);
}

void doom_save_asset(doom_wad *wad, const doom_lump *lump, const doom_asset *asset,
                     const char *stem) {
    if (asset->kind != DOOM_SOUND) {
        save_picture(wad, lump, asset, rd_print("%s/%s.png", asset->folder, stem).chars);
        wad->picture_count++;
        return;
    }
    rd_reader samples = rd_at(&wad->lumps.table.data, (uint64_t)lump->offset + asset->start);
    rd_begin_sound(wad->job, sound_mono8(asset->rate), "%s/%s.wav", asset->folder, stem);
    rd_copy(&samples, asset->width);
    wad->sound_count += rd_end_if_ok(&samples);
}
