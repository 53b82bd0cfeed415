/* The edits that mutators are made of. None grows a buffer beyond its capacity. */
#ifndef FUZZ_MUTATORS_EDIT_H
#define FUZZ_MUTATORS_EDIT_H

#include "mutators/mutate.h"

/* Anything, anywhere. */
void edit_blindly(mutation *change, buffer *bytes);

/* A place worth changing: seldom in filler, of which a cartridge is mostly made. */
size_t edit_pick_place(mutation *change, const buffer *bytes);

/* Changes a few bytes at such a place and moves none, so that offsets hold. */
void edit_in_place(mutation *change, buffer *bytes);

/* Replaces a part of the buffer, if the result fits. */
void edit_replace(buffer *bytes, rd_span part, const void *replacement, size_t size);

#endif
