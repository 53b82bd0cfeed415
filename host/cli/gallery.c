/* `gallery`: index.html from the manifests in an output folder. */
#include "gallery/gallery.h"

#include <fcntl.h>
#include <stdlib.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "output/lock.h"
#include "output/manifest.h"

static void report_wait(void *unused) {
    (void)unused;
    complain(LOCK_WAIT_WORDS);
}

/* It takes the lock as a run that is not split, and so waits for every shard. */
static bool make_gallery(const char *folder, rd_fault *fault) {
    int root = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (root < 0) {
        return fault_from_errno(fault, "cannot open %.120s", folder);
    }
    int lock = lock_take(root, 0, (lock_waiter){.on_wait = report_wait}, fault);
    bool is_made = false;
    if (lock >= 0) {
        results all;
        is_made = results_open(&all, folder, fault) && gallery_write_results(root, &all, fault);
        results_close(&all);
    }
    lock_release(root, &lock);
    file_close(&root);
    return is_made;
}

int command_gallery(arguments *given) {
    rd_fault fault = {0};
    if (given->operand_count != 1) {
        fault_set(&fault, RD_BAD_OPTION, "name one output folder");
        return command_fail(given, &fault);
    }
    if (!make_gallery(given->operands[0], &fault)) {
        return command_fail(given, &fault);
    }
    char page[PATH_MAX];
    path_join(page, given->operands[0], GALLERY_NAME);
    print_plain(stdout, page);
    putchar('\n');
    return EXIT_SUCCESS;
}
