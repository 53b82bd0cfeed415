/* What becomes of a valid file that ends too early or too late. Each frees its case.
 *
 * Content means every artifact but the facts, which may state the file's size; in a format that
 * gives nothing else it means the facts. */
#ifndef TESTS_SUPPORT_ENDS_H
#define TESTS_SUPPORT_ENDS_H

#include "support/decode.h"

/* Cut at every length, and then detected or forced, it never crashes and is never `ok` in its
 * format with other content. Beyond 4 KiB, the middle of a file is cut at 1,024 places. */
void expect_cuts_noticed(decode_case whole);
/* Only that no cut crashes: for a format in which a cut file may be a valid shorter one. */
void expect_cuts_survived(decode_case whole);

/* Followed by 00 or 1A bytes, it has the same format and content, and nothing is unread. */
void expect_padding_ignored(decode_case whole);

/* Followed by other bytes, it has the same format and content, and just those are unread. */
void expect_tail_unread(decode_case whole);

/* Cuts, padding and a tail: for a format that can tell where it ends. */
void expect_ends_checked(decode_case whole);

#endif
