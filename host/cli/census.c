#include "cli/census.h"

#include <stdlib.h>

#include "base/fault.h"
#include "cli/leftovers.h"
#include "output/results.h"
#include "output/roles.h"
#include "protocol/reply.h"

const char *const census_keys[CENSUS_COUNTS] = {"files",
                                                "bytes",
                                                "ok",
                                                "damaged",
                                                "pictures",
                                                "animations",
                                                "maps",
                                                "sounds",
                                                "songs",
                                                "unknown_programs",
                                                "unknown_empty",
                                                "unknown_data",
                                                "unknown_data_bytes",
                                                "duplicates"};

typedef struct census {
    results source;
    json_t *games;   /* by path */
    json_t *total;   /* the counts of all games */
    json_t *copies;  /* by hash */
    json_t *unknown; /* data, by extension */
    json_t *damaged;
    json_int_t unhashed;
} census;

/* ---- Counting ------------------------------------------------------------------------------- */

static void increase(json_t *record, const char *key, uint64_t amount) {
    uint64_t sum = rd_min(json_count(record, key) + rd_min(amount, INT64_MAX), INT64_MAX);
    json_object_set_new(record, key, json_integer((json_int_t)sum));
}

static json_t *with_zeros(json_t *record) {
    for (census_count count = 0; count < CENSUS_COUNTS; count++) {
        increase(record, census_keys[count], 0);
    }
    return record;
}

/* The record of this name in a table, which starts as {key: name}. */
static json_t *find_record(json_t *table, const char *key, const char *name) {
    if (json_object_get(table, name) == NULL) {
        json_object_set_new(table, name, json_pack("{ss}", key, name));
    }
    return json_object_get(table, name);
}

static void add(const census *self, const char *game, census_count count, uint64_t amount) {
    if (json_object_get(self->games, game) == NULL) {
        with_zeros(find_record(self->games, "game", game));
    }
    increase(json_object_get(self->games, game), census_keys[count], amount);
    increase(self->total, census_keys[count], amount);
}

/* CENSUS_COUNTS for one that is not counted. */
static census_count count_for(role counted) {
    switch (counted) {
    case ROLE_PICTURE:
        return COUNT_PICTURES;
    case ROLE_MAP:
        return COUNT_MAPS;
    case ROLE_SOUND:
        return COUNT_SOUNDS;
    case ROLE_SONG:
        return COUNT_SONGS;
    default:
        return CENSUS_COUNTS;
    }
}

/* False if memory ran out. */
static bool count_artifacts(const census *self, const json_t *line) {
    const char *game = json_text(line, "game");
    json_t *artifacts = role_siblings(line);
    if (artifacts == NULL) {
        return false;
    }
    const char *name = NULL;
    const json_t *unused = NULL;
    json_object_foreach(artifacts, name, unused) {
        census_count count = count_for(role_of(name, line, artifacts));
        if (count != CENSUS_COUNTS && !results_is_member(&self->source, line, name)) {
            add(self, game, count, 1);
        }
    }
    json_decref(artifacts);
    add(self, game, COUNT_ANIMATIONS, json_object_size(json_object_get(line, "animations")));
    return true;
}

static void count_unknown(const census *self, const json_t *line) {
    static const census_count counts[LEFTOVER_KINDS] = {[LEFTOVER_PROGRAM] = COUNT_UNKNOWN_PROGRAMS,
                                                        [LEFTOVER_EMPTY] = COUNT_UNKNOWN_EMPTY,
                                                        [LEFTOVER_DATA] = COUNT_UNKNOWN_DATA};
    leftover_kind kind = leftover_kind_of(line);
    add(self, json_text(line, "game"), counts[kind], 1);
    if (kind == LEFTOVER_DATA) {
        json_t *group = find_record(self->unknown, "extension", leftover_extension(line).chars);
        increase(group, "files", 1);
        increase(group, "bytes", json_count(line, "size"));
        add(self, json_text(line, "game"), COUNT_UNKNOWN_DATA_BYTES, json_count(line, "size"));
    }
}

static void count_status(const census *self, json_t *line) {
    const char *status = json_text(line, "status");
    if (strcmp(status, status_name(STATUS_OK)) == 0) {
        add(self, json_text(line, "game"), COUNT_OK, 1);
    } else if (strcmp(status, status_name(STATUS_UNKNOWN)) == 0) {
        count_unknown(self, line);
    } else {
        add(self, json_text(line, "game"), COUNT_DAMAGED, 1);
        json_array_append_new(self->damaged,
                              json_pack("{ss ss ss sO*}", "path", json_text(line, "path"), "game",
                                        json_text(line, "game"), "status", status, "error",
                                        json_object_get(line, "error")));
    }
}

static void note_copy(census *self, const json_t *line) {
    const char *hash = json_text(line, "sha256");
    uint64_t size = json_count(line, "size");
    self->unhashed += size > 0 && hash[0] == '\0';
    if (size == 0 || hash[0] == '\0') {
        return;
    }
    json_t *copies = find_record(self->copies, "sha256", hash);
    if (json_object_get(copies, "files") == NULL) {
        increase(copies, "size", size);
        json_object_set_new(copies, "files", json_array());
    } else {
        increase(copies, "spare_bytes", size);
    }
    json_array_append_new(
        json_object_get(copies, "files"),
        json_pack("{ss ss}", "path", json_text(line, "path"), "game", json_text(line, "game")));
}

static bool count_line(void *context, json_t *line, rd_fault *fault) {
    census *self = context;
    const char *game = json_text(line, "game");
    add(self, game, COUNT_FILES, 1);
    add(self, game, COUNT_BYTES, json_count(line, "depth") == 0 ? json_count(line, "size") : 0);
    count_status(self, line);
    note_copy(self, line);
    return count_artifacts(self, line) || fault_out_of_memory(fault);
}

/* ---- Sorting -------------------------------------------------------------------------------- */

typedef struct order {
    const char *largest_first; /* the key of a number; may be empty */
    const char *then_by;       /* that of a name */
} order;

static int compare_records(const void *left, const void *right, void *context) {
    const order *by = context;
    const json_t *first = *(json_t *const *)left;
    const json_t *second = *(json_t *const *)right;
    uint64_t one = json_count(first, by->largest_first);
    uint64_t other = json_count(second, by->largest_first);
    return one != other ? (one < other) - (one > other)
                        : strcmp(json_text(first, by->then_by), json_text(second, by->then_by));
}

/* Takes a list of records, and gives another. NULL if memory ran out. */
static json_t *sorted(json_t *list, order by) {
    size_t count = json_array_size(list);
    json_t **records = (json_t **)calloc(count + 1, sizeof(json_t *));
    json_t *result = records != NULL ? json_array() : NULL;
    for (size_t i = 0; i < count && result != NULL; i++) {
        records[i] = json_array_get(list, i);
    }
    if (result != NULL) {
        qsort_r((void *)records, count, sizeof(json_t *), compare_records, &by);
    }
    for (size_t i = 0; i < count && result != NULL; i++) {
        json_array_append(result, records[i]);
    }
    free((void *)records);
    json_decref(list);
    return result;
}

static json_t *records_of(json_t *table) {
    json_t *list = json_array();
    const char *name = NULL;
    json_t *record = NULL;
    json_object_foreach(table, name, record) {
        json_array_append(list, record);
    }
    return list;
}

/* Of each set of copies, the first by its path is taken for the original. */
static json_t *list_duplicates(const census *self) {
    json_t *list = json_array();
    const char *hash = NULL;
    json_t *copies = NULL;
    json_object_foreach(self->copies, hash, copies) {
        if (json_array_size(json_object_get(copies, "files")) < 2) {
            continue;
        }
        json_t *files = sorted(json_incref(json_object_get(copies, "files")), (order){"", "path"});
        for (size_t i = 1; i < json_array_size(files); i++) {
            add(self, json_text(json_array_get(files, i), "game"), COUNT_DUPLICATES, 1);
        }
        json_object_set_new(copies, "files", files);
        json_array_append(list, copies);
    }
    return sorted(list, (order){"spare_bytes", "sha256"});
}

static json_t *describe(const census *self) {
    json_t *duplicates = list_duplicates(self);
    return json_pack("{so sO so so so sI}", "games",
                     sorted(records_of(self->games), (order){"", "game"}), "total", self->total,
                     "damaged", sorted(json_incref(self->damaged), (order){"", "path"}), "unknown",
                     sorted(records_of(self->unknown), (order){"bytes", "extension"}), "duplicates",
                     duplicates, "unhashed", self->unhashed);
}

json_t *census_take(const char *folder, rd_fault *fault) {
    census self = {.games = json_object(),
                   .total = with_zeros(json_object()),
                   .copies = json_object(),
                   .unknown = json_object(),
                   .damaged = json_array()};
    bool is_counted = results_open(&self.source, folder, fault) &&
                      results_walk(&self.source, count_line, &self, fault);
    json_t *document = is_counted ? describe(&self) : NULL;
    if (is_counted && document == NULL) {
        fault_out_of_memory(fault);
    }
    results_close(&self.source);
    json_decref(self.games);
    json_decref(self.total);
    json_decref(self.copies);
    json_decref(self.unknown);
    json_decref(self.damaged);
    return document;
}
