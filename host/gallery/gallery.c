#include "gallery/gallery.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/fault.h"
#include "base/file.h"
#include "gallery/page.h"
#include "gallery/survey.h"
#include "output/draft.h"

#define CANNOT_WRITE "cannot write " GALLERY_NAME " in the output folder"

enum { WRITE_SIZE = 64 << 10 };

typedef struct page {
    draft whole;
    uint64_t size;
    buffer unwritten;
    survey found;
    uint64_t game; /* whose element is open; 0 before the first */
} page;

/* ---- Text ----------------------------------------------------------------------------------- */

static bool flush(page *self) {
    uint64_t end = self->size;
    size_t size = self->unwritten.size;
    self->size += size;
    self->unwritten.size = 0;
    return file_write_at(self->whole.file, end, self->unwritten.data, size);
}

static bool append(page *self, const char *text, size_t size) {
    return buffer_append(&self->unwritten, text, size) &&
           (self->unwritten.size < WRITE_SIZE || flush(self));
}

static bool append_markup(page *self, const char *markup) {
    return append(self, markup, strlen(markup));
}

/* Only `<` means anything to HTML inside a script element. JSON has it only within strings, where
 * an escape can stand for it. */
static bool append_json(page *self, const json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    bool is_written = text != NULL;
    for (char *rest = text; rest != NULL && is_written;) {
        const char *plain = strsep(&rest, "<");
        is_written =
            append_markup(self, plain) && append_markup(self, rest != NULL ? "\\u003c" : "\n");
    }
    free(text);
    return is_written;
}

/* ---- The data ------------------------------------------------------------------------------- */

static bool end_game(page *self) {
    return self->game == 0 || append_markup(self, "</script>\n");
}

/* Each stretch of one game's lines is an element, which the page parses only when it needs it. */
static bool enter_game(page *self, uint64_t game) {
    if (game == self->game) {
        return true;
    }
    char tag[80];
    snprintf(tag, sizeof tag, "<script type=\"application/jsonl\" data-game=\"%" PRIu64 "\">",
             game);
    bool is_written = end_game(self) && append_markup(self, tag);
    self->game = game;
    return is_written;
}

static bool append_line(void *context, json_t *line, rd_fault *fault) {
    page *self = context;
    uint64_t game = 0;
    if (!survey_line(&self->found, line, &game, fault)) {
        return false;
    }
    return (enter_game(self, game) && append_json(self, line)) ||
           fault_from_errno(fault, CANNOT_WRITE);
}

static bool append_summary(page *self) {
    json_t *summary =
        json_pack("{sO sO}", "games", self->found.games, "formats", self->found.formats);
    bool is_written = summary != NULL && end_game(self) &&
                      append_markup(self, "<script type=\"application/json\" id=\"summary\">") &&
                      append_json(self, summary) && append_markup(self, "</script>");
    json_decref(summary);
    return is_written;
}

/* ---- The page ------------------------------------------------------------------------------- */

static bool fill(page *self, const results *all, rd_fault *fault) {
    return (append_markup(self, gallery_page_head) || fault_from_errno(fault, CANNOT_WRITE)) &&
           results_walk(all, append_line, self, fault) &&
           ((append_summary(self) && append_markup(self, gallery_page_tail) && flush(self)) ||
            fault_from_errno(fault, CANNOT_WRITE));
}

bool gallery_write_results(int root, const results *all, rd_fault *fault) {
    page self = {0};
    if (!draft_begin(&self.whole, root, GALLERY_NAME, 0)) {
        return fault_from_errno(fault, CANNOT_WRITE);
    }
    bool is_whole = survey_open(&self.found, root, all, fault) && fill(&self, all, fault);
    survey_close(&self.found);
    buffer_free(&self.unwritten);
    if (!is_whole) {
        draft_discard(&self.whole);
        return false;
    }
    return draft_finish(&self.whole) || fault_from_errno(fault, CANNOT_WRITE);
}

bool gallery_write(int root, rd_fault *fault) {
    results own;
    bool is_written =
        results_open_unsplit(&own, root, fault) && gallery_write_results(root, &own, fault);
    results_close(&own);
    return is_written;
}
