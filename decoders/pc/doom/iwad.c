/* What a PWAD leaves to the game's own WAD: the palette, and the patches of its textures. */
#include "shared/palette_option.h"
#include "wad.h"

static const char *const iwad_names[] = {
    "DOOM2.WAD",     "DOOM.WAD",      "DOOM1.WAD",   "HERETIC.WAD", "HERETIC1.WAD",
    "HEXEN.WAD",     "STRIFE1.WAD",   "STRIFE0.WAD", "TNT.WAD",     "PLUTONIA.WAD",
    "FREEDOOM2.WAD", "FREEDOOM1.WAD", NULL};
static const char *const rott_iwad_names[] = {"DARKWAR.WAD", "HUNTBGIN.WAD", NULL};

static const char *const *iwads_for(const doom_wad *wad) {
    return wad->is_rott ? rott_iwad_names : iwad_names;
}

static bool read_palette(const doom_lumps *lumps, const char *name, rd_palette *palette) {
    const doom_lump *lump = doom_find_lump(lumps, name);
    if (lump == NULL || lump->size < PALETTE_BYTES) {
        return false;
    }
    rd_reader triples = rd_at(&lumps->table.data, lump->offset);
    palette_read_colors(&triples, palette, PALETTE_COLORS, 3);
    return true;
}

static bool read_main_palette(const doom_wad *wad, const doom_lumps *lumps, rd_palette *palette) {
    return read_palette(lumps, wad->is_rott ? "PAL" : "PLAYPAL", palette);
}

static bool accept_iwad(doom_wad *wad, rd_reader file) {
    rd_palette palette;
    wad->has_iwad =
        doom_read_lumps(&wad->iwad, file) && read_main_palette(wad, &wad->iwad, &palette);
    if (!wad->has_iwad) {
        rd_release(wad->job, wad->iwad.at);
    }
    return wad->has_iwad;
}

static bool open_named_iwad(doom_wad *wad, const char *path) {
    rd_reader input = rd_input(wad->job);
    rd_reader file;
    wad->has_sought_iwad = true;
    if (!rd_find(wad->job, &file, (rd_search){.name = path, .flags = RD_USERS_PATH})) {
        return rd_fail(&input, RD_BAD_OPTION, "the option iwad names no file that can be read: %s",
                       path);
    }
    return accept_iwad(wad, file) ||
           rd_fail(&input, RD_BAD_OPTION, "the option iwad names no WAD with a palette: %s", path);
}

bool doom_prepare_sources(doom_wad *wad) {
    wad->has_own_palette = read_main_palette(wad, &wad->lumps, &wad->palette);
    if (wad->has_own_palette) {
        wad->palette_source = "own";
        wad->has_sought_iwad = wad->lumps.is_iwad; /* such a file is a whole game */
    } else if (palette_from_option(wad->job, &wad->palette)) {
        wad->palette_source = "option";
    }
    const rd_value *option = &wad->job->options[DOOM_OPTION_IWAD];
    return rd_ok(&wad->lumps.table.data) && (!option->given || open_named_iwad(wad, option->text));
}

const doom_lumps *doom_iwad(doom_wad *wad) {
    for (const char *const *name = iwads_for(wad); *name != NULL && !wad->has_sought_iwad; name++) {
        rd_reader file;
        wad->has_sought_iwad = rd_companion(wad->job, &file, "%s", *name) && accept_iwad(wad, file);
    }
    wad->has_sought_iwad = true;
    return wad->has_iwad ? &wad->iwad : NULL;
}

void doom_miss_iwad(const doom_wad *wad, const char *left_out) {
    if (!wad->has_iwad) {
        rd_missing(wad->job, iwads_for(wad)[0], left_out);
    }
}

static void borrow_palette(doom_wad *wad) {
    const doom_lumps *iwad = doom_iwad(wad);
    if (iwad != NULL && read_main_palette(wad, iwad, &wad->palette)) {
        wad->palette_source = "iwad";
    } else {
        wad->palette_source = "grey";
        palette_grey(&wad->palette);
        doom_miss_iwad(wad, "colours");
    }
}

rd_palette doom_palette(doom_wad *wad, const doom_lump *lump) {
    if (wad->palette_source == NULL) {
        borrow_palette(wad);
    }
    /* Apogee's logo and the end of Heretic's second episode have colours of their own. */
    rd_palette palette = wad->palette;
    if (lump != NULL && doom_is_named(lump, wad->is_rott ? "AP_*" : "E2END")) {
        read_palette(&wad->lumps, wad->is_rott ? "AP_PAL" : "E2PAL", &palette);
    }
    return palette;
}
