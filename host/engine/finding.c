#include "engine/finding.h"

#include "base/fault.h"
#include "base/path.h"
#include "engine/games.h"
#include "input/file_name.h"

void finding_add_fault(finding *self, const rd_fault *fault, file_status status) {
    if (self->fault.kind == RD_OK) {
        self->fault = *fault;
        self->status = status;
    }
}

static void append(json_t **list, json_t *value) {
    *list = *list != NULL ? *list : json_array();
    json_array_append_new(*list, value);
}

static void append_pairs(json_t **list, const buffer *pairs, const char *first_key,
                         const char *second_key) {
    for (const char *text = NULL; (text = buffer_next_string(pairs, text)) != NULL;) {
        json_t *first = text_from_bytes(text);
        text = buffer_next_string(pairs, text);
        append(list, json_pack("{so so}", first_key, first, second_key, text_from_bytes(text)));
    }
}

void finding_take_reply(finding *self, const reply *answer, const companions *used) {
    memcpy(self->format, answer->format, sizeof self->format);
    memcpy(self->container, answer->container, sizeof self->container);
    self->is_guessed = (answer->traits & TRAIT_GUESSED) != 0;
    self->unread = answer->unread;
    self->status = reply_status(answer);
    self->fault = answer->fault;
    for (size_t i = 0; i < used->count; i++) {
        append(&self->companions, text_from_bytes(used->found[i].name));
    }
    for (const char *id = NULL; (id = buffer_next_string(&answer->rivals, id)) != NULL;) {
        append(&self->rivals, json_string(id));
    }
    for (const char *key = NULL; (key = buffer_next_string(&answer->options, key)) != NULL;) {
        append(&self->options, text_from_bytes(key));
    }
    append_pairs(&self->missing, &answer->missing, "name", "left_out");
}

void finding_take_verdicts(finding *self, const reply *answer) {
    self->verdicts = json_array();
    append_pairs(&self->verdicts, &answer->verdicts, "format", "why");
}

static json_t *describe_fault(const rd_fault *fault) {
    if (fault->kind == RD_OK) {
        return NULL;
    }
    return json_pack("{ss so sI}", "kind", fault_kind_name(fault->kind), "message",
                     text_from_bytes(fault->message), "offset", (json_int_t)fault->offset);
}

static json_t *describe_source(const item *subject) {
    char source[PATH_MAX];
    const char *home = subject->within->home.path;
    if (!item_is_renamed(subject)) {
        return NULL;
    }
    path_join(source, home != NULL ? home : "", subject->file->source);
    return text_from_bytes(source);
}

static json_t *describe_contents(const finding *self) {
    if (self->inner_files == 0) {
        return NULL;
    }
    return json_pack("{sI sI}", "files", (json_int_t)self->inner_files, "size",
                     (json_int_t)self->inner_size);
}

static json_t *describe_unread(const finding *self) {
    if (self->status != STATUS_OK || self->unread.size == 0) {
        return NULL;
    }
    return json_pack("{sI sI}", "offset", (json_int_t)self->unread.offset, "size",
                     (json_int_t)self->unread.size);
}

static json_t *describe_game(const item *subject) {
    char path[PATH_MAX];
    games_path(subject, path);
    return text_from_bytes(path);
}

static void add(json_t *line, const char *key, json_t *value) {
    if (value != NULL) {
        json_object_set_new_nocheck(line, key, value);
    }
}

json_t *finding_line(const finding *self, const item *subject) {
    json_t *line = json_object();
    add(line, "path", text_from_bytes(subject->path));
    add(line, "size", json_integer((json_int_t)self->size));
    add(line, "format", self->format[0] != '\0' ? json_string(self->format) : json_null());
    add(line, "status", json_string(status_name(self->status)));
    add(line, "cached", json_boolean(self->is_cached));
    add(line, "output", text_from_bytes(subject->output));
    add(line, "artifacts", self->artifacts != NULL ? json_incref(self->artifacts) : json_array());
    add(line, "game", describe_game(subject));
    add(line, "dat", json_incref(self->matches));
    add(line, "container", self->container[0] != '\0' ? json_string(self->container) : NULL);
    add(line, "guessed", self->is_guessed ? json_true() : NULL);
    add(line, "unread", describe_unread(self));
    add(line, "options", json_incref(self->options));
    add(line, "error", describe_fault(&self->fault));
    add(line, "companions", json_incref(self->companions));
    add(line, "missing", json_incref(self->missing));
    add(line, "animations", json_incref(self->pictures.animations));
    add(line, "delays", json_incref(self->pictures.delays));
    add(line, "aspects", json_incref(self->pictures.aspects));
    add(line, "also", json_incref(self->rivals));
    add(line, "rules", json_incref(self->verdicts));
    add(line, "source", describe_source(subject));
    add(line, "depth", subject->within->depth > 0 ? json_integer(subject->within->depth) : NULL);
    add(line, "contents", describe_contents(self));
    add(line, "named",
        self->status == STATUS_UNKNOWN && subject->file->is_named ? json_true() : NULL);
    add(line, "unopened", self->is_unopened ? json_true() : NULL);
    add(line, "sha256", self->has_digest ? json_string(digest_hex(&self->sha256).chars) : NULL);
    return line;
}

void finding_free(finding *self) {
    json_decref(self->artifacts);
    picture_notes_free(&self->pictures);
    json_decref(self->options);
    json_decref(self->companions);
    json_decref(self->missing);
    json_decref(self->rivals);
    json_decref(self->verdicts);
    json_decref(self->matches);
}
