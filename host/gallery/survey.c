#include "gallery/survey.h"

#include <fcntl.h>
#include <retrodec/bytes.h>
#include <string.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"
#include "gallery/peek.h"
#include "output/json.h"
#include "output/roles.h"

/* The page shows the texts that it does not carry in a frame. */
enum { TEXT_SIZE_MAX = 32 << 10, TEXT_ROOM = 8 << 20, INFO_SIZE_MAX = 1 << 20 };

#define INFO_NAME "info.json"

typedef struct surveyed_file {
    survey *whole;
    json_t *line, *game;
    json_t *siblings; /* its artifacts, as keys */
    json_t *song;     /* its facts, if they are a song's */
    int folder;
    buffer roles;
    bool lacks_memory;
} surveyed_file;

/* ---- Adding to JSON ------------------------------------------------------------------------- */

static void put(surveyed_file *file, json_t *object, const char *key, json_t *value) {
    file->lacks_memory |= json_object_set_new(object, key, value) != 0;
}

static json_t *table_in(surveyed_file *file, json_t *object, const char *key) {
    if (!json_is_object(json_object_get(object, key))) {
        put(file, object, key, json_object());
    }
    return json_object_get(object, key);
}

static void add_to(surveyed_file *file, json_t *counts, const char *key, size_t more) {
    uint64_t sum = json_count(counts, key) + more;
    put(file, counts, key, json_integer((json_int_t)sum));
}

static void count(surveyed_file *file, const char *key, size_t more) {
    add_to(file, table_in(file, file->game, "counts"), key, more);
}

/* ---- Artifacts ------------------------------------------------------------------------------ */

/* A title screen is best, and a screen of text is seldom the game's own. Among equals, the larger
 * file has more to look at. */
static json_int_t merit_as_cover(const surveyed_file *file, const char *path, role shown_as,
                                 peeked_picture picture) {
    enum { PICTURE, TEXT_SCREEN, MAP, SCREEN, TITLE, SIZE_BITS = 32, PIXELS_MAX = 4 << 20 };
    json_int_t rank = shown_as == ROLE_MAP ? MAP : PICTURE;
    if (json_object_get(file->siblings, "screen.txt") != NULL) {
        rank = TEXT_SCREEN;
    } else if (shown_as == ROLE_SCREEN) {
        rank = strcasestr(path, "title") != NULL ? TITLE : SCREEN;
    }
    if ((uint64_t)picture.width * picture.height > PIXELS_MAX) {
        return 1; /* it would be slow to load */
    }
    return rank << SIZE_BITS | (json_int_t)rd_min(picture.file_size, UINT32_MAX);
}

static role measure_picture(surveyed_file *file, const char *artifact, role shown_as) {
    peeked_picture picture = peek_png(file->folder, artifact);
    if (shown_as == ROLE_PICTURE && role_is_screen(artifact, picture.width, picture.height)) {
        shown_as = ROLE_SCREEN;
    }
    char path[PATH_MAX];
    if (picture.file_size == 0 || !path_join(path, json_text(file->line, "output"), artifact)) {
        return shown_as;
    }
    json_int_t merit = merit_as_cover(file, path, shown_as, picture);
    json_int_t best = json_integer_value(json_object_get(file->game, "merit"));
    if (merit > best || (merit == best && strcmp(path, json_text(file->game, "cover")) < 0)) {
        put(file, file->game, "merit", json_integer(merit));
        put(file, file->game, "cover", json_string(path));
    }
    return shown_as;
}

static void note_length(surveyed_file *file, const char *artifact, uint64_t milliseconds) {
    if (milliseconds > 0) {
        json_t *lengths = table_in(file, file->line, "lengths");
        put(file, lengths, artifact, json_integer((json_int_t)milliseconds));
    }
}

static void carry_text(surveyed_file *file, const char *artifact) {
    survey *whole = file->whole;
    size_t most = (size_t)rd_min(whole->text_room, TEXT_SIZE_MAX);
    if (!peek_whole(file->folder, artifact, &whole->bytes, most)) {
        return;
    }
    json_t *text = json_stringn((const char *)whole->bytes.data, whole->bytes.size);
    if (text != NULL) {
        whole->text_room -= whole->bytes.size;
        put(file, table_in(file, file->line, "texts"), artifact, text);
    }
}

static role look_into(surveyed_file *file, const char *artifact, role shown_as) {
    switch (shown_as) {
    case ROLE_MAP:
    case ROLE_PICTURE:
        return measure_picture(file, artifact, shown_as);
    case ROLE_SOUND:
        note_length(file, artifact, peek_wav_milliseconds(file->folder, artifact));
        break;
    case ROLE_SONG:
        note_length(file, artifact, peek_opus_milliseconds(file->folder, artifact));
        break;
    case ROLE_UNRENDERED_SONG:
        note_length(file, artifact, json_count(file->song, "duration_ms"));
        break;
    case ROLE_TEXT:
    case ROLE_FACTS:
        carry_text(file, artifact);
        break;
    default:
        break;
    }
    return shown_as;
}

/* A module that was not rendered leaves only its facts, which then stand for the song. */
static bool stands_for_song(const surveyed_file *file, const char *artifact) {
    bool is_song =
        json_is_array(json_object_get(file->song, "orders")) ||
        (json_count(file->song, "tracks") > 0 && json_object_get(file->song, "title") != NULL);
    return is_song && strcmp(artifact, INFO_NAME) == 0 &&
           json_object_get(file->siblings, "song.ogg") == NULL &&
           json_object_get(file->siblings, "song.mid") == NULL;
}

static role find_role(const surveyed_file *file, const char *artifact) {
    if (results_is_member(file->whole->all, file->line, artifact)) {
        return ROLE_DATA; /* its own line has what is in it */
    }
    return stands_for_song(file, artifact) ? ROLE_UNRENDERED_SONG
                                           : role_of(artifact, file->line, file->siblings);
}

/* Most facts are not a song's, and need not be parsed. */
static void read_song_facts(surveyed_file *file) {
    buffer *bytes = &file->whole->bytes;
    if (json_object_get(file->siblings, INFO_NAME) == NULL ||
        !peek_whole(file->folder, INFO_NAME, bytes, INFO_SIZE_MAX) || bytes->size == 0 ||
        (memmem(bytes->data, bytes->size, RD_LITERAL("\"title\"")) == NULL &&
         memmem(bytes->data, bytes->size, RD_LITERAL("\"orders\"")) == NULL &&
         memmem(bytes->data, bytes->size, RD_LITERAL("\"duration_ms\"")) == NULL)) {
        return;
    }
    file->song = json_loadb((const char *)bytes->data, bytes->size, 0, NULL);
    if (json_text(file->song, "title")[0] != '\0') {
        put(file, file->line, "title", json_string(json_text(file->song, "title")));
    }
}

static void survey_artifacts(surveyed_file *file, const json_t *artifacts) {
    read_song_facts(file);
    for (size_t i = 0; i < json_array_size(artifacts); i++) {
        const char *artifact = json_string_value(json_array_get(artifacts, i));
        char letter[] = {(char)look_into(file, artifact, find_role(file, artifact)), '\0'};
        file->lacks_memory |= !buffer_append(&file->roles, letter, 1);
        count(file, letter, 1);
    }
    count(file, "animations", json_object_size(json_object_get(file->line, "animations")));
    put(file, file->line, "roles", json_stringn((const char *)file->roles.data, file->roles.size));
}

/* ---- Lines ---------------------------------------------------------------------------------- */

static bool artifacts_stay_beneath(const json_t *line, const json_t *artifacts) {
    for (size_t i = 0; i < json_array_size(artifacts); i++) {
        const char *artifact = json_string_value(json_array_get(artifacts, i));
        if (artifact == NULL || !path_stays_beneath(artifact)) {
            return false;
        }
    }
    return json_array_size(artifacts) == 0 || path_stays_beneath(json_text(line, "output"));
}

static void count_file(surveyed_file *file) {
    json_t *games = file->whole->games;
    file->game = table_in(file, games, json_text(file->line, "game"));
    if (json_object_size(file->game) == 0) {
        put(file, file->game, "number", json_integer((json_int_t)json_object_size(games)));
    }
    count(file, "files", 1);
    if (json_object_get(file->line, "error") != NULL) {
        count(file, "damaged", 1);
    } else if (strcmp(json_text(file->line, "status"), "unknown") == 0) {
        count(file, "unknown", 1);
    }
    if (json_text(file->line, "format")[0] != '\0') {
        add_to(file, file->whole->formats, json_text(file->line, "format"), 1);
    }
}

/* Leaves a path within the game to start with a slash. */
static void drop_game_from(surveyed_file *file, const char *key) {
    const char *game = json_text(file->line, "game");
    const char *path = json_text(file->line, key);
    size_t length = strlen(game);
    if (length > 0 && strncmp(path, game, length) == 0 && path[length] == '/') {
        put(file, file->line, key, json_string(path + length));
    }
}

/* The page takes as long to open as the browser takes to pass over its lines. */
static void shorten_line(surveyed_file *file) {
    static const char *const spare[] = {"cached", "depth", "game", "sha256"};
    json_t *line = file->line;
    if (strcmp(json_text(line, "status"), "ok") == 0) {
        json_object_del(line, "status");
    }
    if (strcmp(json_text(line, "output"), json_text(line, "path")) == 0) {
        json_object_del(line, "output");
    }
    drop_game_from(file, "path");
    drop_game_from(file, "output");
    for (size_t i = 0; i < RD_COUNT(spare); i++) {
        json_object_del(line, spare[i]);
    }
}

bool survey_line(survey *self, json_t *line, uint64_t *game, rd_fault *fault) {
    const json_t *artifacts = json_object_get(line, "artifacts");
    if (!artifacts_stay_beneath(line, artifacts)) {
        return fault_set(fault, RD_CORRUPT,
                         "the manifest puts an artifact of %.120s outside the output folder",
                         json_text(line, "path"));
    }
    surveyed_file file = {.whole = self, .line = line, .folder = -1};
    count_file(&file);
    if (json_array_size(artifacts) > 0) {
        file.siblings = role_siblings(line);
        file.lacks_memory |= file.siblings == NULL;
        file.folder =
            file_open_beneath(self->root, json_text(line, "output"), O_PATH | O_DIRECTORY);
        survey_artifacts(&file, artifacts);
    } else {
        json_object_del(line, "artifacts");
    }
    shorten_line(&file);
    *game = json_count(file.game, "number");
    file_close(&file.folder);
    json_decref(file.siblings);
    json_decref(file.song);
    buffer_free(&file.roles);
    return !file.lacks_memory || fault_out_of_memory(fault);
}

bool survey_open(survey *self, int root, const results *all, rd_fault *fault) {
    *self = (survey){.root = root,
                     .all = all,
                     .games = json_object(),
                     .formats = json_object(),
                     .text_room = TEXT_ROOM};
    return (self->games != NULL && self->formats != NULL) || fault_out_of_memory(fault);
}

void survey_close(survey *self) {
    json_decref(self->games);
    json_decref(self->formats);
    buffer_free(&self->bytes);
}
