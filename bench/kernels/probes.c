/* Every format's probe on files that nearly all of them refuse, as most do with most files. */
#include "builtin.h"
#include "kernel.h"
#include "runtime/registry.h"
#include "support/rng.h"

enum { FILE_SIZE = 20000 };

static const char *const names[] = {"SOUND.VOC", "LEVEL1.DAT", "GAME.EXE", "README", "TITLE.000"};

typedef struct strangers {
    registry plugins;
    uint8_t bytes[RD_COUNT(names)][FILE_SIZE];
} strangers;

static void grade_all(const void *input, uint8_t *grades) {
    const strangers *all = input;
    for (size_t i = 0; i < RD_COUNT(names); i++) {
        const rd_glimpse file = {.struct_size = sizeof file,
                                 .size = FILE_SIZE,
                                 .name = names[i],
                                 .head = all->bytes[i],
                                 .head_size = FILE_SIZE,
                                 .tail = all->bytes[i] + FILE_SIZE - RD_TAIL_SIZE,
                                 .tail_size = RD_TAIL_SIZE};
        for (size_t next = 0; next < all->plugins.format_count; next++) {
            const rd_format *format = &all->plugins.formats[next];
            bool is_asked = format->probe != NULL && (format->flags & RD_GUESSES) == 0;
            *grades++ = is_asked ? (uint8_t)format->probe(&file) : RD_NO;
        }
    }
}

void measure_kernels(char *const *files) {
    (void)files;
    static strangers all;
    for (const rd_plugin *const *plugin = builtin_plugins; *plugin != NULL; plugin++) {
        registry_add(&all.plugins, *plugin, &(rd_fault){0});
    }
    rng_fill_compressible(&(rng){1}, (uint8_t *)all.bytes, sizeof all.bytes, 256);
    kernel_measure(
        (kernel){"probes", &all, RD_COUNT(names) * all.plugins.format_count, grade_all, NULL});
}
