/* The WAD of Doom, Heretic, Hexen, Strife and Rise of the Triad: a table of named lumps. */
#include "wad.h"

#include "shared/palette_option.h"

#define FILES "files"

enum { SWATCH_SIDE = 16 };

static const rd_option options[] = {
    [DOOM_OPTION_PALETTE] = PALETTE_OPTION,
    [DOOM_OPTION_IWAD] = {.name = "iwad",
                          .type = RD_TEXT,
                          .description = "the WAD that lends its palette and patches to a PWAD"}};

static rd_grade probe(const rd_glimpse *file) {
    bool has_magic =
        rd_head_has(file, 0, RD_LITERAL("IWAD")) || rd_head_has(file, 0, RD_LITERAL("PWAD"));
    return has_magic && file->head_size >= DOOM_HEADER_SIZE &&
                   rd_le32(file->head + DOOM_COUNT_AT) < DOOM_COUNT_LIMIT
               ? RD_BY_MAGIC
               : RD_NO;
}

/* ---- Lumps ---------------------------------------------------------------------------------- */

/* For a lump that no other decoder is to be offered. Gives the name that it got. */
static rd_text save_as_data(doom_wad *wad, const doom_lump *lump) {
    directory *table = &wad->lumps.table;
    directory_entry entry = doom_entry(&wad->lumps, lump);
    if (!directory_accept(table, &entry)) {
        return (rd_text){0};
    }
    rd_text name = rd_choose_name(wad->job, directory_member(table, &entry), FILES, "");
    if (!rd_wants_only_members(wad->job)) {
        rd_reader stored = rd_at(&table->data, lump->offset);
        rd_begin_data(wad->job, "%s", name.chars);
        rd_copy(&stored, lump->size);
        rd_end_if_ok(&stored);
    }
    table->member_count++;
    return name;
}

static void save_as_member(doom_wad *wad, const doom_lump *lump) {
    directory_entry entry = doom_entry(&wad->lumps, lump);
    directory_save_member(&wad->lumps.table, &entry);
}

static void save_lump(doom_wad *wad, const doom_lump *lump) {
    doom_asset asset = lump->has_bytes ? doom_recognise(wad, lump) : (doom_asset){0};
    if (asset.kind == DOOM_NO_ASSET) {
        save_as_member(wad, lump);
        return;
    }
    rd_text name = save_as_data(wad, lump);
    if (!rd_wants_only_members(wad->job)) {
        doom_save_asset(wad, lump, &asset, name.chars + sizeof FILES);
    }
}

static void save_level(doom_wad *wad, uint32_t first, uint32_t count) {
    bool is_drawn = doom_save_level(wad, first);
    for (uint32_t i = first; i < first + count; i++) {
        if (is_drawn) {
            save_as_data(wad, &wad->lumps.at[i]);
        } else {
            save_as_member(wad, &wad->lumps.at[i]);
        }
    }
}

static void save_lumps(doom_wad *wad) {
    for (uint32_t i = 0; i < wad->lumps.count && !wad->job->halted;) {
        uint32_t part_count = doom_count_level_parts(&wad->lumps, i);
        if (part_count > 0) {
            save_level(wad, i, part_count);
            i += part_count;
        } else {
            save_lump(wad, &wad->lumps.at[i++]);
        }
    }
}

/* ---- The file ------------------------------------------------------------------------------- */

static void recognise_game(doom_wad *wad) {
    const doom_lumps *lumps = &wad->lumps;
    wad->is_rott = lumps->count > 0 && doom_is_named(&lumps->at[0], "WALLSTRT");
    while (wad->is_rott && wad->rott_walls_end < lumps->count &&
           !doom_is_named(&lumps->at[wad->rott_walls_end], "UPDNSTRT")) {
        wad->rott_walls_end++;
    }
}

static void save_info(const doom_wad *wad, rd_node info) {
    const directory *table = &wad->lumps.table;
    if (table->member_count == 0 && (table->has_lost_entry || !rd_ok(&table->rows))) {
        return;
    }
    rd_put_string(info, "kind", wad->lumps.is_iwad ? "IWAD" : "PWAD");
    rd_put_number(info, "entry_count", table->count);
    rd_put_number(info, "member_count", table->member_count);
    rd_put_string(info, "palette_source",
                  wad->palette_source != NULL ? wad->palette_source : "grey");
    rd_put_number(info, "picture_count", wad->picture_count);
    rd_put_number(info, "texture_count", wad->texture_count);
    rd_put_number(info, "sound_count", wad->sound_count);
    rd_save_facts(info, "info.json");
}

static void decode(rd_job *job) {
    doom_wad wad = {.job = job};
    if (!doom_read_lumps(&wad.lumps, rd_input(job))) {
        return;
    }
    rd_report(&wad.lumps.table.rows);
    rd_extent(job, rd_tell(&wad.lumps.table.rows));
    recognise_game(&wad);
    if (rd_wants_only_members(job)) {
        save_lumps(&wad);
        return;
    }
    if (!doom_prepare_sources(&wad)) {
        return;
    }
    if (wad.has_own_palette) {
        palette_save_swatch(job, &wad.palette, SWATCH_SIDE, "palette.png");
    }
    rd_node info = rd_facts(job);
    wad.offsets = rd_put_list(info, "offsets");
    wad.levels = rd_put_list(info, "levels");
    save_lumps(&wad);
    doom_save_textures(&wad);
    save_info(&wad, info);
}

RD_FORMAT(doom_wad_format, .id = "doom-wad", .flags = RD_HAS_MEMBERS,
          .description = "WAD of Doom, Heretic, Hexen, Strife or Rise of the Triad",
          .recognition = "the signature IWAD or PWAD",
          .artifacts =
              "files/NAME; NAME.png in sprites/, patches/, flats/, graphics/, textures/, "
              "walls/ and skies/; sounds/NAME.wav; levels/NAME.tmj and .png; palette.png and .gpl; "
              "info.json",
          RD_OPTIONS(options), .memory = 96 * RD_MIB, .probe = probe, .decode = decode);
