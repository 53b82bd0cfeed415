/* The files of frames that are too large for the database. Each is written as a draft and renamed,
 * so that it appears whole or not at all. These need no connection, and so no lock. */
#ifndef HOST_CACHE_FRAMES_H
#define HOST_CACHE_FRAMES_H

#include "base/name_set.h"
#include "cache/record.h"

#define FRAMES_FOLDER "frames-1"
#define DRAFTS_FOLDER "drafts-1"

enum { PRIVATE_MODE = 0700, SMALL_FRAME_MAX = 128 << 10 };

/* A zeroed one has not been begun. Its writer holds a lock on it, which a kill releases. */
typedef struct frame_draft {
    bool is_begun;
    int file;
    uint64_t size;
    char path[sizeof DRAFTS_FOLDER + sizeof(digest_text)];
} frame_draft;

/* `home` is the cache's folder. On failure errno says why. */
bool frame_draft_append(frame_draft *self, int home, const void *bytes, size_t size);
bool frame_draft_publish(const frame_draft *self, int home, const digest *id);
/* Removes it, unless it was published. */
void frame_draft_end(frame_draft *self, int home);

/* Removes the drafts that nobody is writing, and says whether there were any. */
bool frames_sweep_drafts(int home);

void frames_remove(int home, const digest *id);
void frames_remove_all_but(int home, const name_set *kept);

/* Gets whole records, after their checksum has passed. False stops the reading. */
typedef bool records_taker(void *context, rd_span records);

/* Reads the frame that a row holds, or if that is empty, the one in the id's file. False if it is
 * damaged or another's, or was stopped: some of a long frame's records may have been taken then. */
bool frames_read(int home, rd_span held, const digest *id, records_taker *take, void *context);

#endif
