#include "engine/path_list.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#include "base/charset.h"
#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"
#include "input/spill.h"

#define UTF16_MARK "\xFF\xFE"

enum { LIST_MIB_MAX = 1024 };

static bool load(buffer *text, const spill *store, rd_fault *fault) {
    if (store->size > LIST_MIB_MAX * RD_MIB) {
        return fault_set(fault, RD_LIMIT, "it is larger than %d MiB", LIST_MIB_MAX);
    }
    if (!buffer_reserve(text, (size_t)store->size + 1)) {
        return fault_out_of_memory(fault);
    }
    const input bytes = spill_view(store, 0, store->size);
    text->size = (size_t)store->size + 1;
    text->data[store->size] = '\0';
    return input_read(&bytes, 0, text->data, (size_t)store->size) ||
           fault_from_errno(fault, "it cannot be read");
}

/* It may come through a pipe, which must not keep a cancelled run waiting. */
static bool read_text(buffer *text, const run_settings *settings, const atomic_bool *cancelled,
                      rd_fault *fault) {
    const char *path = settings->files_from;
    int file = strcmp(path, STANDARD_INPUT_PATH) == 0
                   ? fcntl(settings->standard_input, F_DUPFD_CLOEXEC, 0)
                   : file_open_to_read(settings->base, path);
    spill store = {0};
    rd_fault cause = {0};
    bool is_read = (file >= 0 || fault_from_errno(&cause, "it cannot be opened")) &&
                   spill_drain(&store, file, cancelled, &cause) && load(text, &store, &cause);
    file_close(&file);
    spill_free(&store);
    return is_read || fault_set(fault, cause.kind, "the list %.80s: %s", path, cause.message);
}

static bool starts_with(const char *text, const char *mark) {
    return strncmp(text, mark, strlen(mark)) == 0;
}

static bool add_path(buffer *paths, char *path) {
    if (path[0] == '\0') {
        return true;
    }
    path_tidy(path);
    return buffer_append_string(paths, path);
}

static bool is_there(int base, const char *path) {
    struct stat facts;
    return fstatat(base, path, &facts, AT_SYMLINK_NOFOLLOW) == 0;
}

/* Blanks at the end are padding, unless a file has them in its name. */
static bool add_padded(buffer *paths, int base, char *path) {
    size_t length = strlen(path);
    size_t bare = length;
    while (bare > 0 && (path[bare - 1] == ' ' || path[bare - 1] == '\t')) {
        bare--;
    }
    if (bare == 0 || (bare < length && !is_there(base, path))) {
        path[bare] = '\0';
    }
    return add_path(paths, path);
}

/* A carriage return ends a path too, unless a file has it within its name. */
static bool add_line(buffer *paths, int base, char *line) {
    size_t length = strlen(line);
    if (length > 0 && line[length - 1] == '\r') {
        line[length - 1] = '\0';
    }
    if (strchr(line, '\r') != NULL && is_there(base, line)) {
        return add_path(paths, line);
    }
    bool is_added = true;
    while (line != NULL && is_added) {
        is_added = add_padded(paths, base, strsep(&line, "\r"));
    }
    return is_added;
}

static bool split(buffer *paths, int base, const buffer *text, rd_fault *fault) {
    char *next = (char *)text->data;
    const char *end = next + text->size;
    bool has_lines = strlen(next) == text->size - 1;
    if (starts_with(next, UTF16_MARK)) {
        return fault_set(fault, RD_BAD_OPTION, "the list of files is in UTF-16: save it as UTF-8");
    }
    next += starts_with(next, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    while (next < end) {
        char *path = next;
        next = strchrnul(path, has_lines ? '\n' : '\0');
        *next++ = '\0';
        if (!(has_lines ? add_line(paths, base, path) : add_path(paths, path))) {
            return fault_out_of_memory(fault);
        }
    }
    return true;
}

bool path_list_read(buffer *paths, const run_settings *settings, const atomic_bool *cancelled,
                    rd_fault *fault) {
    buffer text = {0};
    bool is_read =
        read_text(&text, settings, cancelled, fault) && split(paths, settings->base, &text, fault);
    buffer_free(&text);
    return is_read;
}
