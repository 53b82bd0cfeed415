/* The command line's options, and the other texts that they meet. The input's lines are a worker's
 * catalog, a file's path, and then options as `NAME` or `NAME VALUE`. */
#include <stdlib.h>

#include "cli/terminal.h"
#include "engine/settings.h"
#include "harness/seeds.h"
#include "harness/verdict.h"
#include "support/put.h"
#include "targets/targets.h"

/* Whatever a name holds, the terminal gets UTF-8 without control characters. */
static void check_printing(const char *text) {
    char *printed = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&printed, &size);
    print_plain(out, text);
    fclose(out);
    for (size_t i = 0; i < size; i++) {
        VERIFY((uint8_t)printed[i] >= ' ' && printed[i] != '\x7F');
    }
    json_t *valid = json_stringn(printed, size);
    VERIFY(valid != NULL);
    json_decref(valid);
    free(printed);
}

static void set_options(run_settings *settings, char *lines) {
    while (lines != NULL) {
        char *value = strsep(&lines, "\n");
        const char *name = strsep(&value, " ");
        rd_fault fault = {0};
        VERIFY(settings_set(settings, name, value, &fault) == (fault.kind == RD_OK));
    }
}

static void check_settings(const json_t *catalog, const char *path, char *options) {
    run_settings settings = settings_make(RUN_DECODE);
    rd_fault fault = {0};
    VERIFY(settings_add_path(&settings, "input", &fault));
    set_options(&settings, options);
    VERIFY(settings_check(&settings, catalog, &fault) == (fault.kind == RD_OK));
    VERIFY(settings.depth <= DEPTH_MAX && settings.shard <= settings.shard_count);
    bool is_excluded = selection_excludes(&settings.wanted, "game", path);
    is_excluded |= selection_excludes_source(&settings.wanted, "game", path);
    VERIFY(!is_excluded || settings.wanted.excluded.size > 0);
    VERIFY(selection_wants(&settings.wanted, RD_DATA, path) || settings.wanted.kinds != 0);
    settings_free(&settings);
}

static void check_flags(rd_span input) {
    buffer text = {0};
    put_bytes(&text, input.data, input.size);
    put_u8(&text, '\0');
    char *lines = (char *)text.data;
    json_t *catalog = json_loads(strsep(&lines, "\n"), 0, NULL);
    const char *path = strsep(&lines, "\n");
    if (path != NULL) {
        check_printing(path);
        check_settings(catalog, path, lines);
    }
    json_decref(catalog);
    buffer_free(&text);
}

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    const char *const options[] = {
        "format toy\nopt toy.mode=0x10\nonly toy,a\ndepth 2\njobs 4\nshard 1/4\ngames-at 1",
        "limit time=1.5s\nlimit output=2.5MiB\nlimit pixels=4M\nisolate file\ndat a.dat\nall",
        "exclude a/**/[b-c]?*.d\nexclude *.EXE\nkind music,text\nupdate\nanimate\nextract\nguess"};
    for (size_t i = 0; i < RD_COUNT(options); i++) {
        buffer seed = {0};
        seed_put_json(&seed, "[{'id':'toy','options':[{'name':'mode'}]}]\n");
        put_text(&seed, "a/caf\xC3\xA9\xE2\x80\xAE/b\x1B.d\noutput out\n");
        put_text(&seed, options[i]);
        seed_add(folder, seed);
    }
}

const fuzz_target flags_target = {
    .name = "flags", .family = "host", .check = check_flags, .write_seeds = write_seeds};
