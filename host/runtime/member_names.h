/* Turns the names that a container stores into names of artifacts: safe, and unique in any letter
 * case. */
#ifndef HOST_RUNTIME_MEMBER_NAMES_H
#define HOST_RUNTIME_MEMBER_NAMES_H

#include <retrodec/text.h>

#include "base/name_set.h"

/* A zeroed set is empty. Both hold their paths in upper case. */
typedef struct member_names {
    name_set files, folders;
} member_names;

/* Gives FOLDER/NAMESUFFIX. False if memory ran out. */
bool member_names_choose(member_names *taken, const rd_member *member, const char *folder,
                         const char *suffix, rd_text *name);

void member_names_free(member_names *taken);

#endif
