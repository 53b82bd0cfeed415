#include "cli/summary.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/path.h"
#include "cli/terminal.h"
#include "output/manifest.h"
#include "protocol/reply.h"

enum { COMMONEST = 8 };

#define NO_FORMAT "(no format)"

void summary_start(summary *self) {
    *self = (summary){.start = clock_seconds(),
                      .formats = json_object(),
                      .statuses = json_object(),
                      .extensions = json_object(),
                      .options = json_object()};
}

void summary_free(summary *self) {
    json_decref(self->formats);
    json_decref(self->statuses);
    json_decref(self->extensions);
    json_decref(self->options);
}

static void count(json_t *counts, const char *key) {
    json_t *number = json_object_get(counts, key);
    if (number != NULL) {
        json_integer_set(number, json_integer_value(number) + 1);
    } else {
        json_object_set_new(counts, key, json_integer(1));
    }
}

static void count_unknown(summary *self, const json_t *line) {
    leftover_kind kind = leftover_kind_of(line);
    self->leftovers[kind]++;
    if (kind == LEFTOVER_DATA) {
        count(self->extensions, leftover_extension(line).chars);
    }
}

static void count_options(const summary *self, const json_t *keys) {
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const char *key = json_string_value(json_array_get(keys, i));
        count(self->options, key != NULL ? key : "");
    }
}

void summary_add(summary *self, const json_t *line) {
    const char *status = json_text(line, "status");
    const char *format = json_text(line, "format");
    self->files++;
    self->bytes += json_count(line, "depth") == 0 ? json_count(line, "size") : 0;
    self->cached += json_is_true(json_object_get(line, "cached"));
    self->artifacts += json_array_size(json_object_get(line, "artifacts"));
    self->lacking_companions += json_object_get(line, "missing") != NULL;
    self->with_unread += json_object_get(line, "unread") != NULL;
    count_options(self, json_object_get(line, "options"));
    count(self->statuses, status);
    if (strcmp(status, status_name(STATUS_UNKNOWN)) == 0) {
        count_unknown(self, line);
        return;
    }
    format = format[0] != '\0' ? format : NO_FORMAT;
    if (json_object_get(self->formats, format) == NULL) {
        json_object_set_new(self->formats, format, json_object());
    }
    count(json_object_get(self->formats, format), status);
}

static void print_counts(const json_t *counts) {
    const char *separator = "";
    for (file_status status = 0; status < STATUS_COUNT; status++) {
        uint64_t number = json_count(counts, status_name(status));
        if (number > 0) {
            fprintf(stderr, "%s%" PRIu64 " %s", separator, number, status_name(status));
            separator = ", ";
        }
    }
    fputc('\n', stderr);
}

/* The first key in the alphabet after `previous`, or NULL. */
static const char *next_key(json_t *object, const char *previous) {
    const char *next = NULL;
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach(object, key, value) {
        if (strcmp(key, previous) > 0 && (next == NULL || strcmp(key, next) < 0)) {
            next = key;
        }
    }
    return next;
}

static const char *commonest_key(json_t *counts) {
    const char *best = NULL;
    json_int_t most = 0;
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach(counts, key, value) {
        json_int_t number = json_integer_value(value);
        if (best == NULL || number > most || (number == most && strcmp(key, best) < 0)) {
            best = key;
            most = number;
        }
    }
    return best;
}

static void print_extensions(const summary *self) {
    json_t *left = json_copy(self->extensions);
    fprintf(stderr, "  %-20s", "unknown data");
    for (size_t shown = 0; shown < COMMONEST && json_object_size(left) > 0; shown++) {
        const char *extension = commonest_key(left);
        fprintf(stderr, "%s%" PRIu64 " ", shown > 0 ? ", " : "", json_count(left, extension));
        print_plain(stderr, extension);
        json_object_del(left, extension);
    }
    fputs(json_object_size(left) > 0 ? ", ...\n" : "\n", stderr);
    json_decref(left);
}

static const char *plural(uint64_t number) {
    return number == 1 ? "" : "s";
}

static void print_unknown(const summary *self) {
    if (self->leftovers[LEFTOVER_PROGRAM] > 0) {
        fprintf(stderr, "  %-20s%" PRIu64 "\n", "unknown programs",
                self->leftovers[LEFTOVER_PROGRAM]);
    }
    if (self->leftovers[LEFTOVER_EMPTY] > 0) {
        fprintf(stderr, "  %-20s%" PRIu64 "\n", "empty files", self->leftovers[LEFTOVER_EMPTY]);
    }
    if (self->leftovers[LEFTOVER_DATA] > 0) {
        print_extensions(self);
    }
}

static void print_totals(const summary *self) {
    fprintf(stderr, "%" PRIu64 " file%s, %s, in %.2f s", self->files, plural(self->files),
            size_in_words((double)self->bytes).chars, clock_seconds() - self->start);
    if (self->cached > 0) {
        fprintf(stderr, " (%" PRIu64 " from the cache)", self->cached);
    }
    fputs(self->files > 0 ? ": " : "", stderr);
    print_counts(self->statuses);
}

static void print_unread(const summary *self, const run_settings *settings) {
    if (self->with_unread > 0) {
        fprintf(stderr,
                "%" PRIu64
                " file%s had more data behind the end: see \"unread\" in the manifest%s\n",
                self->with_unread, plural(self->with_unread),
                settings->carves ? "" : ", and try --carve");
    }
}

static void print_unused_options(const summary *self, const run_settings *settings) {
    for (const char *item = settings_given_options(settings); *item != '\0';
         item = request_list_next(item)) {
        if (json_object_getn(self->options, item, strcspn(item, "=")) == NULL) {
            fputs("no file used --opt ", stderr);
            print_plain(stderr, item);
            fputc('\n', stderr);
        }
    }
}

void summary_print(const summary *self, const run_settings *settings, bool has_gallery) {
    for (const char *format = ""; (format = next_key(self->formats, format)) != NULL;) {
        fprintf(stderr, "  %-20s", format);
        print_counts(json_object_get(self->formats, format));
    }
    print_unknown(self);
    print_totals(self);
    if (self->lacking_companions > 0) {
        fprintf(stderr, "%" PRIu64 " file%s lacked a companion: see \"missing\" in the manifest\n",
                self->lacking_companions, plural(self->lacking_companions));
    }
    print_unread(self, settings);
    print_unused_options(self, settings);
    char place[PATH_MAX];
    path_join(place, settings->output, has_gallery ? GALLERY_NAME : "");
    fprintf(stderr, "%" PRIu64 " artifact%s in ", self->artifacts, plural(self->artifacts));
    print_plain(stderr, place);
    fputc('\n', stderr);
}
