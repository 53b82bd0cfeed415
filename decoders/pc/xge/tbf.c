/* TBF: tiles and nothing else, so that files can be joined end to end. */
#include "shared/names.h"
#include "shared/palette_option.h"
#include "xge/size.h"
#include "xge/tiles.h"

static rd_grade probe(const rd_glimpse *file) {
    return file->size >= XGE_TILE_SIZE && name_ends_with(file->name, ".TBF") ? RD_BY_NAME : RD_NO;
}

/* DOS's COPY leaves an end-of-file byte behind the files that it joins. */
static bool confirm(rd_job *job) {
    rd_reader file = rd_input(job);
    return xge_ends_at(&file, rd_size(&file) - rd_size(&file) % XGE_TILE_SIZE);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    xge_tiles tiles;
    if (!xge_load_tiles(&in, &tiles)) {
        return;
    }
    sheet_save(job, &tiles.sheet, XGE_SHEET_NAME);
    rd_node info = rd_facts(job);
    rd_put_number(info, "tile_count", tiles.sheet.count);
    rd_put_string(info, "palette", tiles.palette_source);
    rd_save_facts(info, "info.json");
    if (rd_more(&in)) {
        rd_fail(&in, RD_TRUNCATED, "the file ends in padding or in a cut tile: %u of %d bytes",
                (unsigned)rd_left(&in), XGE_TILE_SIZE);
    }
}

RD_FORMAT(xge_tbf_format, .id = "xge-tbf", .flags = RD_EXPERIMENTAL,
          .description = "XGE (386Power) tiles",
          .recognition = "the extension .TBF and a multiple of 832 bytes",
          .artifacts = "tiles.png, in the colours of NAME.PCX if that lies beside it; info.json",
          RD_OPTIONS(palette_options), .memory = XGE_TILES_MEMORY, .probe = probe,
          .confirm = confirm, .decode = decode);
