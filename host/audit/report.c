#include "audit/report.h"

#include <fnmatch.h>
#include <retrodec/bytes.h>
#include <stdlib.h>

#include "base/fault.h"
#include "base/file.h"
#include "input/file_name.h"
#include "output/draft.h"
#include "output/json.h"

/* The best comes first. */
typedef enum standing { COMPLETE, INCOMPLETE, MISSING, NAMED_BEFORE } standing;

typedef struct report {
    const dat_table *table;
    uint8_t *standings; /* of each game */
    uint32_t *order;    /* room to sort the games' numbers */
    buffer text;
} report;

static standing standing_of(const dat_table *table, const dat_game *game) {
    uint32_t met = 0;
    for (uint32_t i = game->first_entry; i < game->end_entry; i++) {
        met += atomic_load(&table_entries(table)[i].is_met);
    }
    if (met == 0) {
        return MISSING;
    }
    return met == game->end_entry - game->first_entry ? COMPLETE : INCOMPLETE;
}

static const char *game_name(const dat_table *table, uint32_t game) {
    return table_name(table, table_games(table)[game].name);
}

static int compare_games(const void *left, const void *right, void *context) {
    const report *self = context;
    uint32_t first = *(const uint32_t *)left;
    uint32_t second = *(const uint32_t *)right;
    int order = strcmp(game_name(self->table, first), game_name(self->table, second));
    return order != 0 ? order : (first > second) - (first < second);
}

/* Of games that share a name, the first takes the standing of the best. */
static void judge_games(report *self, const dat_list *list) {
    uint32_t count = list->end_game - list->first_game;
    for (uint32_t i = 0; i < count; i++) {
        self->order[i] = list->first_game + i;
    }
    qsort_r(self->order, count, sizeof *self->order, compare_games, self);
    for (uint32_t i = 0, first = 0; i < count; i++) {
        uint32_t game = self->order[i];
        if (i == 0 || strcmp(game_name(self->table, game), game_name(self->table, first)) != 0) {
            first = game;
        }
        standing own = standing_of(self->table, &table_games(self->table)[game]);
        self->standings[game] = NAMED_BEFORE;
        self->standings[first] = (uint8_t)rd_min(self->standings[first], own);
    }
}

static bool put(report *self, const char *text) {
    return buffer_append(&self->text, text, strlen(text));
}

/* A tree of all names would take several times the memory of their text. */
static bool put_name(report *self, const char *name) {
    json_t *string = text_from_bytes(name);
    bool is_put = json_append(&self->text, string);
    json_decref(string);
    return is_put;
}

static bool put_games(report *self, const dat_list *list, const char *key, standing wanted) {
    bool is_put = put(self, rd_print(",\n  \"%s\": [", key).chars);
    const char *joint = "\n   ";
    for (uint32_t game = list->first_game; is_put && game < list->end_game; game++) {
        if (self->standings[game] == wanted) {
            is_put = put(self, joint) && put_name(self, game_name(self->table, game));
            joint = ",\n   ";
        }
    }
    return is_put && put(self, "]");
}

static bool put_list(report *self, const dat_list *list) {
    judge_games(self, list);
    return put(self, " {\"name\": ") && put_name(self, table_name(self->table, list->name)) &&
           put_games(self, list, "complete", COMPLETE) &&
           put_games(self, list, "incomplete", INCOMPLETE) &&
           put_games(self, list, "missing", MISSING) && put(self, "}");
}

static bool put_lists(report *self) {
    bool is_put = put(self, "[\n");
    for (uint32_t i = 0; is_put && i < table_list_count(self->table); i++) {
        is_put = put(self, i > 0 ? ",\n" : "") && put_list(self, &table_lists(self->table)[i]);
    }
    return is_put && put(self, "\n]\n");
}

static bool save(const buffer *text, int folder, const char *name, uint32_t shard) {
    draft file;
    if (!draft_begin(&file, folder, name, shard)) {
        return false;
    }
    if (!file_write_at(file.file, 0, text->data, text->size)) {
        draft_discard(&file);
        return false;
    }
    return draft_finish(&file);
}

bool dat_report_write(const dat_table *table, int folder, uint32_t shard, rd_fault *fault) {
    rd_text name = shard == 0 ? rd_print("dat.json") : rd_print("dat-%u.json", shard);
    size_t room = table->games.size / sizeof(dat_game) + 1;
    report self = {table, malloc(room), calloc(room, sizeof(uint32_t)), {0}};
    bool is_made = self.standings != NULL && self.order != NULL && put_lists(&self);
    bool is_written =
        is_made ? save(&self.text, folder, name.chars, shard) ||
                      fault_from_errno(fault, "cannot write %s in the output folder", name.chars)
                : fault_out_of_memory(fault);
    buffer_free(&self.text);
    free(self.order);
    free(self.standings);
    return is_written;
}

bool dat_report_reserves(const char *name) {
    return fnmatch("dat.json", name, FNM_CASEFOLD) == 0 ||
           fnmatch("dat-[0-9]*.json", name, FNM_CASEFOLD) == 0;
}
