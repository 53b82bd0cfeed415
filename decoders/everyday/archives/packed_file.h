/* Formats that hold one file, which takes its name from the input. */
#ifndef DECODERS_ARCHIVES_PACKED_FILE_H
#define DECODERS_ARCHIVES_PACKED_FILE_H

#include <retrodec/plugin.h>

enum { PACKED_FILE_FLAGS = RD_HAS_MEMBERS | RD_ARCHIVE | RD_PACKED };

/* As rd_open_member. The size is 0 if it is not known. */
static inline bool archives_open_packed_file(rd_job *job, const char *name, uint64_t size) {
    return rd_open_member(
        job, (rd_member){
                 .flags = RD_NO_FOLDERS, .name = name, .name_size = rd_length(name), .size = size});
}

#endif
