#include "support/corpus.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/art_files.h"
#include "support/disk.h"

/* Runs $RECIPE among the files of $WORKSHOP. Their dates are fixed, for archivers store them. */
#define RUN_RECIPE \
    "cd \"$WORKSHOP\" && export TZ=UTC LC_ALL=C && touch -d '1994-08-01 12:00' * && " \
    "sh -ec \"$RECIPE\" >&2"

void corpus_add(corpus *out, corpus_file file, buffer bytes) {
    if (out->wants_seeds || !file.is_seed_only) {
        disk_save(out->folder, file.path, bytes);
        if (file.format != NULL) {
            printf("%s\t%s\t%s\n", file.format, file.path,
                   file.options != NULL ? file.options : "");
        }
    }
    buffer_free(&bytes);
}

buffer corpus_load(const char *path) {
    return disk_load(CORPUS_FOLDER, path);
}

static void save_and_free(const char *folder, const char *path, buffer bytes) {
    disk_save(folder, path, bytes);
    buffer_free(&bytes);
}

static void stock_workshop(const char *folder) {
    member_list members = sample_members();
    for (size_t i = 0; i < members.count; i++) {
        disk_save(folder, members.at[i].name, members.at[i].bytes);
    }
    save_and_free(folder, "SCENE.RAW", art_scene_bytes(320, 200, 0));
    for (unsigned frame = 0; frame < 4; frame++) {
        char name[sizeof "FRAME0.PCX"];
        snprintf(name, sizeof name, "FRAME%u.PCX", frame);
        save_and_free(folder, name, art_pcx(64, 40, frame));
    }
}

static buffer follow_recipe(const char *path, const char *recipe) {
    char workshop[] = "/tmp/retrodec-corpus-XXXXXX";
    if (mkdtemp(workshop) == NULL || setenv("WORKSHOP", workshop, 1) != 0 ||
        setenv("RECIPE", recipe, 1) != 0) {
        perror(workshop);
        exit(EXIT_FAILURE);
    }
    stock_workshop(workshop);
    if (system(RUN_RECIPE) != 0) {
        fprintf(stderr, "%s: this failed in %s: %s\n", path, workshop, recipe);
        exit(EXIT_FAILURE);
    }
    const char *slash = strrchr(path, '/');
    buffer made = disk_load(workshop, slash != NULL ? slash + 1 : path);
    if (system("rm -r \"$WORKSHOP\"") != 0) {
        exit(EXIT_FAILURE);
    }
    return made;
}

void add_tool_file(corpus *out, const char *format, const char *path, const char *recipe) {
    char committed[PATH_MAX];
    snprintf(committed, sizeof committed, CORPUS_FOLDER "/%s/%s", out->family, path);
    bool is_there = access(committed, F_OK) == 0;
    add_file(out, format, path, is_there ? disk_load("", committed) : follow_recipe(path, recipe));
}
