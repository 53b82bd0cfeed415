/* An output folder that anybody may have changed, as `report`, `gallery` and `--update` find it.
 * The bundle's first file is the manifest, and the others are the artifacts of game/A. */
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/census.h"
#include "gallery/gallery.h"
#include "gallery/page.h"
#include "harness/scratch.h"
#include "harness/seeds.h"
#include "harness/verdict.h"
#include "output/manifest_lines.h"
#include "output/update.h"
#include "support/put.h"
#include "targets/targets.h"

#define BYSTANDER "bystander"

static uint64_t count_of(const json_t *counts, census_count count) {
    return json_count(counts, census_keys[count]);
}

/* Each file counts once, in one game and under one heading. */
static void check_report(const char *folder) {
    rd_fault fault = {0};
    json_t *report = census_take(folder, &fault);
    VERIFY((report != NULL) == (fault.kind == RD_OK));
    const json_t *total = json_object_get(report, "total");
    const json_t *games = json_object_get(report, "games");
    uint64_t in_games = 0;
    for (size_t i = 0; i < json_array_size(games); i++) {
        in_games += count_of(json_array_get(games, i), COUNT_FILES);
    }
    VERIFY(in_games == count_of(total, COUNT_FILES));
    VERIFY(in_games == count_of(total, COUNT_OK) + count_of(total, COUNT_DAMAGED) +
                           count_of(total, COUNT_UNKNOWN_PROGRAMS) +
                           count_of(total, COUNT_UNKNOWN_EMPTY) +
                           count_of(total, COUNT_UNKNOWN_DATA));
    json_decref(report);
}

/* A tag may start a line of the data, and no markup may come anywhere else. */
static void check_page(int root) {
    buffer page = {0};
    int file = openat(root, GALLERY_NAME, O_RDONLY);
    VERIFY(file >= 0 && file_read_rest(file, &page, 64 * RD_MIB));
    const uint8_t *end = page.data + page.size - strlen(gallery_page_tail);
    for (const uint8_t *next = page.data + strlen(gallery_page_head) + 1; next < end; next++) {
        VERIFY(*next != '<' || next[-1] == '\n');
    }
    file_close(&file);
    buffer_free(&page);
}

static void check_gallery(const char *folder, int root) {
    rd_fault fault = {0};
    results all;
    if (results_open(&all, folder, &fault) && gallery_write_results(root, &all, &fault)) {
        check_page(root);
    } else {
        VERIFY(fault.kind != RD_OK && fault.message[0] != '\0');
    }
    results_close(&all);
}

static bool count_new_lines(void *count, const char *path, json_t *line, rd_fault *fault) {
    (void)line;
    (void)fault;
    *(size_t *)count += strcmp(path, "game/A") == 0;
    return true;
}

/* The manifest comes out whole, with one line for the file that was decoded again. */
static void check_update(int folder) {
    const tree_root root = {.folder = folder};
    rd_fault fault = {0};
    manifest journal;
    name_set inputs = {0};
    json_t *line =
        json_pack("{ss ss s[s]}", "path", "game/A", "output", "game/A", "artifacts", "info.json");
    VERIFY(update_begin(&journal, root, &fault) && manifest_add(&journal, line, &fault));
    VERIFY(manifest_close(&journal, &fault) && name_set_add(&inputs, "game"));
    VERIFY(update_finish(root, &inputs, &fault));
    size_t count = 0;
    VERIFY(manifest_read_strictly(folder, MANIFEST_NAME, count_new_lines, &count, &fault));
    VERIFY(count == 1);
    name_set_free(&inputs);
    json_decref(line);
}

static void lay_out(const scratch *place, int root, const harness_job *files) {
    int artifacts = scratch_add_folder(place, "out/game/A");
    scratch_add_file(place->folder, BYSTANDER, (rd_span){0});
    scratch_add_file(root, MANIFEST_NAME, (rd_span){files->input.data, files->input.size});
    for (size_t i = 0; i < files->companion_count; i++) {
        const harness_file *file = &files->companions[i];
        scratch_add_file(artifacts, file->name, (rd_span){file->data, file->size});
    }
    file_close(&artifacts);
}

static void check_manifest(rd_span input) {
    bundle parts;
    bundle_job made;
    if (!bundle_parse(input, &parts)) {
        return;
    }
    bundle_make_job(&parts, NULL, &made);
    scratch place = scratch_make();
    int root = scratch_add_folder(&place, "out");
    lay_out(&place, root, &made.job);
    rd_text folder = rd_print("%s/out", place.path.chars);
    check_report(folder.chars);
    check_gallery(folder.chars, root);
    check_update(root);
    VERIFY(faccessat(place.folder, BYSTANDER, F_OK, 0) == 0);
    file_close(&root);
    scratch_remove(&place);
}

static const char *const seed_manifests[] = {
    "{'path':'game/A','game':'game','size':9,'format':'pcx','status':'ok','sha256':'ab',"
    "'output':'game/A','artifacts':['title.png','sound.wav','song.ogg','text.txt','info.json']}\n"
    "{'path':'game/B.DAT','game':'game','size':9,'format':null,'status':'unknown','sha256':'ab'}\n",
    "{'path':'game/A','game':'<b>','format':'mod','status':'partial','output':'game/A',"
    "'error':{'kind':'truncated','message':'</script>','offset':4},'animations':{'frames':70},"
    "'artifacts':['info.json','frames/0.png','level.tmj','level.png','files/C']}\r\n"
    "{'path':'game/A/files/C','game':'game','depth':1,'status':'failed','error':{'kind':'io'},"
    "'output':'game/A/files/C.d','artifacts':[]}\n",
    /* Release 1.0 named no games. */
    "{'path':'game/A.EXE','size':0,'status':'unknown'}\n"
    "{'path':'shelf/a.zip','format':'archive','status':'ok'}\n"
    "{'path':'shelf/a.zip/B','status':'ok','output':'game/A','artifacts':['text.txt']}\n",
    "{'path':'game/..','output':'game/..','status':'ok','artifacts':['../" BYSTANDER "']}\n",
};

#define ARTIFACT(name, bytes) \
    { name, (const uint8_t *)(bytes), sizeof(bytes) - 1 }

/* As much of each as the gallery looks at. */
static const harness_file seed_artifacts[] = {
    ARTIFACT("title.png", "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\1\x40\0\0\0\xC8"),
    ARTIFACT("sound.wav", "RIFF....WAVEfmt ............\x11\x2B\0\0....data\0\1\0\0"),
    ARTIFACT("song.ogg",
             "OggS..................................\1\0OggS\0\4\0\0\1\0................."),
    ARTIFACT("text.txt", "caf\xC3\xA9 <!--"),
    ARTIFACT("info.json", "{\"title\":\"<Hills>\",\"orders\":[0],\"duration_ms\":900}"),
};

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    for (size_t i = 0; i < RD_COUNT(seed_manifests); i++) {
        buffer seed = bundle_begin("");
        bundle_add(&seed, &(harness_file){.name = MANIFEST_NAME});
        seed_put_json(&seed, seed_manifests[i]);
        for (size_t file = 0; file < RD_COUNT(seed_artifacts); file++) {
            bundle_add(&seed, &seed_artifacts[file]);
        }
        seed_add(folder, seed);
    }
}

const fuzz_target manifest_target = {.name = "manifest",
                                     .family = "host",
                                     .takes_bundles = true,
                                     .check = check_manifest,
                                     .write_seeds = write_seeds};
