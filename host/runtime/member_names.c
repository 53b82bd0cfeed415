#include "runtime/member_names.h"

#include <ctype.h>

/* These leave room in RD_TEXT_MAX for a folder, a suffix and the numbers that part twins. */
enum { STORED_NAME_MAX = 128, FOLDERS_END_MAX = 110, LAST_PART_MAX = 36, AFFIX_MAX = 16 };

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

/* The stored name in safe characters, with one slash between its parts and none around them. */
static rd_text clean(const rd_member *member) {
    const uint8_t *stored = member->name;
    rd_text name = {0};
    bool starts_part = true;
    for (size_t i = 0; i < member->name_size && name.length < STORED_NAME_MAX; i++) {
        if (parts_folders(member, stored[i])) {
            starts_part = true;
            continue;
        }
        bool is_kept = is_safe(stored[i]) && !(starts_part && stored[i] == '.');
        rd_append_chars(&name, "/", starts_part && name.length > 0);
        rd_append_char(&name, is_kept ? (char)stored[i] : '_');
        starts_part = false;
    }
    return name;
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

/* Gives the last part, or NULL. Folders for which there is no room are left out. */
static const char *add_folders(naming *self, char *name) {
    for (char *slash = NULL; (slash = strchr(name, '/')) != NULL; name = slash + 1) {
        *slash = '\0';
        if (self->path.length + strlen(name) < FOLDERS_END_MAX && !add_part(self, name, true)) {
            return NULL;
        }
    }
    return name;
}

bool member_names_choose(member_names *taken, const rd_member *member, const char *folder,
                         const char *suffix, rd_text *name) {
    naming self = {taken, member->index, rd_print("%.*s", AFFIX_MAX, folder)};
    rd_text stored = clean(member);
    if (stored.length == 0) {
        stored = rd_print("%03u%s", member->index, suffix[0] != '\0' ? "" : ".bin");
    }
    const char *last = add_folders(&self, stored.chars);
    if (last == NULL) {
        return false;
    }
    size_t room = LAST_PART_MAX + FOLDERS_END_MAX - rd_min(self.path.length, FOLDERS_END_MAX);
    bool is_added =
        add_part(&self, rd_print("%.*s%.*s", (int)room, last, AFFIX_MAX, suffix).chars, false);
    *name = self.path;
    return is_added;
}

void member_names_free(member_names *taken) {
    name_set_free(&taken->files);
    name_set_free(&taken->folders);
}
