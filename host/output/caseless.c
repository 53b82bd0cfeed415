#include "output/caseless.h"

#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "base/path.h"

typedef struct capitals {
    wchar_t letters[PATH_MAX];
    size_t size; /* in bytes */
} capitals;

static void capitalise(capitals *key, const caseless_names *self, const char *path) {
    locale_t before = uselocale(self->unicode);
    size_t count = 0;
    for (size_t left = strnlen(path, PATH_MAX); left > 0;) {
        wchar_t letter = 0;
        size_t size = mbrtowc(&letter, path, left, &(mbstate_t){0});
        if (size > left) {
            letter = (unsigned char)*path;
            size = 1;
        }
        key->letters[count++] = (wchar_t)towupper((wint_t)letter);
        path += size;
        left -= size;
    }
    key->size = count * sizeof(wchar_t);
    uselocale(before);
}

/* 0 if it is free. */
static uint32_t last_number(const caseless_names *self, const char *path) {
    capitals key;
    capitalise(&key, self, path);
    return (uint32_t)json_integer_value(
        json_object_getn(self->taken, (const char *)key.letters, key.size));
}

static bool set_last_number(caseless_names *self, const char *path, uint32_t number) {
    if (self->taken == NULL) {
        self->taken = json_object();
    }
    if (self->unicode == (locale_t)0) {
        self->unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    }
    capitals key;
    capitalise(&key, self, path);
    return json_object_setn_new_nocheck(self->taken, (const char *)key.letters, key.size,
                                        json_integer(number)) == 0;
}

uint32_t caseless_number(const caseless_names *self, const char *path) {
    uint32_t number = last_number(self, path);
    char numbered[PATH_MAX];
    for (bool is_taken = number != 0; is_taken; is_taken = last_number(self, numbered) != 0) {
        path_number(numbered, path, ++number);
    }
    return number;
}

bool caseless_take(caseless_names *self, const char *path, uint32_t number) {
    char numbered[PATH_MAX];
    path_number(numbered, path, number);
    return set_last_number(self, numbered, 1) &&
           (number == 0 || set_last_number(self, path, number));
}

bool caseless_take_folders(caseless_names *self, const char *path) {
    char folder[PATH_MAX];
    path_folder(folder, path);
    while (folder[0] != '\0' && last_number(self, folder) == 0) {
        if (!set_last_number(self, folder, 1)) {
            return false;
        }
        char *slash = strrchr(folder, '/');
        *(slash != NULL ? slash : folder) = '\0';
    }
    return true;
}

void caseless_free(caseless_names *self) {
    json_decref(self->taken);
    if (self->unicode != (locale_t)0) {
        freelocale(self->unicode);
    }
    *self = (caseless_names){0};
}
