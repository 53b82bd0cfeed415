#include "audit/table.h"

#include <retrodec/bytes.h>
#include <stdlib.h>

#include "base/fault.h"
#include "input/file_name.h"
#include "protocol/sinks.h"

static uint32_t game_count(const dat_table *self) {
    return (uint32_t)(self->games.size / sizeof(dat_game));
}

static uint32_t entry_count(const dat_table *self) {
    return (uint32_t)(self->entries.size / sizeof(dat_entry));
}

static dat_record record_at(const dat_table *self, size_t offset) {
    dat_record record;
    memcpy(&record, self->records.data + offset, sizeof record);
    return record;
}

/* ---- Taking a parser's records, none of which is trusted ------------------------------------ */

static bool append(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                   rd_fault *fault) {
    dat_table *self = context;
    if (self->records.size + size > DAT_TABLE_MIB_MAX * RD_MIB) {
        return fault_set(fault, RD_LIMIT, "the DATs' names and hashes come to more than %d MiB",
                         DAT_TABLE_MIB_MAX);
    }
    return offset == self->records.size - self->checked &&
           (buffer_append(&self->records, bytes, size) || fault_out_of_memory(fault));
}

static void abandon(void *context, const rd_fault *cause) {
    (void)cause;
    dat_table *self = context;
    self->records.size = self->checked;
}

artifact_sink table_sink(dat_table *self) {
    artifact_sink sink = idle_sink(self);
    sink.write = append;
    sink.abandon = abandon;
    return sink;
}

static bool has_whole_record(const dat_table *self) {
    size_t left = self->records.size - self->checked;
    if (left <= sizeof(dat_record)) {
        return false;
    }
    dat_record record = record_at(self, self->checked);
    const char *name = table_name(self, (uint32_t)(self->checked + sizeof record));
    return record.kind < DAT_KIND_COUNT && record.name_size <= left - sizeof record &&
           strnlen(name, record.name_size) + 1 == record.name_size;
}

static uint32_t first_loose_entry(const dat_table *self) {
    return game_count(self) > 0 ? table_games(self)[game_count(self) - 1].end_entry : 0;
}

/* False if memory ran out. */
static bool take_record(dat_table *self, dat_list *list) {
    uint32_t offset = (uint32_t)self->checked;
    uint32_t name = offset + (uint32_t)sizeof(dat_record);
    dat_record record = record_at(self, offset);
    self->checked = name + record.name_size;
    if (record.kind == DAT_TITLE) {
        list->name = record.name_size > 1 ? name : list->name;
        return true;
    }
    if (record.kind == DAT_GAME) {
        dat_game game = {name, table_list_count(self), first_loose_entry(self), entry_count(self)};
        return buffer_append(&self->games, &game, sizeof game);
    }
    dat_entry entry = {.record = offset, .game = game_count(self)};
    return buffer_append(&self->entries, &entry, sizeof entry);
}

bool table_add_list(dat_table *self, const char *file_name, rd_fault *fault) {
    dat_list list = {.name = (uint32_t)self->records.size, .first_game = game_count(self)};
    while (has_whole_record(self)) {
        if (!take_record(self, &list)) {
            return fault_out_of_memory(fault);
        }
    }
    if (self->checked != self->records.size || first_loose_entry(self) != entry_count(self)) {
        return fault_set(fault, RD_CRASH, "its parser sent a malformed reply");
    }
    list.end_game = game_count(self);
    bool is_added = buffer_append_string(&self->records, file_name) &&
                    buffer_append(&self->lists, &list, sizeof list);
    self->checked = self->records.size;
    return is_added || fault_out_of_memory(fault);
}

/* ---- Matching ------------------------------------------------------------------------------- */

static uint64_t index_key(uint32_t hash, uint32_t entry) {
    return (uint64_t)hash << 32 | entry;
}

static int compare_keys(const void *left, const void *right) {
    uint64_t first = *(const uint64_t *)left;
    uint64_t second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

static void sort_keys(buffer *keys) {
    if (keys->size > 0) {
        qsort(keys->data, keys->size / sizeof(uint64_t), sizeof(uint64_t), compare_keys);
    }
}

bool table_make_index(dat_table *self, rd_fault *fault) {
    for (uint32_t i = 0; i < entry_count(self); i++) {
        dat_record record = record_at(self, table_entries(self)[i].record);
        uint64_t key = index_key(record.kind == DAT_BY_SHA1 ? rd_be32(record.sha1) : record.crc, i);
        if (!buffer_append(&self->index, &key, sizeof key)) {
            return fault_out_of_memory(fault);
        }
    }
    sort_keys(&self->index);
    return true;
}

/* Appends the numbers of the entries that are indexed under a hash. */
static bool find_candidates(const dat_table *self, uint32_t hash, buffer *numbers) {
    const uint64_t *keys = (const void *)self->index.data;
    size_t low = 0;
    for (size_t high = entry_count(self); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (keys[middle] < index_key(hash, 0)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool has_room = true;
    for (; has_room && low < entry_count(self) && keys[low] >> 32 == hash; low++) {
        has_room = buffer_append(numbers, &(uint64_t){keys[low] & UINT32_MAX}, sizeof(uint64_t));
    }
    return has_room;
}

static bool add_candidates(const dat_table *self, const hashes *dump, buffer *numbers) {
    return dump->size == 0 || (find_candidates(self, dump->crc, numbers) &&
                               find_candidates(self, rd_be32(dump->sha1), numbers));
}

static bool fits(const dat_record *entry, const hashes *dump) {
    if (dump->size == 0) {
        return false;
    }
    if (entry->kind == DAT_BY_SHA1) {
        return memcmp(entry->sha1, dump->sha1, sizeof dump->sha1) == 0;
    }
    return entry->crc == dump->crc && (entry->size == DAT_ANY_SIZE || entry->size == dump->size);
}

/* False if memory ran out. */
static bool add_if_matching(dat_table *self, dat_entry *entry, const hashes *file,
                            const hashes *image, json_t *matches) {
    dat_record record = record_at(self, entry->record);
    bool is_file = fits(&record, file);
    if (!is_file && !fits(&record, image)) {
        return true;
    }
    atomic_store(&entry->is_met, true);
    const dat_game *game = &table_games(self)[entry->game];
    const char *list_name = table_name(self, table_lists(self)[game->list].name);
    const char *entry_name = table_name(self, entry->record + (uint32_t)sizeof record);
    json_t *match = json_pack("{so so so ss ss}", "dat", text_from_bytes(list_name), "game",
                              text_from_bytes(table_name(self, game->name)), "rom",
                              text_from_bytes(entry_name), "by", is_file ? "file" : "image", "hash",
                              record.kind == DAT_BY_SHA1 ? "sha1" : "crc32");
    return json_array_append_new(matches, match) == 0;
}

json_t *table_match(dat_table *self, const hashes *file, const hashes *image) {
    buffer candidates = {0};
    json_t *matches = json_array();
    bool is_whole =
        add_candidates(self, file, &candidates) && add_candidates(self, image, &candidates);
    sort_keys(&candidates);
    const uint64_t *numbers = (const void *)candidates.data;
    for (size_t i = 0; is_whole && i < candidates.size / sizeof *numbers; i++) {
        bool is_repeated = i > 0 && numbers[i] == numbers[i - 1];
        is_whole = is_repeated ||
                   add_if_matching(self, &table_entries(self)[numbers[i]], file, image, matches);
    }
    buffer_free(&candidates);
    if (!is_whole) {
        json_decref(matches);
        return NULL;
    }
    return matches;
}

void table_free(dat_table *self) {
    buffer_free(&self->records);
    buffer_free(&self->lists);
    buffer_free(&self->games);
    buffer_free(&self->entries);
    buffer_free(&self->index);
}
