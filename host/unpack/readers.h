/* The readers that unpack.c tries in turn. Each gets the stream at its start. One that does not
 * know the input writes nothing, and is false. */
#ifndef HOST_UNPACK_READERS_H
#define HOST_UNPACK_READERS_H

#include "unpack/entries.h"
#include "unpack/stream.h"

typedef bool archive_reader(stream *in, entry_writer *out);

archive_reader unpack_zip;
archive_reader unpack_iso;
archive_reader unpack_rar;
archive_reader unpack_cab;
archive_reader unpack_with_libarchive;
archive_reader unpack_7z_program;
archive_reader unpack_lone_file;
archive_reader unpack_unreadable;

/* Whether any reader but the zip's takes the first bytes of the input, up to this offset. */
bool starts_as_other_archive(const stream *in, uint64_t offset);

#endif
