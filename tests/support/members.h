/* Assertions on containers. A member is looked for as files/NAME, or as NAME in a result that is
 * `as_archive`. One without a name is looked for by its place in the list, as 000.bin. */
#ifndef TESTS_SUPPORT_MEMBERS_H
#define TESTS_SUPPORT_MEMBERS_H

#include "support/decode.h"

/* The file is `ok`, and these members came out with these bytes, and no other. */
void expect_members(const harness_result *result, const char *format, member_list members);

/* The member with this index is absent and the others are whole. The file is `partial` with this
 * error, so the case must not be `as_archive`, where only the entry's own line would fail. */
void expect_member_lost(const harness_result *result, member_list members, size_t lost,
                        rd_error kind, const char *words);

/* The container expects this format of its member. */
void expect_hint(const harness_result *result, const char *member, const char *format);

#endif
