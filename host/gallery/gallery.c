#include "gallery/gallery.h"

#include <fcntl.h>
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
#define CANNOT_READ "cannot read the manifest for the gallery"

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

typedef bool line_source(const void *source, result_visitor *visit, void *context, rd_fault *fault);

static bool fill(page *self, line_source *walk, const void *source, rd_fault *fault) {
    return walk(source, survey_note_member, &self->found, fault) &&
           (append_markup(self, gallery_page_head) || fault_from_errno(fault, CANNOT_WRITE)) &&
           walk(source, append_line, self, fault) &&
           ((append_summary(self) && append_markup(self, gallery_page_tail) && flush(self)) ||
            fault_from_errno(fault, CANNOT_WRITE));
}

static bool write_page(int root, line_source *walk, const void *source, rd_fault *fault) {
    page self = {0};
    if (!draft_begin(&self.whole, root, GALLERY_NAME, 0)) {
        return fault_from_errno(fault, CANNOT_WRITE);
    }
    bool is_whole = survey_open(&self.found, root, fault) && fill(&self, walk, source, fault);
    survey_close(&self.found);
    buffer_free(&self.unwritten);
    if (!is_whole) {
        draft_discard(&self.whole);
        return false;
    }
    return draft_finish(&self.whole) || fault_from_errno(fault, CANNOT_WRITE);
}

static bool visit_lines(FILE *lines, result_visitor *visit, void *context, rd_fault *fault) {
    char *text = NULL;
    size_t capacity = 0;
    bool goes_on = true;
    while (goes_on && getline(&text, &capacity, lines) > 0) {
        json_t *line = json_loads(text, 0, NULL);
        goes_on = json_is_object(line) ? visit(context, line, fault)
                                       : fault_set(fault, RD_CORRUPT, CANNOT_READ);
        json_decref(line);
    }
    free(text);
    return goes_on && (!ferror(lines) || fault_from_errno(fault, CANNOT_READ));
}

static bool walk_manifest(const void *root, result_visitor *visit, void *context, rd_fault *fault) {
    int file = openat(*(const int *)root, MANIFEST_NAME, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    FILE *lines = file < 0 ? NULL : fdopen(file, "r");
    if (lines == NULL) {
        file_close(&file);
        return fault_from_errno(fault, CANNOT_READ);
    }
    bool is_whole = visit_lines(lines, visit, context, fault);
    fclose(lines);
    return is_whole;
}

static bool walk_results(const void *all, result_visitor *visit, void *context, rd_fault *fault) {
    return results_walk(all, visit, context, fault);
}

bool gallery_write(int root, rd_fault *fault) {
    return write_page(root, walk_manifest, &root, fault);
}

bool gallery_write_results(int root, const results *all, rd_fault *fault) {
    return write_page(root, walk_results, all, fault);
}
