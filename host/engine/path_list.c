#include "engine/path_list.h"

#include <fcntl.h>
#include <string.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"

#define UTF8_MARK "\xEF\xBB\xBF"
#define UTF16_MARK "\xFF\xFE"

enum { LIST_SIZE_MAX = 1 << 30 };

static bool read_text(buffer *text, const run_settings *settings, rd_fault *fault) {
    bool is_standard = strcmp(settings->files_from, STANDARD_INPUT_PATH) == 0;
    int file = is_standard ? fcntl(settings->standard_input, F_DUPFD_CLOEXEC, 0)
                           : openat(settings->base, settings->files_from, O_RDONLY | O_CLOEXEC);
    bool is_read = file >= 0 && file_read_rest(file, text, LIST_SIZE_MAX);
    file_close(&file);
    return (is_read && buffer_append(text, "", 1)) ||
           fault_from_errno(fault, "cannot read the list %s", settings->files_from);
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

bool path_list_read(buffer *paths, const run_settings *settings, rd_fault *fault) {
    buffer text = {0};
    bool is_read = read_text(&text, settings, fault) && split(paths, &text, fault);
    buffer_free(&text);
    return is_read;
}
