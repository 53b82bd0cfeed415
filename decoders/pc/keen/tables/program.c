#include "keen/tables/program.h"

#include "shared/palette_option.h"

enum { NEIGHBOURS_MAX = 32 };

const rd_option keen_exe_options[1] = {KEEN_EXE_OPTION};
const rd_option keen_palette_options[2] = {PALETTE_OPTION, KEEN_EXE_OPTION};

static const keen_game games[] = {
    {"CK4", false, {"KEEN4E.EXE", "KEEN4.EXE"}},
    {"CK5", false, {"KEEN5E.EXE", "KEEN5.EXE"}},
    {"CK6", false, {"KEEN6.EXE", "KEEN6E.EXE"}},
    {"KDR", false, {"KDREAMS.EXE"}},
    {"C3D", false, {"CAT3D.EXE"}},
    {"ABS", false, {"CATABYSS.EXE", "ABYSGAME.EXE"}},
    {"ARM", false, {"CATARM.EXE", "ARMGAME.EXE"}},
    {"APC", false, {"CATAPOC.EXE", "APOCGAME.EXE"}},
    {"WL1", true, {"WOLF3D.EXE"}},
    {"WL3", true, {"WOLF3D.EXE"}},
    {"WL6", true, {"WOLF3D.EXE"}},
    {"SDM", true, {"SPEAR.EXE"}},
    {"SOD", true, {"SPEAR.EXE"}},
    {"BS1", true, {"BS_AOG.EXE"}},
    {"BS6", true, {"BS_AOG.EXE"}},
    {"VSI", true, {"BS_FIRE.EXE"}},
};

static const char *game_extension(const char *name) {
    return rd_name_matches(name, "KDREAMS.*") ? "KDR" : rd_extension(name);
}

const keen_game *keen_game_of(const char *name) {
    const char *extension = game_extension(name);
    for (size_t i = 0; i < RD_COUNT(games); i++) {
        if (rd_name_matches(extension, games[i].extension)) {
            return &games[i];
        }
    }
    return NULL;
}

rd_text keen_sibling_name(const rd_job *job, const char *stem) {
    const char *extension = game_extension(rd_name(job));
    return rd_print("%s%s%s", stem, extension[0] != '\0' ? "." : "", extension);
}

bool keen_open_sibling(rd_job *job, rd_reader *file, const char *stem) {
    rd_text name = keen_sibling_name(job, stem);
    return rd_find(job, file, (rd_search){.name = name.chars, .flags = RD_BESIDE});
}

const char *keen_program_name(const rd_job *job) {
    const keen_game *game = keen_game_of(rd_name(job));
    return game != NULL ? game->programs[0] : "*.EXE";
}

static bool search_file(rd_reader *file, keen_program_search *search, void *context) {
    if (rd_size(file) == 0 || rd_size(file) > KEEN_PROGRAM_MAX) {
        return false;
    }
    uint8_t *bytes = rd_load(file, rd_size(file));
    bool is_found = bytes != NULL && search(context, (rd_span){bytes, (size_t)rd_size(file)});
    rd_release(file->job, bytes);
    return is_found;
}

static bool search_users_program(rd_job *job, const char *path, keen_program_search *search,
                                 void *context) {
    rd_reader input = rd_input(job);
    rd_reader file;
    if (!rd_find(job, &file, (rd_search){.name = path, .flags = RD_USERS_PATH})) {
        return rd_fail(&input, RD_BAD_OPTION, "the option exe names no file that can be read: %s",
                       path);
    }
    return search_file(&file, search, context) ||
           rd_fail(&input, RD_BAD_OPTION, "the option exe cannot use %s: %s", file.source->name,
                   rd_ok(&file) ? "it is not the program of this file's game and release"
                                : file.fault->message);
}

/* People rename programs, and keep several builds side by side. */
static bool search_neighbours(rd_job *job, keen_program_search *search, void *context) {
    rd_search wanted = {.name = "*.EXE", .flags = RD_AS_PATTERN | RD_BESIDE};
    rd_reader file;
    for (; wanted.skip < NEIGHBOURS_MAX && rd_find(job, &file, wanted); wanted.skip++) {
        if (search_file(&file, search, context)) {
            return true;
        }
    }
    return false;
}

bool keen_search_programs(rd_job *job, const rd_value *exe, keen_program_search *search,
                          void *context) {
    if (exe->given) {
        return search_users_program(job, exe->text, search, context);
    }
    const keen_game *game = keen_game_of(rd_name(job));
    rd_reader usual = {0};
    for (size_t i = 0; game != NULL && i < RD_COUNT(game->programs); i++) {
        const char *name = game->programs[i];
        if (name != NULL && rd_companion(job, &usual, "%s", name) &&
            search_file(&usual, search, context)) {
            return true;
        }
    }
    if (search_neighbours(job, search, context)) {
        return true;
    }
    if (usual.source != NULL) {
        rd_report(&usual); /* it may be damaged beyond unpacking */
    }
    return false;
}
