/* Writes an archive's entries as the request asks: all of them, only one, or only their names.
 *
 *     if (entries_announce(out)) {
 *         while (entries_want_more(out) && there is another that is no folder) {
 *             if (entry_is_wanted(out, name)) {
 *                 if (entry_begin(out, name, size)) {
 *                     entry_write(out, ...), or fault_set(&out->entry_fault, ...)
 *                 }
 *                 entry_end(out);
 */
#ifndef HOST_UNPACK_ENTRIES_H
#define HOST_UNPACK_ENTRIES_H

#include "protocol/request.h"
#include "protocol/writer.h"

#define ENTRY_SIZE_UNKNOWN UINT64_MAX

typedef struct entry_writer {
    const job_request *request;
    record_writer records;
    uint64_t origin;      /* where in the input the archive starts */
    uint32_t count;       /* of the entries met so far */
    uint64_t stated_size; /* of the open entry */
    bool is_in_place;     /* the open entry's bytes are only counted */
    rd_fault entry_fault; /* of the open entry, which costs only itself */
    rd_fault fault;       /* of the archive, of which no more can be read */
} entry_writer;

entry_writer entries_start(const job_request *request, const job_port *port);

/* Says that the file is an archive. False if the request wants to know no more than that. */
bool entries_announce(entry_writer *self);
bool entries_want_more(const entry_writer *self);
uint64_t entries_output_limit(const entry_writer *self);

/* Counts an entry, and says whether to begin it. One that is not wanted is at most named. */
bool entry_is_wanted(entry_writer *self, const char *name);

bool entries_may_stay_in_place(const entry_writer *self);
/* Says, before it is begun, that an entry lies in the archive as it is. If it may stay there,
 * entry_write then sends nothing. */
void entry_place(entry_writer *self, extent place);

/* False, with the entry failed, if the size is past the limit. It must be ended either way. */
bool entry_begin(entry_writer *self, const char *name, uint64_t stated_size);
/* False once nobody takes the bytes any more. */
bool entry_write(entry_writer *self, const void *bytes, size_t size);
/* Keeps the entry, unless it has failed or has fewer bytes than were stated. */
void entry_end(entry_writer *self);

/* A whole entry whose bytes are those of an earlier one. */
void entry_link(entry_writer *self, const char *name, const char *earlier_name);

#endif
