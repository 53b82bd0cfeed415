/* The list that --files-from names. Its paths are split and tidied, and never opened. */
#include <sys/mman.h>

#include "base/file.h"
#include "base/path.h"
#include "engine/path_list.h"
#include "harness/seeds.h"
#include "harness/verdict.h"
#include "support/put.h"
#include "targets/targets.h"

static void check_path(const char *path, bool came_in_lines) {
    buffer again = {0};
    put_bytes(&again, path, strlen(path) + 1);
    path_tidy((char *)again.data);
    VERIFY(strcmp((char *)again.data, path) == 0);
    VERIFY(!came_in_lines || strchr(path, '\n') == NULL);
    buffer_free(&again);
}

static void check_list(rd_span text) {
    run_settings settings = settings_make(RUN_DECODE);
    settings.base = -1;
    settings.files_from = STANDARD_INPUT_PATH;
    settings.standard_input = memfd_create("list", 0);
    VERIFY(file_write_at(settings.standard_input, 0, text.data, text.size));
    buffer paths = {0};
    rd_fault fault = {0};
    static atomic_bool never_cancelled;
    VERIFY(path_list_read(&paths, &settings, &never_cancelled, &fault) == (fault.kind == RD_OK));
    VERIFY(paths.size <= text.size + 1);
    for (const char *path = NULL; (path = buffer_next_string(&paths, path)) != NULL;) {
        check_path(path, memchr(text.data, '\0', text.size) == NULL);
    }
    buffer_free(&paths);
    file_close(&settings.standard_input);
    settings_free(&settings);
}

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    seed_add_text(folder, RD_LITERAL("\xEF\xBB\xBF./games//A.DAT \t\r\n\n/b/./c/\rd\n"));
    seed_add_text(folder, RD_LITERAL("a\nb\0../c\0"));
    seed_add_text(folder, RD_LITERAL("\xFF\xFEg\0"));
}

const fuzz_target list_target = {
    .name = "list", .family = "host", .check = check_list, .write_seeds = write_seeds};
