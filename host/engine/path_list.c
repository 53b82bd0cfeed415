#include "engine/path_list.h"

#include <fcntl.h>
#include <string.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"
#include "input/spill.h"

#define UTF8_MARK "\xEF\xBB\xBF"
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
                   : openat(settings->base, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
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

/* Ends the line at its newline, and empties it if it is blank. Gives the next. */
static char *cut_line(char *line) {
    char *end = line + strcspn(line, "\n");
    *end = '\0';
    if (end > line && end[-1] == '\r') {
        end[-1] = '\0';
    }
    if (line[strspn(line, " \t")] == '\0') {
        line[0] = '\0';
    }
    return end + 1;
}

static bool split(buffer *paths, const buffer *text, rd_fault *fault) {
    char *next = (char *)text->data;
    const char *end = next + text->size;
    bool has_lines = strlen(next) == text->size - 1;
    if (starts_with(next, UTF16_MARK)) {
        return fault_set(fault, RD_BAD_OPTION, "the list of files is in UTF-16: save it as UTF-8");
    }
    next += starts_with(next, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    while (next < end) {
        char *path = next;
        next = has_lines ? cut_line(path) : path + strlen(path) + 1;
        bool is_blank = path[0] == '\0';
        path_tidy(path);
        if (!is_blank && !buffer_append_string(paths, path)) {
            return fault_out_of_memory(fault);
        }
    }
    return true;
}

bool path_list_read(buffer *paths, const run_settings *settings, const atomic_bool *cancelled,
                    rd_fault *fault) {
    buffer text = {0};
    bool is_read = read_text(&text, settings, cancelled, fault) && split(paths, &text, fault);
    buffer_free(&text);
    return is_read;
}
