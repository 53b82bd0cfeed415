/* JILL.DMA and TILES.XRn: the tile table, as a list. */
#include "jill/table.h"
#include "shared/padding.h"

/* Fewer entries than this could be chance. */
enum { CONVINCING_ENTRIES = 16 };

static rd_grade probe(const rd_glimpse *file) {
    bool starts_with_entry =
        file->head_size > JILL_ENTRY_HEADER_SIZE && jill_entry_header_valid(file->head);
    return starts_with_entry ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    jill_entry entry;
    if (rd_name_matches(rd_name(job), "*.DMA") || rd_name_matches(rd_name(job), "TILES.XR#")) {
        return jill_read_entry(&in, &entry);
    }
    uint64_t end = unpadded_size(&in);
    uint64_t count = 0;
    while (rd_tell(&in) < end && jill_read_entry(&in, &entry)) {
        count++;
    }
    return rd_ok(&in) && count >= CONVINCING_ENTRIES;
}

static void describe_entry(rd_node record, const jill_entry *entry) {
    rd_put_number(record, "code", entry->code);
    rd_put_number(record, "set", entry->set);
    rd_put_number(record, "tile", entry->tile);
    rd_put_number(record, "flags", entry->flags);
    rd_put_text(record, "name", entry->name, entry->name_size, RD_CP437);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint64_t end = unpadded_size(&in);
    rd_node info = rd_facts(job);
    rd_node entries = rd_put_list(info, "entries");
    int64_t count = 0;
    jill_entry entry;
    while (rd_tell(&in) < end && jill_read_entry(&in, &entry)) {
        describe_entry(rd_put_record(entries, NULL), &entry);
        count++;
    }
    if (count == 0) {
        rd_fail(&in, RD_TRUNCATED, "it holds no entry");
        return;
    }
    rd_put_number(info, "entry_count", count);
    rd_save_facts(info, "info.json");
}

RD_FORMAT(jill_dma_format, .id = "jill-dma",
          .description = "Jill of the Jungle and Xargon tile table (JILL.DMA, TILES.XRn)",
          .recognition = "16 or more named entries that fill the file, or its usual name and one",
          .artifacts = "info.json", .probe = probe, .confirm = confirm, .decode = decode);
