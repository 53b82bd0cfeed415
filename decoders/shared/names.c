#include "shared/names.h"

bool name_ends_with(const char *name, const char *ending) {
    size_t length = rd_length(name);
    size_t ending_length = rd_length(ending);
    return length >= ending_length && rd_name_matches(name + length - ending_length, ending);
}

bool name_is_among(const char *name, const char *const *patterns, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (rd_name_matches(name, patterns[i])) {
            return true;
        }
    }
    return false;
}

rd_text name_with_extension(const rd_job *job, const char *extension) {
    return rd_print("%.*s.%s", rd_stem_length(rd_name(job)), rd_name(job), extension);
}

rd_text name_with_stem(const rd_job *job, const char *stem) {
    return rd_print("%s%s", stem, rd_name(job) + rd_stem_length(rd_name(job)));
}
