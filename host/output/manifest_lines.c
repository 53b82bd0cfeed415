#include "output/manifest_lines.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/charset.h"
#include "base/fault.h"
#include "base/file.h"

enum { LINE_MIB_MAX = 64, MARK_SIZE = sizeof UTF8_MARK - 1 };

static bool read_line(FILE *lines, const char *name, buffer *text, rd_fault *fault) {
    text->size = 0;
    for (int byte = 0; (byte = getc_unlocked(lines)) != EOF && byte != '\n';) {
        if (text->size == LINE_MIB_MAX * RD_MIB) {
            return fault_set(fault, RD_LIMIT, "%s has a line of more than %d MiB", name,
                             LINE_MIB_MAX);
        }
        if (text->size == text->capacity && !buffer_reserve(text, 1)) {
            return fault_out_of_memory(fault);
        }
        text->data[text->size++] = (uint8_t)byte;
    }
    return !ferror(lines) || fault_from_errno(fault, "cannot read %s", name);
}

typedef struct reading {
    const char *name;
    line_taker *take;
    void *context;
    bool is_strict;
    size_t number; /* of the line, from 1 */
} reading;

static bool is_blank(const buffer *text) {
    return text->size == 0 || (text->size == 1 && text->data[0] == '\r');
}

static bool pass_line(const reading *self, const buffer *text, rd_fault *fault) {
    if (is_blank(text)) {
        return true;
    }
    bool has_mark = text->size >= MARK_SIZE && memcmp(text->data, UTF8_MARK, MARK_SIZE) == 0;
    size_t start = has_mark ? MARK_SIZE : 0;
    json_error_t error;
    json_t *line = json_loadb((const char *)text->data + start, text->size - start, 0, &error);
    if (line == NULL && json_error_code(&error) == json_error_out_of_memory) {
        return fault_out_of_memory(fault);
    }
    const char *path = json_string_value(json_object_get(line, "path"));
    bool goes_on = true;
    if (path != NULL) {
        goes_on = self->take(self->context, path, line, fault);
    } else if (self->is_strict) {
        goes_on =
            fault_set(fault, RD_CORRUPT, "line %zu of %s is damaged", self->number, self->name);
    }
    json_decref(line);
    return goes_on;
}

/* NULL with no fault if it is absent. */
static FILE *open_lines(int root, const char *name, rd_fault *fault) {
    int file = openat(root, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    struct stat facts;
    FILE *lines = NULL;
    if (file < 0 ? errno == ELOOP : fstat(file, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        fault_set(fault, RD_IO, "%s in the output folder is not a regular file", name);
    } else if (file < 0 ? errno != ENOENT : (lines = fdopen(file, "r")) == NULL) {
        fault_from_errno(fault, "cannot read %s in the output folder", name);
    }
    if (lines == NULL) {
        file_close(&file);
    }
    return lines;
}

static bool read_lines(int root, reading self, rd_fault *fault) {
    FILE *lines = open_lines(root, self.name, fault);
    if (lines == NULL) {
        return fault->kind == RD_OK;
    }
    buffer text = {0};
    bool goes_on = true;
    for (self.number = 1; goes_on && !feof(lines); self.number++) {
        goes_on = read_line(lines, self.name, &text, fault) && pass_line(&self, &text, fault);
    }
    buffer_free(&text);
    fclose(lines);
    return goes_on;
}

bool manifest_read(int root, const char *name, line_taker *take, void *context, rd_fault *fault) {
    return read_lines(root, (reading){.name = name, .take = take, .context = context}, fault);
}

bool manifest_read_strictly(int root, const char *name, line_taker *take, void *context,
                            rd_fault *fault) {
    return read_lines(
        root, (reading){.name = name, .take = take, .context = context, .is_strict = true}, fault);
}
