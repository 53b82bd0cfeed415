#include "runtime/member_names.h"

#include <ctype.h>

enum {
    AFFIX_MAX = 16,   /* a folder or a suffix of the plugin's */
    NUMBERS_MAX = 22, /* the prefix that parts twins: two numbers of 32 bits, each with a dash */
    KEPT_END = 8,     /* of a part that is shortened */
    FOLDERS_END_MAX = 110,
    STEM_END_MAX = RD_TEXT_MAX - sizeof "/" - NUMBERS_MAX - AFFIX_MAX
};

_Static_assert(FOLDERS_END_MAX + NUMBERS_MAX + KEPT_END < STEM_END_MAX, "a last part has room");

typedef struct naming {
    member_names *taken;
    uint32_t index;
    rd_text path;
} naming;

static bool parts_folders(const rd_member *member, uint8_t byte) {
    return (member->flags & RD_NO_FOLDERS) == 0 && (byte == '/' || byte == '\\');
}

static bool is_safe(uint8_t byte) {
    return (byte < 0x80 && isalnum(byte)) || byte == '.' || byte == '_' || byte == '-';
}

/* One part of a stored name, in safe characters. If it is too long it loses its middle, so that an
 * extension survives. */
static rd_text clean(rd_span part, size_t room) {
    size_t left_out = part.size > room ? part.size - room : 0;
    rd_text name = {0};
    for (size_t i = 0; i < part.size - left_out; i++) {
        uint8_t byte = part.data[i < room - KEPT_END ? i : i + left_out];
        bool is_kept = is_safe(byte) && !(i == 0 && byte == '.');
        rd_append_char(&name, is_kept ? (char)byte : '_');
    }
    return name;
}

/* The next part that is not empty, if there is one. */
static rd_span next_part(const rd_member *member, size_t *at) {
    const uint8_t *stored = member->name;
    while (*at < member->name_size && parts_folders(member, stored[*at])) {
        ++*at;
    }
    size_t start = *at;
    while (*at < member->name_size && !parts_folders(member, stored[*at])) {
        ++*at;
    }
    return *at > start ? (rd_span){stored + start, *at - start} : (rd_span){0};
}

static rd_text in_upper_case(rd_text text) {
    for (size_t i = 0; i < text.length; i++) {
        text.chars[i] = rd_upper(text.chars[i]);
    }
    return text;
}

/* NAME.d is where the host puts the artifacts of the member NAME. */
static void avoid_reserved_ending(rd_text *path) {
    if (rd_name_matches(path->chars, "*.d")) {
        path->chars[path->length - 2] = '_';
    }
}

/* The first try is the part as it is, the second has the member's number before it, and any later
 * one a count too. */
static rd_text spell(const naming *self, const char *part, unsigned attempt) {
    rd_text prefix = {0};
    if (attempt > 0) {
        prefix = attempt == 1 ? rd_print("%03u-", self->index)
                              : rd_print("%03u-%u-", self->index, attempt);
    }
    rd_text path = rd_print("%s/%s%s", self->path.chars, prefix.chars, part);
    avoid_reserved_ending(&path);
    return path;
}

/* Many may share a folder, but nothing else is shared. */
static bool add_part(naming *self, const char *part, bool is_folder) {
    member_names *taken = self->taken;
    for (unsigned attempt = 0;; attempt++) {
        rd_text path = spell(self, part, attempt);
        rd_text key = in_upper_case(path);
        if (!name_set_has(&taken->files, key.chars) &&
            (is_folder || !name_set_has(&taken->folders, key.chars))) {
            self->path = path;
            return name_set_add(is_folder ? &taken->folders : &taken->files, key.chars);
        }
    }
}

/* Gives the last part too. Folders for which there is no room are left out. */
static bool add_folders(naming *self, const rd_member *member, rd_span *last) {
    size_t at = 0;
    *last = next_part(member, &at);
    for (rd_span next = next_part(member, &at); next.size > 0; next = next_part(member, &at)) {
        bool has_room = self->path.length + last->size < FOLDERS_END_MAX;
        if (has_room && !add_part(self, clean(*last, FOLDERS_END_MAX).chars, true)) {
            return false;
        }
        *last = next;
    }
    return true;
}

bool member_names_choose(member_names *taken, const rd_member *member, const char *folder,
                         const char *suffix, rd_text *name) {
    naming self = {taken, member->index, rd_print("%.*s", AFFIX_MAX, folder)};
    rd_span last;
    if (!add_folders(&self, member, &last)) {
        return false;
    }
    rd_text stem = last.size > 0
                       ? clean(last, STEM_END_MAX - self.path.length)
                       : rd_print("%03u%s", member->index, suffix[0] != '\0' ? "" : ".bin");
    bool is_added = add_part(&self, rd_print("%s%.*s", stem.chars, AFFIX_MAX, suffix).chars, false);
    *name = self.path;
    return is_added;
}

void member_names_free(member_names *taken) {
    name_set_free(&taken->files);
    name_set_free(&taken->folders);
}
