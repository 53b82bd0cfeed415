/* A plugin that does what its input says, rightly or wrongly: each step is a byte that picks a call
 * of the host, and then that call's arguments. Its formats are puppet and puppet-archive. */
#ifndef FUZZ_TARGETS_PUPPET_H
#define FUZZ_TARGETS_PUPPET_H

#include <retrodec/abi.h>

#include "base/buffer.h"

extern const rd_plugin puppet_plugin;

/* An input that writes one valid artifact of this kind. */
buffer puppet_script(rd_kind kind);
/* One that keeps a member, fails another, and writes a text and a sprite. It looks for *.PAL. */
buffer puppet_container_script(void);

#endif
