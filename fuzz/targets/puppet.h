/* A plugin that does what its input says, rightly or wrongly: each step is a byte that picks a call
 * of the host, and then that call's arguments. Its formats are puppet and puppet-archive. */
#ifndef FUZZ_TARGETS_PUPPET_H
#define FUZZ_TARGETS_PUPPET_H

#include "base/buffer.h"
#include "runtime/runtime.h"

extern const rd_plugin puppet_plugin;

/* One that has only this plugin. */
runtime *puppet_runtime(void);

/* An input that writes one valid artifact of this kind. */
buffer puppet_script(rd_kind kind);
/* One that keeps a member, fails another, and writes a text and a sprite. It looks for *.PAL. */
buffer puppet_container_script(void);
/* One that writes frames with so many bytes a pixel, in two folders. */
buffer puppet_film_script(unsigned pixels);

#endif
